import type { RawLine } from "../console/capture";
import { frameReader, toFrames } from "../link/frames";
import { asFailure } from "../portable/failure";
import { decode, encode } from "../portable/json";
import type { Answer, WireCall } from "../portable/wire.generated";
import { LAST_FRAME } from "../portable/wire.generated";

export interface Introduction {
  role: "server" | "client";
  mode: "play" | "run";
}

/** What the edit copy and a playtest's copies say to each other. */
export interface PeerMessage {
  introduction?: Introduction;
  /** Asks for the introduction again: a connection outlasts a reload of the edit copy. */
  introduce?: true;
  lines?: RawLine[];
  call?: WireCall;
  cancel?: string;
  answer?: Answer;
}

/** The limit on a message is not documented. This size is known to work. */
const FRAME_BYTES = 16_000;

export class Channel {
  constructor(
    private readonly connection: PluginConnection,
    onMessage: (message: PeerMessage, channel: Channel) => void,
  ) {
    const read = frameReader((text) => {
      const [isWhole, message] = pcall(() => decode<PeerMessage>(text));
      if (isWhole) onMessage(message, this);
    });
    connection.BindToMessage((frame: unknown) => read(frame as string));
  }

  isConnected(): boolean {
    return this.connection.Connected;
  }

  /** Returns Studio's reason if it refused the message. That the other side has ended shows in `isConnected`. */
  send(message: PeerMessage): string | undefined {
    const frames = toFrames(encode(message), FRAME_BYTES);
    const [isSent, thrown] = pcall(() => {
      for (const frame of frames) this.connection.SendMessage(frame);
    });
    if (isSent || !this.isConnected()) return undefined;
    // This ends the part that did arrive, which the other side then drops.
    pcall(() => this.connection.SendMessage(LAST_FRAME));
    return asFailure(thrown).message;
  }
}

/** Calls `found` once for each present and future connection of that type. */
export function forEachConnection(
  kind: Enum.PluginConnectionTargetType,
  found: (connection: PluginConnection) => void,
): RBXScriptConnection {
  const service = game.GetService("PluginConnectionService");
  const seen = new Set<string>();
  const offer = (connection: PluginConnection): void => {
    if (connection.Type !== kind || seen.has(connection.TargetId)) return;
    seen.add(connection.TargetId);
    found(connection);
  };
  const subscription = service.Connected.Connect(offer);
  for (const connection of service.GetPluginConnectionsOfType(kind)) offer(connection as PluginConnection);
  return subscription;
}
