// The `headless` global, with which a test plays the part of Roblox's servers. docs/headless-services.md describes it.

import * as kinds from "../../luau/datatypes/kinds";
import * as host from "../../luau/host";
import * as json from "../../luau/json";
import * as classes from "../../luau/model/classes";
import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { answerPrompt, finishPurchase } from "../MarketplaceService/prompts";
import { USUAL_POLICY } from "../PolicyService";
import { deliver } from "../TextChatService/messages";
import { descriptions, memberships, type Ownable, pairKey, policies, setOwned } from "./accounts";
import { idText, userIdOf } from "./backend";
import { filteredWords } from "./filter";

const OWNABLES = ["pass", "asset", "bundle", "badge", "subscription"];
const DESCRIBED = ["Asset", "Product", "GamePass", "Bundle", "Badge", "Group"];
// biome-ignore format: a list of words
const SERVICES: ClassName[] = ["DataStoreService", "DataStore", "OrderedDataStore", "MemoryStoreService", "MemoryStoreQueue", "MemoryStoreSortedMap",
  "MemoryStoreHashMap", "MessagingService", "MarketplaceService", "GamePassService", "BadgeService", "GroupService", "PolicyService", "TeleportService",
  "TextService", "TextFilterResult", "TextChatService", "TextChannel", "Chat", "LocalizationService", "SocialService", "PointsService", "UserService", "VoiceChatService", "ConfigService", "AvatarEditorService", "InsertService", "AssetService", "Players", "Player", "DataModel"];

const userOf = (who: unknown): number =>
  typeIs(who, "number") ? who : userIdOf(tree.nodeOf(who) ?? error("A Player or a UserId is needed.", 0));

function presentPlayer(who: unknown): Node {
  if (session.role !== "server") error("Call this on the server of a playtest.", 0);
  return (
    tree.nodeOf(place.service("Players").object.GetPlayerByUserId(userOf(who))) ??
    error("That player is not in the game.", 0)
  );
}

function oneOf(given: unknown, choices: string[]): string {
  return choices.includes(given as string)
    ? (given as string)
    : error(`${given} is not one of ${choices.join(", ")}.`, 0);
}

const idOf = (id: unknown): number | string => (typeIs(id, "string") ? id : kinds.expect(id, "number"));

/** A misspelt name would plan nothing, and the test would then pass for the wrong reason. */
function checkRequestName(name: string): void {
  const [service, method] = name.split(":");
  const isMethod = (word: string): boolean =>
    SERVICES.some((each) => classes.member(classes.get(each), word)?.kind === "method");
  const isService = SERVICES.includes(service as ClassName) && classes.get(service).service === true;
  if (method === undefined ? !isService && !isMethod(service) : !isService || !isMethod(method))
    error(
      `${name} is no web service or method of one. Try "GetAsync", "DataStoreService" or "DataStoreService:GetAsync".`,
      0,
    );
}

let chatLines = 0;

export const controls = {
  failNext: (name: unknown, count: unknown = 1, message?: unknown): void => {
    checkRequestName(kinds.expect(name, "string"));
    host.call(
      "planFailures",
      name as string,
      kinds.expect(count, "number"),
      message === undefined ? undefined : tostring(message),
    );
  },
  grant: (who: unknown, kind: unknown, id: unknown): void =>
    setOwned(oneOf(kind, OWNABLES) as Ownable, userOf(who), idOf(id)),
  revoke: (who: unknown, kind: unknown, id: unknown): void =>
    setOwned(oneOf(kind, OWNABLES) as Ownable, userOf(who), idOf(id), false),
  buy: (who: unknown, kind: unknown, id: unknown): boolean =>
    finishPurchase(
      presentPlayer(who),
      { kind: oneOf(kind, ["product", "pass", "asset", "bundle", "subscription"]) as "pass", id: idOf(id) },
      true,
    ),
  answerPrompt: (who: unknown, isAccepted: unknown = true): boolean =>
    answerPrompt(presentPlayer(who), kinds.expect(isAccepted, "boolean")),
  setInfo: (kind: unknown, id: unknown, info: unknown): void =>
    descriptions.put(
      `${oneOf(kind, DESCRIBED)}/${idText(kinds.expect(id, "number"))}`,
      next(kinds.expect(info, "table"))[0] === undefined ? undefined : (info as Record<string, unknown>),
    ),
  setGroupRank: (who: unknown, group: unknown, rank: unknown, role: unknown = "Member"): void => {
    const member = { rank: kinds.expect(rank, "number"), role: kinds.expect(role, "string") };
    memberships.put(pairKey(userOf(who), kinds.expect(group, "number")), member.rank > 0 ? member : undefined);
  },
  setPolicy: (who: unknown, fields: unknown): void => {
    for (const [name] of kinds.expect(fields, "table") as Map<string, unknown>)
      if (USUAL_POLICY[name] === undefined) error(`${name} is not a field of a policy.`, 0);
    policies.put(
      idText(userOf(who)),
      next(fields as object)[0] === undefined ? undefined : (fields as Record<string, unknown>),
    );
  },
  filterWords: (words: unknown): void =>
    filteredWords.put("words", {
      words: (kinds.expect(words, "table") as string[]).map((word) => word.lower()).filter((word) => word !== ""),
    }),
  chat: (who: unknown, text: unknown): void => {
    const player = presentPlayer(who);
    const line = {
      id: `test-${++chatLines}`,
      userId: userIdOf(player),
      text: kinds.expect(text, "string"),
      metadata: "",
    };
    const channels = tree.child(place.service("TextChatService"), "TextChannels");
    const general = channels && tree.child(channels, "RBXGeneral");
    if (general) deliver(general, player, line);
    else tree.fire(player, "Chatted", line.text);
  },
  rejoin: (who: unknown): Player => {
    const old = presentPlayer(who);
    const userId = userIdOf(old);
    host.call("rejoin", old.client as number, -userId);
    const players = place.service("Players").object;
    const hasArrived = (player?: Player): boolean =>
      player !== undefined && player !== old.object && (player.Character !== undefined || !players.CharacterAutoLoads);
    while (!hasArrived(players.GetPlayerByUserId(userId))) task.wait();
    return players.GetPlayerByUserId(userId) as Player;
  },
  calls: (method?: unknown): defined[] =>
    host
      .call("loggedCalls")
      .map((text) => json.decode(text) as { method: string })
      .filter((call) => method === undefined || call.method === method),
};
