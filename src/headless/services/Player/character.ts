// A character with no physics: it stays where it is put.

import * as kinds from "../../luau/datatypes/kinds";
import * as place from "../../luau/model/place";
import * as rows from "../../luau/model/rows";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";

const HIP_TO_GROUND = 3;
const BODY: [name: string, size: Vector3, offset: Vector3][] = [
  ["HumanoidRootPart", new Vector3(2, 2, 1), Vector3.zero],
  ["Head", new Vector3(2, 1, 1), new Vector3(0, 1.5, 0)],
  ["Torso", new Vector3(2, 2, 1), Vector3.zero],
  ["Left Arm", new Vector3(1, 2, 1), new Vector3(-1.5, 0, 0)],
  ["Right Arm", new Vector3(1, 2, 1), new Vector3(1.5, 0, 0)],
  ["Left Leg", new Vector3(1, 2, 1), new Vector3(-0.5, -2, 0)],
  ["Right Leg", new Vector3(1, 2, 1), new Vector3(0.5, -2, 0)],
];

declare global {
  interface NodeState {
    hasSpawned?: boolean;
  }
}

export function copyChildren(from: Node, to: Node, skip?: (child: Node) => boolean): void {
  for (const child of tree.children(from)) {
    const copy = skip?.(child) ? undefined : rows.clone(child);
    if (copy) tree.move(copy, to);
  }
}

function spawnPoint(player: Node<Player>): CFrame {
  const pad =
    store.get(player, "RespawnLocation") ??
    place.service("Workspace").object.FindFirstChildWhichIsA("SpawnLocation", true);
  const ground = pad ? pad.Position.add(new Vector3(0, pad.Size.Y / 2, 0)) : Vector3.zero;
  return new CFrame(ground.add(new Vector3(0, HIP_TO_GROUND, 0)));
}

function defaultBody(): Node<Model> {
  const character = tree.create("Model");
  for (const [name, size, offset] of BODY)
    store.create("Part", name, { Size: size, CFrame: new CFrame(offset) }, character);
  store.set(character, "PrimaryPart", character.first?.object as BasePart);
  const speed = store.get(place.service("StarterPlayer"), "CharacterWalkSpeed");
  store.create("Animator", undefined, undefined, store.create("Humanoid", undefined, { WalkSpeed: speed }, character));
  return character;
}

function buildCharacter(player: Node<Player>): Node<Model> {
  const starter = place.service("StarterPlayer");
  const custom = tree.child(starter, "StarterCharacter") as Node<Model> | undefined;
  const character = (custom && rows.clone(custom)) ?? defaultBody();
  character.name = player.name;
  store.set(character, "Archivable", false);
  character.object.PivotTo(spawnPoint(player));
  copyChildren(place.ensureChild(starter, "StarterCharacterScripts"), character);
  return character;
}

export function removeCharacter(player: Node<Player>): void {
  const character = store.getNode(player, "Character");
  if (!character) return;
  store.set(player, "Character", undefined);
  tree.move(character, undefined);
}

const survivesRespawn = (child: Node): boolean =>
  tree.isA(child, "LayerCollector") && !store.get(child, "ResetOnSpawn");

function refillGui(player: Node<Player>): void {
  const gui = place.ensureChild(player, "PlayerGui");
  for (const child of tree.children(gui)) if (!survivesRespawn(child)) tree.destroy(child);
  copyChildren(place.service("StarterGui"), gui, player.hasSpawned ? survivesRespawn : undefined);
  player.hasSpawned = true;
}

export function loadCharacter(player: Node<Player>): void {
  if (session.role !== "server") error("LoadCharacter can only be called by the backend server", 0);
  removeCharacter(player);
  const backpack = place.ensureChild(player, "Backpack");
  backpack.object.ClearAllChildren();
  copyChildren(place.service("StarterPack"), backpack);
  const character = buildCharacter(player);
  tree.move(character, place.service("Workspace"));
  store.set(player, "Character", character.object);
  refillGui(player);
  const humanoid = tree.childOfClass(character, "Humanoid");
  if (!humanoid) return;
  scheduler.spawn(scheduler.ENGINE, () => {
    const players = place.service("Players");
    humanoid.object.Died.Wait();
    task.wait(store.get(players, "RespawnTime"));
    const isStillDead = player.client !== undefined && store.getNode(player, "Character") === character;
    if (isStillDead && store.get(players, "CharacterAutoLoads")) loadCharacter(player);
  });
}

const IN_CHARACTER = new Set(["Animate", "Health", "Body Colors", "UpperTorso", "LowerTorso"]);
for (const limb of ["UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot"])
  IN_CHARACTER.add(`Left${limb}`).add(`Right${limb}`);
const IN_BODY = new Set(["HumanoidDescription", "Neck", "RootJoint", "RootAttachment", "face", "Running"]);
const IN_PLAYER_SCRIPTS = new Set(["PlayerModule", "PlayerScriptsLoader", "RbxCharacterSounds"]);

function isCharacter(model: Node | undefined): boolean {
  return (
    model !== undefined &&
    tree.isA(model, "Model") &&
    place.service("Players").object.GetPlayerFromCharacter(model.object) !== undefined
  );
}

tree.lackingChildChecks.push((node, name) => {
  const isLacking =
    (IN_PLAYER_SCRIPTS.has(name) && node.class.isA.PlayerScripts) ||
    (IN_CHARACTER.has(name) && isCharacter(node)) ||
    (IN_BODY.has(name) && isCharacter(node.parent));
  if (isLacking) kinds.needsStudio(`Roblox's own ${name}`);
});
