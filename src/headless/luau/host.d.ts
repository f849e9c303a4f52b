export function call<Name extends keyof HostCalls>(
  name: Name,
  ...args: Parameters<HostCalls[Name]>
): ReturnType<HostCalls[Name]>;
/** Asks about this VM itself. */
export function call<Name extends keyof ProbeCalls>(
  name: Name,
  ...args: Parameters<ProbeCalls[Name]>
): ReturnType<ProbeCalls[Name]>;
/** Sends an event to another DataModel. */
export function post<Name extends keyof VmEvents>(
  dataModel: number,
  event: Name,
  ...args: Parameters<VmEvents[Name]>
): void;
/** A service assigns its handlers here, and must then be imported by services/index.ts. */
export const on: VmEvents;
