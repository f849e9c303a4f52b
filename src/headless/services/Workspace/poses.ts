// Takes over what the simulation moved. As in Roblox, that fires no Changed event.
import * as host from "../../luau/host";
import { noteMoved } from "../WorldRoot/mirror";
import { vectorOf } from "../WorldRoot/world";
import { sharedNode } from "./ownership";

export const awake = { parts: 0 };

export function applyPoses(
  n: number[],
  partOf: (id: number) => Node | undefined,
  onMoved?: (part: Node) => void,
): void {
  for (let at = 0; at < n.size(); ) {
    const [count, velocity, spin] = [n[at], vectorOf(n, at + 1), vectorOf(n, at + 4)];
    at += 7;
    for (const _ of $range(1, count)) {
      const part = partOf(n[at]);
      if (part) {
        const edits = part.edits ?? {};
        part.edits = edits;
        edits.CFrame = CFrame.fromMatrix(
          new Vector3(n[at + 1], n[at + 2], n[at + 3]),
          new Vector3(n[at + 4], n[at + 7], n[at + 10]),
          new Vector3(n[at + 5], n[at + 8], n[at + 11]),
          new Vector3(n[at + 6], n[at + 9], n[at + 12]),
        );
        edits.Velocity = velocity;
        edits.RotVelocity = spin;
        onMoved?.(part);
      }
      at += 13;
    }
  }
}

host.on.poses = (poses) => applyPoses(poses, sharedNode, noteMoved);
