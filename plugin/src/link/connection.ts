import type { Dispatcher } from "../dispatcher";
import { decode, encode } from "../portable/json";
import {
  FRAME_CHARACTERS,
  type Hello,
  type PlaceState,
  type ToPlugin,
  type WireCall,
} from "../portable/wire.generated";
import { loadId, settings } from "../settings";
import { frameReader, toFrames } from "./frames";
import { asProblem, type Link, lasting, NO_HUB, type Problem, request } from "./link";
import { PollLink } from "./poll-link";
import { openSocket } from "./socket-link";

const SOCKET_RETRY_SECONDS = 10;

export interface Surroundings {
  windowId: string;
  dispatcher: Dispatcher;
  placeState: () => PlaceState;
  report: (connected: boolean, text: string) => void;
}

/** Keeps the edit copy connected to the hub, from `start` until `stop`. */
export class Connection {
  private link?: Link;
  private attempts = 0;
  /** Changes at each start and stop, which ends the loop of the one before. */
  private run = 0;

  constructor(private readonly around: Surroundings) {}

  start(): void {
    const run = ++this.run;
    task.spawn(() => {
      while (run === this.run) {
        const started = os.clock();
        const [served, outcome] = pcall(() => this.serve(run));
        const problem = asProblem(outcome);
        if (run !== this.run) return;
        // Studio closes every socket after 30 minutes. That is no news if the next attempt works.
        if (served && problem === NO_HUB) task.wait(math.max(0, 0.1 - (os.clock() - started)));
        else {
          this.around.report(false, problem.text);
          task.wait(problem.retrySeconds);
        }
      }
    });
  }

  stop(): void {
    this.run++;
    this.send(encode({ bye: true }));
    this.link?.close(NO_HUB);
  }

  send(text: string): void {
    const { link } = this;
    if (link?.isOpen) for (const frame of toFrames(text, FRAME_CHARACTERS)) link.write(frame);
  }

  /** Connects, and returns when the connection has ended. Throws a Problem if there was none. */
  private serve(run: number): Problem {
    const bootId = identifyHub();
    let link = openSocket(bootId) ?? new PollLink(bootId);
    this.adopt(link, run);
    while (link instanceof PollLink && link.ended.wait(SOCKET_RETRY_SECONDS) === undefined) {
      const socket = openSocket(bootId);
      if (!socket) continue;
      this.adopt(socket, run);
      link = socket;
    }
    return link.ended.wait() as Problem;
  }

  private adopt(link: Link, run: number): void {
    if (run === this.run) {
      const { windowId, dispatcher, placeState } = this.around;
      this.link?.close(NO_HUB);
      this.link = link;
      const { protocol, version } = settings;
      const attempt = ++this.attempts;
      const hello: Hello = {
        window: windowId,
        load: loadId,
        attempt,
        protocol,
        version,
        state: placeState(),
        held: dispatcher.held(),
        features: ["checkpoints"],
      };
      link.start(
        encode(hello),
        frameReader((text) => this.receive(link, decode(text))),
      );
    } else link.close(NO_HUB);
    if (!link.isOpen) throw link.ended.wait();
    this.around.dispatcher.resend();
    this.around.report(true, `Connected to the hub at ${settings.address} (${link.transport}).`);
  }

  private receive(link: Link, message: ToPlugin): void {
    const { dispatcher } = this.around;
    for (const id of message.acks ?? []) dispatcher.acknowledge(id);
    if (message.refused !== undefined) link.close(lasting(`Not connected: ${message.refused}`));
    if (message.ping) this.send(encode({ pong: true }));
    if (message.cancel !== undefined) dispatcher.cancel(message.cancel);
    if (message.tool !== undefined) dispatcher.receive(message as WireCall);
  }
}

/** The hub's boot id, once it is known to be a hub that this plugin can work with. */
function identifyHub(): string {
  const { address, product, protocol, version } = settings;
  const response = request(`/identity?protocol=${protocol}&version=${version}`, {});
  type Identity = { name: string; version: string; protocol: number; bootId: string };
  const [ok, hub] = pcall(() => decode<Identity>(response.Body));
  if (!ok || !typeIs(hub, "table") || hub.name !== product) {
    const text = `Not connected: another program holds ${address}, perhaps an older MCP server. Close it, or run "rbx-studio-mcp doctor".`;
    throw identity<Problem>({ text, retrySeconds: NO_HUB.retrySeconds });
  }
  if (hub.protocol === protocol) return hub.bootId;
  const fix =
    hub.protocol > protocol
      ? 'Run "rbx-studio-mcp install-plugin", then restart Studio.'
      : 'Run "rbx-studio-mcp install" from the newer release.';
  throw lasting(
    `Not connected: this plugin is version ${version} (protocol ${protocol}) and the hub is version ${hub.version} (protocol ${hub.protocol}). ${fix}`,
  );
}
