// How a chat message travels: from its sender's client, through the server, to the channel's members.
import * as host from "../../luau/host";
import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as replication from "../../luau/model/replication";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import * as tuples from "../../luau/tuples";
import { findPlayer, playerOfClient } from "../Players/joining";
import { userIdOf } from "../web/backend";
import { filtered } from "../web/filter";

type Bound = { body: Callback; context: ThreadContext };

declare global {
  interface NodeState {
    OnIncomingMessage?: Bound;
    OnChatWindowAdded?: Bound;
    OnBubbleAdded?: Bound;
    ShouldDeliverCallback?: Bound;
  }
}

const service = (): Node<TextChatService> => place.service("TextChatService");
const playerWith = (userId: number): Node<Player> | undefined => findPlayer((player) => userIdOf(player) === userId);

/** A source's UserId is not replicated here, so it is found by its name, which is its player's. */
export function sourceIn(channel: Node, player: Node | undefined): Node | undefined {
  return tree.children(channel).find((child) => child.class.isA.TextSource === true && child.name === player?.name);
}

export function addSource(channel: Node, player: Node): Node {
  return sourceIn(channel, player) ?? store.create("TextSource", player.name, undefined, channel);
}

export function newMessage(
  channel: Node | undefined,
  line: ChatLine,
  Status: Enum.TextChatMessageStatus,
): Node<TextChatMessage> {
  const player = playerWith(line.userId);
  return store.create("TextChatMessage", undefined, {
    MessageId: line.id,
    Text: line.text,
    Metadata: line.metadata,
    PrefixText: player ? `${store.get(player, "DisplayName")}:` : "",
    Status,
    Timestamp: DateTime.now(),
    TextChannel: channel?.object as TextChannel | undefined,
    TextSource: (channel && sourceIn(channel, player)?.object) as TextSource | undefined,
  });
}

/** Lets the client's callbacks rewrite it. */
export function decorated(channel: Node, message: Node<TextChatMessage>): TextChatMessage {
  for (const callback of [service(), channel].mapFiltered((owner) => owner.OnIncomingMessage)) {
    const overrides = tree.nodeOf(
      scheduler.callReporting(callback.context, callback.body, tuples.pack(message.object))[1],
    );
    for (const name of ["Text", "PrefixText"] as const) {
      if (overrides && store.get(overrides, name) !== "")
        store.set(message, name, store.get(overrides, name) as string);
    }
  }
  return message.object;
}

/** The style that such a callback returns is never drawn, but its errors are the game's. */
export function askForStyle(name: "OnChatWindowAdded" | "OnBubbleAdded", args: Tuple): void {
  const callback = service()[name];
  if (callback) scheduler.callReporting(callback.context, callback.body, args);
}

export function show(channel: Node, line: ChatLine): TextChatMessage {
  const message = decorated(channel, newMessage(channel, line, Enum.TextChatMessageStatus.Success));
  for (const owner of [channel, service()]) tree.fire(owner, "MessageReceived", message);
  askForStyle("OnChatWindowAdded", tuples.pack(message));
  return message;
}

function commandFor(text: string): Node | undefined {
  const word = text.match("^%S+")[0];
  return tree
    .descendants(service())
    .find(
      (node) =>
        tree.isA(node, "TextChatCommand") &&
        node.object.Enabled &&
        (node.object.PrimaryAlias === word || node.object.SecondaryAlias === word),
    );
}

/** On the server. */
export function deliver(channel: Node, player: Node, line: ChatLine): void {
  const source = sourceIn(channel, player);
  if (!source || !store.get(source, "CanSend")) return;
  tree.fire(player, "Chatted", line.text);
  const command = commandFor(line.text);
  if (command) {
    tree.fire(command, "Triggered", source.object, line.text);
    return;
  }
  const shown = { ...line, text: filtered(line.text) };
  const decides = channel.ShouldDeliverCallback;
  for (const listener of tree.children(place.service("Players"))) {
    const target = sourceIn(channel, listener);
    if (!target) continue;
    const args = tuples.pack(newMessage(channel, shown, Enum.TextChatMessageStatus.Success).object, target.object);
    const isWanted = !decides || scheduler.callReporting(decides.context, decides.body, args)[1];
    if (listener.client !== undefined && ((isWanted !== undefined && isWanted !== false) || listener === player))
      host.post(listener.client, "chatReceived", replication.links.idOf(channel.object), shown);
  }
}

const channelWith = (id: number | undefined): Node | undefined =>
  id === undefined ? undefined : tree.nodeOf(replication.links.objectOf(id));

host.on.chatSent = (client, id, line) => {
  const channel = channelWith(id);
  const player = playerOfClient(client);
  if (channel && player) deliver(channel, player, line);
};

host.on.chatReceived = (id, line) => {
  const channel = channelWith(id);
  if (channel) tree.fire(channel, `echo ${line.id}`, show(channel, line));
};

const CONFIGURATIONS = [
  "ChatWindowConfiguration",
  "ChatInputBarConfiguration",
  "BubbleChatConfiguration",
  "ChannelTabsConfiguration",
] as const;

/** Each has a long alias, which is its name, and some a short one. */
// biome-ignore format: a small table
const COMMANDS = { Clear: "/cls", Console: "", Emote: "/e", Help: "/?", Mute: "/m", Team: "/t", Unmute: "/um", Version: "/v", Whisper: "/w" };

/** Makes what Roblox adds to the service when a server starts. */
export function startChat(): void {
  for (const className of CONFIGURATIONS) place.ensureChild(service(), className);
  if (store.get(service(), "CreateDefaultCommands")) {
    const commands = store.create("Folder", "TextChatCommands", undefined, service());
    for (const [name, SecondaryAlias] of pairs(COMMANDS))
      store.create(
        "TextChatCommand",
        `RBX${name}Command`,
        { PrimaryAlias: `/${name.lower()}`, SecondaryAlias },
        commands,
      );
  }
  if (!store.get(service(), "CreateDefaultTextChannels")) return;
  const folder = store.create("Folder", "TextChannels", undefined, service());
  const channels = ["RBXGeneral", "RBXSystem"].map((name) => store.create("TextChannel", name, undefined, folder));
  changes.observe((kind, node, _key, _old, parent) => {
    if (kind !== "parent" || !node.class.isA.Player) return;
    if (parent !== undefined) for (const channel of channels) addSource(channel, node);
    else
      for (const each of tree.descendants(service()))
        if (each.class.isA.TextSource && each.name === node.name) tree.destroy(each);
  });
}
