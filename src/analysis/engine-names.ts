import { type ApiMember, ancestry, classNames, findClass, membersOf } from "../reflection/api.ts";
import { LIBRARIES } from "../reflection/libraries.ts";

export const CLASSES: ReadonlySet<string> = new Set(classNames());

const families = new Map<string, Map<string, ApiMember[]>>();

/** What something of this class or of any subclass may have. */
export function familyMembers(className: string): Map<string, ApiMember[]> {
  return families.getOrInsertComputed(className, () => {
    const subclasses = [...CLASSES].filter((each) => each !== className && ancestry(each).includes(className));
    const own = subclasses.flatMap((each) => [...membersOf(each).values()].filter(({ owner }) => owner === each));
    return Map.groupBy([...membersOf(className).values(), ...own], ({ name }) => name);
  });
}

let everyMember: Set<string> | undefined;

/** The name of each member of each class and datatype, and of what the engine's PlayerModule returns. */
export function engineMembers(): Set<string> {
  everyMember ??= new Set([
    ...["GetControls", "GetMoveVector", "Enable", "Disable"],
    ...familyMembers("Object").keys(),
    ...[...LIBRARIES.values()].flatMap(({ members }) => Object.keys(members)),
  ]);
  return everyMember;
}

export function isService(name: string): boolean {
  return findClass(name)?.service === true;
}

/** Old spellings that still work and that Roblox's reference leaves out, with the new ones. */
export const OLD_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Game: "game",
    Workspace: "workspace",
    Wait: "task.wait",
    Delay: "task.delay",
    Spawn: "task.spawn",
    Version: "version",
    Stats: "stats",
    ElapsedTime: "os.clock",
    "BrickColor.New": "BrickColor.new",
    "BrickColor.Random": "BrickColor.random",
    "Vector3.fromNormalId": "Vector3.FromNormalId",
    "Vector3.fromAxis": "Vector3.FromAxis",
    "CFrame.p": "Position",
    "Player.character": "Character",
  }),
);

/** The reference leaves these out, since only plugins and test runners have them. */
export const UNLISTED = new Set(["debug.loadmodule", "debug.dumpheap", "debug.dumprefs"]);

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
