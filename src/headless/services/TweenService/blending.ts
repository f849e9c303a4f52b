type Blend = (from: never, to: never, alpha: number) => unknown;

const lerp = (from: Vector3, to: Vector3, alpha: number): Vector3 => from.Lerp(to, alpha);
const atEnd = (from: unknown): unknown => from;

/** Every type that Roblox can tween. */
export const BLENDS: Partial<Record<string, Blend>> = {
  number: math.lerp,
  boolean: atEnd,
  EnumItem: atEnd,
  CFrame: lerp,
  Color3: lerp,
  UDim2: lerp,
  Vector2: lerp,
  Vector3: lerp,
  UDim: (from: UDim, to: UDim, alpha) =>
    new UDim(math.lerp(from.Scale, to.Scale, alpha), math.lerp(from.Offset, to.Offset, alpha)),
  Rect: (from: Rect, to: Rect, alpha) => new Rect(from.Min.Lerp(to.Min, alpha), from.Max.Lerp(to.Max, alpha)),
  Vector2int16: (from: Vector2int16, to: Vector2int16, alpha) =>
    new Vector2int16(math.lerp(from.X, to.X, alpha), math.lerp(from.Y, to.Y, alpha)),
};

export const blend = (from: unknown, to: unknown, alpha: number): unknown =>
  alpha === 1 ? to : BLENDS[typeOf(from)]?.(from as never, to as never, alpha);
