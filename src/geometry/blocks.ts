import type { Solid } from "./solid.ts";

/**
 * Whether the blocks around two solids come within about `gap` of each other, by the separating axis test. It is far
 * quicker than a search for the exact gap, and errs only towards yes, at corners.
 */
export function blocksMeet(a: Solid, b: Solid, gap: number): boolean {
  const [p, q] = [a.rotation, b.rotation];
  const dx = b.centre[0] - a.centre[0];
  const dy = b.centre[1] - a.centre[1];
  const dz = b.centre[2] - a.centre[2];
  const separates = (x: number, y: number, z: number): boolean => {
    let reach = gap * Math.sqrt(x * x + y * y + z * z) + 1e-9;
    for (let axis = 0; axis < 3; axis++) {
      reach += a.half[axis] * Math.abs(p[0][axis] * x + p[1][axis] * y + p[2][axis] * z);
      reach += b.half[axis] * Math.abs(q[0][axis] * x + q[1][axis] * y + q[2][axis] * z);
    }
    return Math.abs(dx * x + dy * y + dz * z) > reach;
  };
  for (let i = 0; i < 3; i++) {
    if (separates(p[0][i], p[1][i], p[2][i]) || separates(q[0][i], q[1][i], q[2][i])) return false;
  }
  for (let i = 0; i < 3; i++) {
    for (let j = 0; j < 3; j++) {
      const x = p[1][i] * q[2][j] - p[2][i] * q[1][j];
      const y = p[2][i] * q[0][j] - p[0][i] * q[2][j];
      if (separates(x, y, p[0][i] * q[1][j] - p[1][i] * q[0][j])) return false;
    }
  }
  return true;
}
