// https://create.roblox.com/docs/reference/engine/classes/Player

import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { setTeam, teamOf } from "../Team/membership";
import { WEB_PLAYER_MEMBERS } from "../web/player-members";
import { loadCharacter } from "./character";

declare global {
  interface NodeState {
    mouse?: Node<PlayerMouse>;
  }
}

const WORN: ClassName[] = ["Accoutrement", "CharacterAppearance"];
const characterOf = (player: Node<Player>): Model | undefined => store.get(player, "Character");
const reload = (player: Node<Player>): void => loadCharacter(player);
const isFriend = (): boolean => false;
const noFriends = (): defined[] => [];

function kick(player: Node<Player>): void {
  if (session.role === "client" && player.object !== place.service("Players").object.LocalPlayer)
    error("Cannot kick a non-local Player from a LocalScript", 0);
  player.exitReason = Enum.PlayerExitReason.CreatorKick;
  host.call("removeClient", player.client ?? session.id);
}

define("Player", {
  modelled: {
    UserId: { initial: 0 },
    DisplayName: { initial: "" },
    AccountAge: { initial: 0 },
    CanLoadCharacterAppearance: { initial: true },
    GameplayPaused: { initial: false },
    CameraMode: { initial: Enum.CameraMode.Classic },
    DevCameraOcclusionMode: { initial: Enum.DevCameraOcclusionMode.Zoom },
    DevComputerCameraMode: { initial: Enum.DevComputerCameraMovementMode.UserChoice },
    DevComputerMovementMode: { initial: Enum.DevComputerMovementMode.UserChoice },
    DevTouchCameraMode: { initial: Enum.DevTouchCameraMovementMode.UserChoice },
    DevTouchMovementMode: { initial: Enum.DevTouchMovementMode.UserChoice },
    DevEnableMouseLock: { initial: true },
    Team: { from: ["TeamColor", "Neutral"], get: teamOf, set: setTeam },
    CharacterAdded: FIRED,
    CharacterRemoving: FIRED,
    CharacterAppearanceLoaded: FIRED,
    LoadCharacter: reload,
    LoadCharacterAsync: reload,
    Kick: kick,
    SetAccountAge: (player, days) => store.set(player, "AccountAge", days),
    HasAppearanceLoaded: (player) => characterOf(player) !== undefined,
    ClearCharacterAppearance: (player) => {
      for (const child of characterOf(player)?.GetChildren() ?? [])
        if (WORN.some((className) => child.IsA(className as "Instance"))) child.Destroy();
    },
    DistanceFromCharacter: (player, point) => {
      const head = characterOf(player)?.FindFirstChild("Head");
      return head?.IsA("BasePart") ? head.Position.sub(point).Magnitude : 0;
    },
    Move: (player, direction, isRelative) =>
      characterOf(player)?.FindFirstChildOfClass("Humanoid")?.Move(direction, isRelative),
    GetMouse: (player) => {
      if (session.role !== "client") return undefined;
      player.mouse ??= tree.create("PlayerMouse", "Instance");
      return player.mouse.object;
    },
  },
  approximated: {
    ...WEB_PLAYER_MEMBERS,
    LoadCharacterWithHumanoidDescription: loadCharacter,
    LoadCharacterWithHumanoidDescriptionAsync: loadCharacter,
    MembershipType: { initial: Enum.MembershipType.None },
    HasRobloxSubscription: { initial: false },
    HasVerifiedBadge: { initial: false },
    LocaleId: { initial: "en-us" },
    PartyId: { initial: "" },
    FollowUserId: { initial: 0 },
    Idled: FIRED,
    IsVerified: () => false,
    IsFriendsWith: isFriend,
    IsFriendsWithAsync: isFriend,
    IsBestFriendsWith: isFriend,
    GetFriendsOnline: noFriends,
    GetFriendsOnlineAsync: noFriends,
    GetJoinData: () => ({}),
    GetNetworkPing: () => 0,
    // Clients hold the whole place, so the region has always arrived.
    RequestStreamAroundAsync: () => {
      task.wait();
    },
  },
});
