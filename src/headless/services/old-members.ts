// Deprecated members that no class defines itself. luau/model/classes.luau looks here for them.

import * as place from "../luau/model/place";
import * as store from "../luau/model/store";
import * as tree from "../luau/model/tree";
import { bounds, getPivot } from "./PVInstance";
import { brickColorOf, view } from "./property-specs";

/** By `Class.Member`: today's name for the same thing. */
export const RENAMED: Record<string, string> = {
  "Instance.children": "GetChildren",
  "ServiceProvider.service": "GetService",
  "DataModel.VIPServerId": "PrivateServerId",
  "DataModel.VIPServerOwnerId": "PrivateServerOwnerId",
  "Players.players": "GetPlayers",
  "Players.playerFromCharacter": "GetPlayerFromCharacter",
  "Model.move": "MoveTo",
  "Model.GetModelSize": "GetExtentsSize",
  "BasePart.GetRenderCFrame": "GetPivot",
  "BasePart.StoppedTouching": "TouchEnded",
  "Sound.Pitch": "PlaybackSpeed",
  "Sound.MinDistance": "RollOffMinDistance",
  "Attachment.Rotation": "Orientation",
  "Attachment.WorldRotation": "WorldOrientation",
  "AudioPlayer.AssetId": "Asset",
  "GuiBase2d.Localize": "AutoLocalize",
  "TextLabel.TextWrap": "TextWrapped",
  "TextButton.TextWrap": "TextWrapped",
  "TextBox.TextWrap": "TextWrapped",
  "LocalizationTable.DevelopmentLanguage": "SourceLocaleId",
};

const FONT_SIZE: PropertySpec<unknown, Enum.FontSize> = {
  from: ["TextSize"],
  get: (node) => {
    const distance = (item: Enum.FontSize): number =>
      math.abs((tonumber(item.Name.sub(5)) as number) - store.get(node, "TextSize"));
    return Enum.FontSize.GetEnumItems().reduce((best, item) => (distance(item) < distance(best) ? item : best));
  },
  set: (node, item) => store.set(node, "TextSize", tonumber(item.Name.sub(5))),
};

const axis = (name: "Axis" | "SecondaryAxis") => ({
  get: (node: Node<Attachment>): Vector3 => node.object[name],
  set: (node: Node<Attachment>, value: Vector3): void => {
    node.object[name] = value;
  },
});

export const OLD_MEMBERS: { [Name in ClassName]?: ClassMembers[Name] } = {
  DataModel: { lighting: { get: () => place.service("Lighting").object } },
  Workspace: { FilteringEnabled: { get: () => true, set: () => {} } },
  Players: { NumPlayers: { get: (service) => tree.objects(tree.children(service), "Player").size() } },
  Model: { GetModelCFrame: (model) => bounds(model, getPivot(model).Rotation)[0] },
  Attachment: {
    GetAxis: axis("Axis").get,
    SetAxis: axis("Axis").set,
    GetSecondaryAxis: axis("SecondaryAxis").get,
    SetSecondaryAxis: axis("SecondaryAxis").set,
  },
  TextLabel: { FontSize: FONT_SIZE },
  TextButton: { FontSize: FONT_SIZE },
  TextBox: { FontSize: FONT_SIZE },
  SelectionBox: { SurfaceColor: brickColorOf("SurfaceColor3") },
  SelectionSphere: { SurfaceColor: brickColorOf("SurfaceColor3") },
  ParticleEmitter: {
    VelocitySpread: view(
      "SpreadAngle",
      (angles: Vector2) => angles.X,
      (angle) => new Vector2(angle, angle),
    ),
  },
  // Roblox documents that these have no effect any more.
  Decal: { Shiny: { initial: 20 }, Specular: { initial: 0 } },
  Team: { Score: { initial: 0 }, AutoColorCharacters: { initial: true } },
};
