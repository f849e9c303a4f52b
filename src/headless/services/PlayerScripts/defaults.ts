// What Roblox adds to PlayerScripts. A place's own script of the same name takes the place of each.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import "../RunService";
import { currentCamera } from "../Camera/projection";
import { BUILT_IN } from "../Player/default-scripts";
import { watchPrompts } from "../ProximityPrompt/showing";
import { controls, startControls } from "./controls";
import { startCamera } from "./following";

declare global {
  interface NodeState {
    /** What `require` has cached of a module, by realm. */
    modules?: object;
  }
}

const LOADER = 'require(script.Parent:WaitForChild("PlayerModule"))';
/** Roblox's own camera module has no public members either. */
const cameras = {};
const playerModule = { controls, cameras, GetControls: () => controls, GetCameras: () => cameras };

function addModule(name: string, value: object, parent: Node): Node {
  const added = store.create("ModuleScript", name, { Source: BUILT_IN }, parent);
  added.modules = setmetatable({}, { __index: () => ({ isLoaded: true, value }) });
  return added;
}

function watchSubject(player: Player): void {
  const adopt = (character: Model | undefined): void => {
    const humanoid = character?.FindFirstChildOfClass("Humanoid");
    if (!humanoid) return;
    const camera = currentCamera();
    camera.CameraSubject = humanoid;
    if (camera.CameraType === Enum.CameraType.Fixed) camera.CameraType = Enum.CameraType.Custom;
  };
  adopt(player.Character);
  player.CharacterAdded.Connect(adopt);
}

export function addDefaultScripts(player: Node<Player>, holder: Node): void {
  const lacks = (name: string): boolean => tree.child(holder, name) === undefined;
  if (lacks("PlayerModule")) {
    const added = addModule("PlayerModule", playerModule, holder);
    addModule("ControlModule", controls, added);
    addModule("CameraModule", cameras, added);
    if (lacks("ControlScript")) startControls();
    if (lacks("CameraScript")) startCamera();
  }
  if (lacks("PlayerScriptsLoader")) store.create("LocalScript", "PlayerScriptsLoader", { Source: LOADER }, holder);
  if (lacks("RbxCharacterSounds")) store.create("LocalScript", "RbxCharacterSounds", { Source: BUILT_IN }, holder);
  watchSubject(player.object);
  watchPrompts();
}
