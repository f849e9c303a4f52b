import type { GameClock } from "../vm/game-clock.ts";

type NetworkCondition = `${"In" | "Out"}boundNetwork${"MinDelayMs" | "LossPercent"}`;

interface Route {
  waiting: (() => void)[];
  lastDue: number;
  /** Grows with each message. At 100, one is lost, so that every run loses the same ones. */
  lossDue: number;
}

/** Studio's network simulation: what passes between a server and its clients comes late, and in order. */
export class NetworkConditions {
  private readonly values: Record<NetworkCondition, number> = {
    InboundNetworkMinDelayMs: 0,
    OutboundNetworkMinDelayMs: 0,
    InboundNetworkLossPercent: 0,
    OutboundNetworkLossPercent: 0,
  };
  private readonly routes = new WeakMap<object, Record<string, Route>>();

  constructor(private readonly clock: GameClock) {}

  /** For the VM, which reads a setting and may change it first. */
  readonly functions = {
    networkCondition: (name: NetworkCondition, value?: number): number => {
      this.values[name] = value ?? this.values[name];
      return this.values[name];
    },
  };

  /** Inbound is from the server to a client. */
  carry(from: { role: Role }, to: { role: Role }, deliver: () => void): void {
    if (from.role === "edit" || to.role === "edit") {
      deliver();
      return;
    }
    const { values, clock } = this;
    const [direction, client] = to.role === "client" ? (["Inbound", to] as const) : (["Outbound", from] as const);
    const routes = this.routes.getOrInsertComputed(client, () => ({}));
    routes[direction] ??= { waiting: [], lastDue: 0, lossDue: 0 };
    const route = routes[direction];
    let delay = values[`${direction}NetworkMinDelayMs`];
    route.lossDue += values[`${direction}NetworkLossPercent`];
    if (route.lossDue >= 100) {
      route.lossDue -= 100;
      delay += values.InboundNetworkMinDelayMs + values.OutboundNetworkMinDelayMs + 1;
    }
    if (delay === 0 && route.waiting.length === 0) {
      deliver();
      return;
    }
    route.lastDue = Math.max(route.lastDue, clock.now() + delay);
    route.waiting.push(deliver);
    clock.after(route.lastDue - clock.now(), () => route.waiting.shift()?.());
  }
}
