// Sitting down and getting up, for Seat and VehicleSeat.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { touchListeners } from "../BasePart/touching";
import { allows, enter, rootPartOf } from "../Humanoid/states";
import { fireEverywhere, isSimulatedHere } from "../Workspace/ownership";

declare global {
  interface NodeState {
    seatWeld?: Node;
    /** On a humanoid, the seat that it last left, and when. */
    leftSeat?: [seat: Node, time: number];
  }
}

const { get, getNode, set } = store;
const COOLDOWN_SECONDS = 3;
const LYING = CFrame.Angles(-math.pi / 2, 0, 0);

export function standUp(humanoid: Node): void {
  const [seat, weld] = [getNode(humanoid, "SeatPart"), humanoid.seatWeld];
  humanoid.seatWeld = undefined;
  if (weld) tree.move(weld, undefined);
  set(humanoid, "Sit", false);
  set(humanoid, "SeatPart", undefined);
  if (seat) {
    humanoid.leftSeat = [seat, scheduler.now()];
    set(seat, "Occupant", undefined);
    if (seat.class.isA.VehicleSeat) for (const name of ["ThrottleFloat", "SteerFloat"] as const) set(seat, name, 0);
  }
  fireEverywhere(humanoid, "Seated", false);
}

function sit(seat: Node, humanoid: Node): void {
  const root = rootPartOf(humanoid);
  if (!root || !humanoid.class.isA.Humanoid || humanoid.isDead || !isSimulatedHere(humanoid)) return;
  if (get(seat, "Occupant") || !allows(humanoid, "Seated")) return;
  if (humanoid.seatWeld) standUp(humanoid);
  const C0 = LYING.add(new Vector3(0, (get(seat, "Size") as Vector3).Y / 2, 0));
  const C1 = LYING.sub(new Vector3(0, get(root, "Size").Y * 0.75, 0));
  humanoid.seatWeld = store.create(
    "Weld",
    "SeatWeld",
    { Part0: seat.object as BasePart, Part1: root.object, C0, C1 },
    seat,
  );
  set(humanoid, "Jump", false);
  set(humanoid, "SeatPart", seat.object as Seat);
  set(humanoid, "Sit", true);
  set(seat, "Occupant", humanoid.object as Humanoid);
  enter(humanoid, "Seated");
  fireEverywhere(humanoid, "Seated", true, seat.object);
}

touchListeners.push((seat, limb) => {
  if (!(seat.class.isA.Seat || seat.class.isA.VehicleSeat) || get(seat, "Disabled")) return;
  const humanoid = limb.parent && tree.childOfClass(limb.parent, "Humanoid");
  if (!humanoid || humanoid.seatWeld) return;
  const { leftSeat } = humanoid;
  if (leftSeat?.[0] !== seat || scheduler.now() - leftSeat[1] >= COOLDOWN_SECONDS) sit(seat, humanoid);
});

export const SITTING = { Occupant: { initial: store.NONE }, Sit: sit };
