import { type Cost, costsIn, profileDuring } from "./profiler";

/** Three frames' worth. */
const SLOW_SECONDS = 0.05;
const PROFILED_FRAMES = 4;

/** The function that holds up every frame, if one does. A game that keeps its pace is not profiled. */
export function findSlowFunction(): { slow?: Cost } {
  const Stats = game.GetService("Stats");
  const isSlow = (): boolean => Stats.HeartbeatTime >= SLOW_SECONDS;
  const nextIsSlow = (): boolean => {
    task.wait();
    return isSlow();
  };
  // The figure is that of the last whole frame.
  if (!isSlow() && !nextIsSlow() && !nextIsSlow()) return {};
  let slowFrames = 0;
  const profile = profileDuring(() => {
    while (slowFrames < PROFILED_FRAMES && nextIsSlow()) slowFrames++;
  });
  const dearest = costsIn(profile)[0] as Cost | undefined;
  if (slowFrames < PROFILED_FRAMES || !dearest) return {};
  const ownMs = dearest.ownMs / PROFILED_FRAMES;
  return ownMs >= (SLOW_SECONDS * 1000) / 2 ? { slow: { ...dearest, ownMs } } : {};
}
