// https://create.roblox.com/docs/reference/engine/classes/StarterGui
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { define } from "../define";

const Core = Enum.CoreGuiType;
const hidden = new Set<Enum.CoreGuiType>();
const settings = new Map<string, unknown>([
  ["PointsNotificationsActive", true],
  ["BadgesNotificationsActive", true],
  ["AvatarContextMenuEnabled", false],
  ["ChatActive", true],
  ["ChatBarDisabled", false],
  ["ChatWindowSize", new UDim2(0.3, 0, 0.25, 0)],
  ["ChatWindowPosition", new UDim2()],
  ["DevConsoleVisible", false],
  ["TopbarEnabled", true],
]);
/** What SetCore takes but GetCore does not give back. */
const COMMANDS = `ResetButtonCallback ChatMakeSystemMessage SendNotification PromptSendFriendRequest PromptUnfriend
  PromptBlockPlayer PromptUnblockPlayer AvatarContextMenuTarget AddAvatarContextMenuOption RemoveAvatarContextMenuOption
  AvatarContextMenuTheme CoreGuiChatConnections VRLaserPointerMode VREnableControllerModels`;
const isCommand = (name: string): boolean => COMMANDS.gsub("%s+", " ")[0].split(" ").includes(name);

function expectClient(method: string): void {
  if (session.role === "server") error(`StarterGui:${method} must be called from a local script.`, 0);
}

function getCore(_: unknown, name: string): unknown {
  expectClient("GetCore");
  if (name === "GetBlockedUserIds") return [];
  if (name.find("^Player%a+edEvent$")[0] !== undefined && !settings.has(name))
    settings.set(name, tree.create("BindableEvent").object);
  return settings.has(name)
    ? settings.get(name)
    : error(`GetCore: ${name} has not been registered by the CoreScripts`, 0);
}

function setCore(_: unknown, name: string, value: unknown): void {
  expectClient("SetCore");
  if (isCommand(name)) return;
  if (!settings.has(name)) error(`SetCore: ${name} has not been registered by the CoreScripts`, 0);
  if (typeOf(value) === typeOf(settings.get(name))) settings.set(name, value);
}

export const isCoreShown = (kind: Enum.CoreGuiType): boolean =>
  kind === Core.All ? hidden.isEmpty() : !hidden.has(kind);

define("StarterGui", {
  modelled: { GetCoreGuiEnabled: (_, kind) => isCoreShown(kind) },
  approximated: {
    GetCore: getCore,
    SetCore: setCore,
    SetCoreGuiEnabled: (_, kind, isShown) => {
      for (const each of kind === Core.All ? Core.GetEnumItems() : [kind]) {
        if (isShown || each === Core.All) hidden.delete(each);
        else hidden.add(each);
      }
    },
  },
});
