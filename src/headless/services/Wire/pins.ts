// What every audio instance that takes wires has in common.
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import { liveSet } from "../live-sets";

const wires = liveSet("Wire");

export function wired(inputs: string[], outputs: string[]) {
  return {
    GetInputPins: () => [...inputs],
    GetOutputPins: () => [...outputs],
    GetConnectedWires: ({ object }: Node, pin: string) =>
      tree
        .objects(wires())
        .filter(
          (wire) =>
            wire.Connected &&
            ((wire.SourceInstance === object && wire.SourceName === pin) ||
              (wire.TargetInstance === object && wire.TargetName === pin)),
        ),
  };
}

declare global {
  interface NodeState {
    curves?: Record<string, object | undefined>;
  }
}

const getCurve =
  (kind: string) =>
  (node: Node): object =>
    values.copy(node.curves?.[kind] ?? {});
const setCurve = (kind: string) => (node: Node, curve: object) => {
  node.curves = { ...node.curves, [kind]: values.copy(curve) };
};

export const ATTENUATION = {
  GetAngleAttenuation: getCurve("angle"),
  SetAngleAttenuation: setCurve("angle"),
  GetDistanceAttenuation: getCurve("distance"),
  SetDistanceAttenuation: setCurve("distance"),
};
