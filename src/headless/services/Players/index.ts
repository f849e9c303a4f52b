// https://create.roblox.com/docs/reference/engine/classes/Players

import * as kinds from "../../luau/datatypes/kinds";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { applyDescription, defaultDescription } from "../HumanoidDescription/applying";
import { addAnimate } from "../Player/default-scripts";
import { buildRig } from "../Player/rig";
import { WEB_PLAYERS_MEMBERS } from "../web/player-members";
import { findPlayer, playerOfCharacter } from "./joining";

const allPlayers = (service: Node): Player[] => tree.objects(tree.children(service), "Player");
const withId = (id: number): Node<Player> | undefined => findPlayer((player) => store.get(player, "UserId") === id);

function modelFrom(_: unknown, description: Node<HumanoidDescription>, rigType: Enum.HumanoidRigType): Model {
  const model = buildRig(rigType);
  applyDescription(tree.childOfClass(model, "Humanoid") as Node<Humanoid>, description);
  addAnimate(model);
  return model.object;
}

// Every user and outfit looks like the grey default.
const modelOfUser = (): Model => modelFrom(undefined, defaultDescription(), Enum.HumanoidRigType.R15);
const description = (): HumanoidDescription => defaultDescription().object;

function thumbnail(
  _: unknown,
  id: number,
  kind: Enum.ThumbnailType,
  size: Enum.ThumbnailSize,
): LuaTuple<[string, boolean]> {
  const [pixels] = size.Name.match("%d+");
  const name =
    kind === Enum.ThumbnailType.AvatarThumbnail
      ? "Avatar"
      : kind === Enum.ThumbnailType.HeadShot
        ? "AvatarHeadShot"
        : kind.Name;
  return $tuple(`rbxthumb://type=${name}&id=${id}&w=${pixels}&h=${pixels}`, true);
}

function idOfName(_: unknown, name: string): number {
  const present = findPlayer((player) => player.name.lower() === name.lower());
  const [[test], [user]] = [name.match("^Player(%d+)$"), name.match("^User(%d+)$")];
  const id = present?.object.UserId ?? (test === undefined ? tonumber(user) : -(tonumber(test) as number));
  return id ?? kinds.needsStudio("Looking up a Roblox user by name");
}

define("Players", {
  modelled: {
    LocalPlayer: { initial: store.NONE },
    BubbleChat: { initial: false },
    ClassicChat: { initial: true },
    PlayerAdded: FIRED,
    PlayerRemoving: FIRED,
    GetPlayers: allPlayers,
    GetPlayerByUserId: (_, id) => withId(id)?.object,
    GetPlayerFromCharacter: (_, model?: Node) => playerOfCharacter(model)?.object,
  },
  approximated: {
    ...WEB_PLAYERS_MEMBERS,
    PlayerMembershipChanged: FIRED,
    UserSubscriptionStatusChanged: FIRED,
    CreateHumanoidModelFromDescription: modelFrom,
    CreateHumanoidModelFromDescriptionAsync: modelFrom,
    CreateHumanoidModelFromUserId: modelOfUser,
    CreateHumanoidModelFromUserIdAsync: modelOfUser,
    GetHumanoidDescriptionFromUserId: description,
    GetHumanoidDescriptionFromUserIdAsync: description,
    GetHumanoidDescriptionFromOutfitId: description,
    GetHumanoidDescriptionFromOutfitIdAsync: description,
    GetCharacterAppearanceAsync: () =>
      store.create("BodyColors", "Body Colors", undefined, tree.create("Model")).parent?.object,
    GetUserThumbnailAsync: thumbnail,
    GetNameFromUserIdAsync: (_, id) => withId(id)?.name ?? (id < 0 ? `Player${-id}` : `User${id}`),
    GetUserIdFromNameAsync: idOfName,
  },
});
