// What BindToRenderStep has bound, lowest priority first.
import * as scheduler from "../../luau/scheduler";

interface RenderStep {
  name: string;
  priority: number;
  body: Callback;
  context: ThreadContext;
  /** The engine's own steps say when they have work, so that an idle client needs no frames. */
  isNeeded?: () => boolean;
}

let steps: RenderStep[] = [];

export function unbindRenderStep(name: string): void {
  steps = steps.filter((step) => step.name !== name);
}

export function bindRenderStep(step: RenderStep): void {
  steps = [
    ...steps.filter(({ priority }) => priority <= step.priority),
    step,
    ...steps.filter(({ priority }) => priority > step.priority),
  ];
}

const isDue = ({ context, isNeeded }: RenderStep): boolean => (isNeeded ? isNeeded() : !scheduler.isStopped(context));

export const needsRenderSteps = (): boolean => steps.some(isDue);

export function runRenderSteps(seconds: number): void {
  for (const step of steps) if (isDue(step)) scheduler.resume(scheduler.create(step.body, step.context), seconds);
}
