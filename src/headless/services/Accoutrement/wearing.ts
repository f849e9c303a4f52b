// Welds an accessory or a tool to the body that holds it.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";

const HAT_POINT = new CFrame(0, 0.5, 0);

export function handleOf(item: Node): Node<BasePart> | undefined {
  const handle = tree.child(item, "Handle");
  return handle && tree.isA(handle, "BasePart") ? handle : undefined;
}

/** Puts the handle where the weld will hold it first, so that the body is not pulled to the handle. */
export function weldHandle(handle: Node<BasePart>, part: Node<BasePart>, onPart: CFrame, onHandle: CFrame): Node<Weld> {
  handle.object.CFrame = part.object.CFrame.mul(onPart).mul(onHandle.Inverse());
  return store.create("Weld", undefined, { Part0: part.object, Part1: handle.object, C0: onPart, C1: onHandle });
}

function matchingPoint(body: Node, name: string): Node<Attachment> | undefined {
  for (const part of tree.children(body)) {
    const point = tree.isA(part, "BasePart") ? tree.child(part, name) : undefined;
    if (point && tree.isA(point, "Attachment")) return point;
  }
  return undefined;
}

/** Follows an accessory's change of parent. */
export function refit(accessory: Node<Accoutrement>): void {
  const [handle, body] = [handleOf(accessory), accessory.parent];
  if (!handle) return;
  tree.child(handle, "AccessoryWeld")?.object.Destroy();
  if (!body || !tree.childOfClass(body, "Humanoid")) return;
  const own = tree.childOfClass(handle, "Attachment");
  const match = own && matchingPoint(body, own.name);
  const part = match?.parent ?? tree.child(body, "Head");
  if (!part || !tree.isA(part, "BasePart")) return;
  const onHandle = own && match ? own.object.CFrame : accessory.object.AttachmentPoint;
  const weld = weldHandle(handle, part, match?.object.CFrame ?? HAT_POINT, onHandle);
  weld.name = "AccessoryWeld";
  store.set(handle, "CanCollide", false);
  tree.move(weld, handle);
}
