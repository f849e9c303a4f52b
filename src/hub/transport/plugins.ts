import type { EngineInfo } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";
import { PROTOCOL, VERSION } from "../../contract/version.ts";
import type { Answer, Hello } from "../../contract/wire.ts";
import type { LateAnswers } from "../calls/late-answers.ts";
import type { Log } from "../storage/log.ts";
import type { Windows } from "../windows/windows.ts";
import type { Frame } from "./frames.ts";
import { type Link, PollLink } from "./link.ts";
import { checkedHello, checkedState } from "./plugin-messages.ts";

/** The hub's side of the conversation with plugins, on either transport. */
export class Plugins {
  readonly polls = new Map<string, PollLink>();

  constructor(
    private readonly windows: Windows,
    private readonly lateAnswers: LateAnswers,
    private readonly log: Log,
  ) {}

  /** Notes a plugin of another protocol version, for whoever asks why none is connected. */
  protocolMismatch(protocol: unknown, version: unknown): Failure | undefined {
    if (protocol === PROTOCOL) return undefined;
    const message = `A plugin of version ${String(version).slice(0, 20)} (protocol ${Number(protocol)}) cannot work with this hub, version ${VERSION} (protocol ${PROTOCOL}).`;
    const hint =
      Number(protocol) > PROTOCOL
        ? "Run `rbx-studio-mcp install` from the newer release."
        : "Run `rbx-studio-mcp install-plugin`, then restart Studio.";
    this.windows.refuse(`${message} ${hint}`);
    return new Failure("protocol_mismatch", message, hint);
  }

  greet(link: Link, hello: Hello): void {
    const mismatch = this.protocolMismatch(hello.protocol, hello.version);
    if (mismatch) throw mismatch;
    checkedHello(hello);
    const window = this.windows.obtain(hello.window, hello.state);
    if (window.load === hello.load && window.attempt >= hello.attempt) {
      throw new Failure("conflict", "A newer connection has replaced this one.", "Use that one.");
    }
    this.lateAnswers.reconcile(hello);
    window.attach(link, hello);
    this.log.write(`window ${window.label} connected by ${link.transport}, plugin ${hello.version}`);
  }

  receive(link: Link, frame: Frame): void {
    const message = link.reader.take(frame);
    if (message?.hello && !link.window) this.greet(link, message.hello);
    const { window } = link;
    if (!message || window?.link !== link) return;
    window.lastSeen = Date.now();
    if (message.state) {
      window.state = checkedState(message.state);
      this.windows.changed();
    }
    if (message.id !== undefined && !window.answer(message as Answer)) {
      this.lateAnswers.take(window, message as Answer).catch((error) => this.log.write(String(error)));
    }
    if (message.bye) window.leave();
  }

  openPoll(id: string, hello: Hello, engine: EngineInfo | undefined): PollLink {
    const link: PollLink = new PollLink(engine, () => this.polls.get(id) === link && this.polls.delete(id));
    this.greet(link, hello);
    this.polls.set(id, link);
    return link;
  }

  poll(id: string): PollLink {
    const link = this.polls.get(id);
    if (!link) throw new Failure("conflict", "The hub does not know this connection.", "Connect again.");
    return link;
  }
}
