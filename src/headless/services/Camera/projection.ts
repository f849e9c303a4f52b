import * as place from "../../luau/model/place";
import { viewportSize } from "../GuiBase2d/screen";

export const currentCamera = (): Camera => place.service("Workspace").object.CurrentCamera as Camera;

/** Pixels for each stud, at a depth of one stud. */
const zoomOf = (camera: Camera): number => viewportSize().Y / 2 / math.tan(math.rad(camera.FieldOfView / 2));

export function rayThrough(camera: Camera, pixel: Vector2, depth = 0): Ray {
  const { X: x, Y: y } = pixel.sub(viewportSize().div(2)).div(zoomOf(camera));
  const way = camera.CFrame.VectorToWorldSpace(new Vector3(x, -y, -1));
  return new Ray(camera.CFrame.Position.add(way.mul(depth)), way.Unit);
}

/** The viewport pixel with the depth as Z, and whether it is in view. */
export function project(camera: Camera, point: Vector3): [Vector3, boolean] {
  const [seen, size] = [camera.CFrame.PointToObjectSpace(point), viewportSize()];
  const scale = zoomOf(camera) / -seen.Z;
  const [x, y] = [size.X / 2 + seen.X * scale, size.Y / 2 - seen.Y * scale];
  return [new Vector3(x, y, -seen.Z), seen.Z < 0 && x >= 0 && y >= 0 && x <= size.X && y <= size.Y];
}

export function castPast(ignored: Instance[], origin: Vector3, way: Vector3): RaycastResult | undefined {
  const params = new RaycastParams();
  params.FilterDescendantsInstances = ignored;
  return place.service("Workspace").object.Raycast(origin, way, params);
}

/** How far the camera must move towards its focus to be in front of what hides it. */
export function cutoffDistance(camera: Camera, ignored: Instance[]): number {
  const back = camera.CFrame.Position.sub(camera.Focus.Position);
  const wall = castPast(ignored, camera.Focus.Position, back);
  return wall ? back.Magnitude - wall.Distance : 0;
}

export function partsBetween(from: Vector3, to: Vector3, ignored: Instance[]): BasePart[] {
  const found: BasePart[] = [];
  for (;;) {
    const hit = castPast([...ignored, ...found], from, to.sub(from));
    if (!hit || found.includes(hit.Instance)) return found;
    found.push(hit.Instance);
  }
}
