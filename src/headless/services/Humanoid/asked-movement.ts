// What a client last asked of its own humanoid. Games read it back within the frame, before the server has moved anything.

declare global {
  interface NodeState {
    asked?: { direction: Vector3; goal?: Vector3 };
  }
}

const ARRIVED_STUDS = 0.5;

export function noteMove(humanoid: Node, direction: Vector3): void {
  if (humanoid.serverId === undefined) return;
  const goal = direction.Magnitude > 0 ? undefined : humanoid.asked?.goal;
  humanoid.asked = { direction: direction.Magnitude > 1 ? direction.Unit : direction, goal };
}

export function noteMoveTo(humanoid: Node, goal: Vector3): void {
  if (humanoid.serverId !== undefined) humanoid.asked = { direction: Vector3.zero, goal };
}

export function askedDirection({ asked, object }: Node<Humanoid>): Vector3 | undefined {
  if (!asked?.goal || !object.RootPart) return asked?.direction;
  const way = asked.goal.sub(object.RootPart.Position).mul(new Vector3(1, 0, 1));
  if (way.Magnitude > ARRIVED_STUDS) return way.Unit;
  asked.goal = undefined;
  return Vector3.zero;
}
