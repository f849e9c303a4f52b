import type { Pose } from "../../geometry/poses.ts";
import type { Vector } from "../../geometry/vectors.ts";

/** One end of a constraint: its part's pose, and the attachment's, in the world. */
export interface End {
  part: Pose;
  frame: Pose;
  centreOfMass: Vector;
}

/** A constraint's properties. */
export interface Properties {
  number(name: string): number;
  flag(name: string): boolean;
  is(name: string, item: string): boolean;
  vector(name: string): Vector;
  pose(name: string): Pose;
}

export type Range = [least: number, most: number];
export type Motor = [speed: number, strength: number];

/** A frame in the world that is fixed to one of the ends, or else to the world. */
export interface Side {
  end?: 0 | 1;
  frame: Pose;
}

/**
 * What a constraint does in this frame. The six axes are X, Y and Z of travel and then of turning. An axis with no
 * range is free, and its motor drives the second side against the first.
 */
export interface Plan {
  joint?: { sides: [Side, Side]; ranges: (Range | undefined)[]; motors: (Motor | undefined)[] };
  tethers?: { range: Range; spring?: [stiffness: number, damping: number] }[];
  pushes?: { end: 0 | 1; force?: Vector; at?: Vector; torque?: Vector }[];
  /** The joint's axes follow something that turns, so it is made anew when they do. */
  axes?: Pose;
}

export type Planner = (properties: Properties, first: End, second: End | undefined) => Plan | undefined;

export const clamp = (value: number, most: number): number => Math.max(-most, Math.min(most, value));
