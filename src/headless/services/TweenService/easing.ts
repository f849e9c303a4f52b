const POWERS = new Map<string, number>([
  ["Linear", 1],
  ["Quad", 2],
  ["Cubic", 3],
  ["Quart", 4],
  ["Quint", 5],
]);

function easeIn(style: string, t: number): number {
  if (POWERS.has(style) || t === 0 || t === 1) return t ** (POWERS.get(style) ?? 1);
  if (style === "Sine") return 1 - math.cos((t * math.pi) / 2);
  if (style === "Circular") return 1 - math.sqrt(1 - t * t);
  if (style === "Back") return t * t * (2.70158 * t - 1.70158);
  if (style === "Bounce") {
    const x = (1 - t) * 2.75;
    const centre = x < 1 ? 0 : x < 2 ? 1.5 : x < 2.5 ? 2.25 : 2.625;
    const reach = x < 1 ? 1 : x < 2 ? 0.5 : x < 2.5 ? 0.25 : 0.125;
    return reach ** 2 - (x - centre) ** 2;
  }
  const growth = 2 ** (10 * (t - 1));
  return style === "Elastic" ? growth * math.cos(((t - 1) * 2 * math.pi) / 0.3) : growth;
}

export function ease(
  alpha: number,
  { Name: style }: Enum.EasingStyle,
  { Name: direction }: Enum.EasingDirection,
): number {
  const t = math.clamp(alpha, 0, 1);
  if (direction === "InOut") return t < 0.5 ? easeIn(style, t * 2) / 2 : 1 - easeIn(style, 2 - t * 2) / 2;
  return direction === "In" ? easeIn(style, t) : 1 - easeIn(style, 1 - t);
}
