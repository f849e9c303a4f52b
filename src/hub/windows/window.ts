import { type Capability, STUDIO_CAPABILITIES } from "../../contract/capabilities.ts";
import type { EngineInfo } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";
import { LIMITS } from "../../contract/limits.ts";
import type { ConnectedWindow } from "../../contract/windows.ts";
import type { Answer, Hello, PlaceState, ToPlugin, WireCall } from "../../contract/wire.ts";
import { belongsToProject } from "../../system/projects.ts";
import type { Link } from "../transport/link.ts";
import { Lane } from "./lane.ts";

/** The plugin tries again at once and then every second, so a window that is silent this long has closed. */
const AWAY_MILLISECONDS = 5_000;

/** One message on its way to the plugin. */
export interface Delivery {
  readonly id: string;
  cancelled: boolean;
  /** Called just before it leaves. */
  depart(): WireCall;
  /** It left, and is known not to have arrived. Returns whether to send it again. */
  bounce(): boolean;
  settle(answer: Answer): void;
  abandon(failure: Failure): void;
}

export interface WindowEvents {
  changed(): void;
  gone(window: Window): void;
}

/** One Studio window, across its reconnects. */
export class Window {
  load = "";
  attempt = 0;
  pluginVersion = "unknown";
  /** What its plugin can do beyond the protocol. */
  features: string[] = [];
  /** From when a write must first see whether the place needs a checkpoint. */
  checkpointDueAt = 0;
  /** Why there is none, until a write's reply has said so. */
  checkpointWarning?: string;
  /** Set for a headless window. */
  engine?: EngineInfo;
  link?: Link;
  lastSeen = Date.now();
  private isGone = false;
  private outbox: Delivery[] = [];
  private readonly inFlight = new Map<string, Delivery>();
  private readonly lanes = new Map<string | undefined, Lane>();
  private readonly foreignTo = new Map<string, boolean>();
  private acks: string[] = [];
  private awayTimer?: Timer;

  constructor(
    readonly id: string,
    public state: PlaceState,
    private readonly events: WindowEvents,
  ) {
    this.awaitReturn();
  }

  get label(): string {
    const file = this.engine?.file ? `, file ${this.engine.file}` : "";
    return `${this.id} ("${this.state.placeName}", PlaceId ${this.state.placeId}${file})`;
  }

  /** What tells its place from others across restarts. Of an unpublished place, Studio gives only the name. */
  get place(): { key: string; isCertain: boolean } {
    const { placeId, placeName } = this.state;
    if (placeId !== "0") return { key: `id:${placeId}`, isCertain: true };
    const file = this.engine?.file;
    return file ? { key: `file:${file}`, isCertain: true } : { key: `name:${placeName}`, isCertain: false };
  }

  /** Whether it shows a file of some other project than the caller's. */
  isForeignTo(project: string | undefined): boolean {
    const { file, openedIn = "" } = this.engine ?? {};
    if (!file || !project) return false;
    return this.foreignTo.getOrInsertComputed(project, () => !belongsToProject(file, openedIn, project));
  }

  get capabilities(): Capability[] {
    return this.engine?.capabilities ?? STUDIO_CAPABILITIES;
  }

  get hasCallsInFlight(): boolean {
    return this.inFlight.size > 0;
  }

  get queueLength(): number {
    let length = 0;
    for (const lane of this.lanes.values()) length += lane.length;
    return length;
  }

  /** The lane for writes of that name, or the one for reads. */
  lane(name: string | undefined): Lane {
    let lane = this.lanes.get(name);
    if (!lane) {
      lane = new Lane(name === undefined ? LIMITS.readsInFlightPerWindow : 1);
      this.lanes.set(name, lane);
    }
    return lane;
  }

  attach(link: Link, hello: Hello): void {
    const previous = this.link;
    this.link = link;
    previous?.close();
    clearTimeout(this.awayTimer);
    link.window = this;
    this.reconcile(hello);
    Object.assign(this, { load: hello.load, attempt: hello.attempt, pluginVersion: hello.version, state: hello.state });
    this.features = hello.features ?? [];
    this.engine = link.engine;
    this.lastSeen = Date.now();
    this.flush();
    this.events.changed();
  }

  private reconcile({ load, held }: Hello): void {
    const arrived = new Set(held);
    const again: Delivery[] = [];
    for (const delivery of [...this.inFlight.values()]) {
      if (load === this.load && arrived.has(delivery.id)) {
        if (delivery.cancelled) this.notify({ cancel: delivery.id });
        continue;
      }
      this.inFlight.delete(delivery.id);
      if (load !== this.load) delivery.abandon(lost("The plugin was reloaded"));
      else if (delivery.bounce()) again.push(delivery);
    }
    this.outbox.unshift(...again);
  }

  detach(link: Link): void {
    if (this.link !== link) return;
    this.link = undefined;
    link.close();
    this.awaitReturn();
    this.events.changed();
  }

  private awaitReturn(): void {
    this.awayTimer = setTimeout(() => this.leave(), AWAY_MILLISECONDS);
  }

  leave(): void {
    if (this.link) this.detach(this.link);
    clearTimeout(this.awayTimer);
    this.isGone = true;
    this.events.gone(this);
    for (const delivery of this.outbox.splice(0)) delivery.abandon(this.undelivered());
    for (const delivery of this.inFlight.values()) delivery.abandon(lost("The window disconnected"));
    this.inFlight.clear();
  }

  private undelivered(): Failure {
    return new Failure(
      "not_delivered",
      `Window ${this.label} disconnected before the call was delivered, so it did not run.`,
      "It is safe to retry once get_connected_instances lists the window.",
    );
  }

  post(delivery: Delivery): void {
    if (this.isGone) throw this.undelivered();
    this.outbox.push(delivery);
    this.flush();
  }

  /** Forgets a delivery, sent or not. */
  withdraw(delivery: Delivery): void {
    if (!this.inFlight.delete(delivery.id)) this.outbox = this.outbox.filter((other) => other !== delivery);
  }

  flush(): void {
    while (this.link?.ready && this.outbox.length > 0) {
      const delivery = this.outbox.shift() as Delivery;
      try {
        const call = delivery.depart();
        this.inFlight.set(delivery.id, delivery);
        this.notify(call);
      } catch (error) {
        delivery.abandon(Failure.from(error));
      }
    }
  }

  /** Returns whether a call was waiting for this answer. */
  answer(answer: Answer): boolean {
    const delivery = this.inFlight.get(answer.id);
    this.inFlight.delete(answer.id);
    delivery?.settle(answer);
    return delivery !== undefined;
  }

  /** Lets the plugin forget a result. It rides on the next message; one that is lost is made again on reconnect. */
  acknowledge(id: string): void {
    if (this.link) this.acks.push(id);
  }

  flushAcks(): void {
    if (this.acks.length > 0) this.notify({});
  }

  notify(message: ToPlugin): void {
    if (!this.link) return;
    if (this.acks.length > 0) message.acks = this.acks.splice(0);
    this.link.write(message);
  }

  describe(): ConnectedWindow {
    const { placeId, placeName, mode, targets } = this.state;
    return {
      id: this.id,
      placeId,
      placeName,
      mode,
      targets,
      queue: this.queueLength,
      lastSeenSeconds: Math.round((Date.now() - this.lastSeen) / 1000),
      transport: this.link?.transport ?? "reconnecting",
      pluginVersion: this.pluginVersion,
      headless: this.engine !== undefined,
      capabilities: this.capabilities,
      headlessPort: this.engine?.port,
      file: this.engine?.file,
    };
  }
}

function lost(cause: string): Failure {
  return new Failure(
    "outcome_unknown",
    `${cause} after the call was delivered and before it answered.`,
    "It may have run. Ask get_call_status with this callId, or look at the place, before you repeat it.",
  );
}
