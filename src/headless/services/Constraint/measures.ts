// What constraints measure between their attachments.
import * as store from "../../luau/model/store";

/** The second attachment's frame in that of the first. */
export function relativeFrame(constraint: Node): CFrame {
  const [first, second] = [store.get(constraint, "Attachment0"), store.get(constraint, "Attachment1")];
  return first && second ? first.WorldCFrame.ToObjectSpace(second.WorldCFrame) : CFrame.identity;
}

export const twistOf = ({ YVector }: CFrame): number => math.deg(math.atan2(YVector.Z, YVector.Y));

export const DISTANCE: PropertySpec<Instance, number> = {
  get: (constraint) => relativeFrame(constraint).Position.Magnitude,
};
