import { DEGREE, scale, type Vector } from "../../geometry/vectors.ts";
import type { Properties } from "../scene/properties.ts";

/** The light of one time of day. Colours run from 0 to 1. */
export interface Sky {
  /** Towards the sun, or at night the moon. */
  towardsLight: Vector;
  direct: Vector;
  ambient: Vector;
  horizon: Vector;
  zenith: Vector;
  castsShadows: boolean;
  fog: { color: number[]; start: number; end: number };
}

const EARTH_TILT = 23.5;

// biome-ignore format: one time of day to a line
const [NIGHT, DUSK, DAY] = [
  { direct: [0.14, 0.16, 0.22], ambient: [0.26, 0.28, 0.38], horizon: [0.08, 0.1, 0.18], zenith: [0.02, 0.03, 0.08] },
  { direct: [0.5, 0.32, 0.18], ambient: [0.5, 0.46, 0.5], horizon: [0.96, 0.62, 0.42], zenith: [0.24, 0.3, 0.52] },
  { direct: [0.5, 0.47, 0.4], ambient: [0.62, 0.65, 0.72], horizon: [0.78, 0.87, 0.95], zenith: [0.3, 0.55, 0.9] },
];

export function skyOf(lighting: Properties<"Lighting">): Sky {
  const [hours = 14, minutes = 0] = lighting.TimeOfDay.split(":").map((part) => Number(part) || 0);
  const turn = ((hours + minutes / 60 - 6) / 12) * Math.PI;
  const tilt = (lighting.GeographicLatitude - EARTH_TILT) * DEGREE;
  const sun: Vector = [Math.cos(turn) * Math.cos(tilt), Math.sin(turn) * Math.cos(tilt), Math.sin(tilt)];
  const [other, share] = sun[1] >= 0 ? [DAY, Math.min(1, sun[1] / 0.3)] : [NIGHT, Math.min(1, -sun[1] / 0.15)];
  const mixed = (name: keyof typeof DAY): Vector =>
    DUSK[name].map((part, channel) => part + (other[name][channel] - part) * share) as Vector;
  // A dark place stays bright enough to be made out.
  const fill = (channel: number): number => Math.min(0.6, lighting.OutdoorAmbient[channel] * 0.7);
  return {
    towardsLight: sun[1] >= -0.05 ? sun : scale(sun, -1),
    direct: scale(mixed("direct"), Math.min(1, lighting.Brightness / 1.5)),
    ambient: mixed("ambient").map((part, channel) => Math.max(part, fill(channel))) as Vector,
    horizon: mixed("horizon"),
    zenith: mixed("zenith"),
    castsShadows: lighting.GlobalShadows,
    fog: { color: lighting.FogColor, start: lighting.FogStart, end: lighting.FogEnd },
  };
}
