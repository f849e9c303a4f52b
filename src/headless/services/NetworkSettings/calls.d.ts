type NetworkCondition = `${"In" | "Out"}boundNetwork${"MinDelayMs" | "LossPercent"}`;

interface HostCalls {
  /** Gives one of the window's network settings, which `value` replaces first. */
  networkCondition: (name: NetworkCondition, value?: number) => number;
}
