import { pace } from "../pace";
import { childrenOf } from "../portable/sibling-order";
import { isCreatable, isService } from "./api";

/** The services that are listed even when they are empty, in the Explorer's order. */
const GAME_SERVICES = [
  "Workspace",
  "Players",
  "Lighting",
  "MaterialService",
  "ReplicatedFirst",
  "ReplicatedStorage",
  "ServerScriptService",
  "ServerStorage",
  "StarterGui",
  "StarterPack",
  "StarterPlayer",
  "Teams",
  "SoundService",
  "Chat",
  "TextChatService",
  "LocalizationService",
  "TestService",
];

/** These hold Studio's own interface and figures, and are not saved with a place. */
const STUDIO_SERVICES = new Set([
  "CoreGui",
  "CorePackages",
  "PluginGuiService",
  "PluginDebugService",
  "RobloxPluginGuiService",
  "Stats",
]);

export function isInStudioService(instance: Instance): boolean {
  let top = instance;
  while (top.Parent && top.Parent !== game) top = top.Parent;
  return STUDIO_SERVICES.has(top.ClassName);
}

/** Any other service can hold scripts too, and that is where a backdoor likes to hide. */
function holdsGameContent(child: Instance): boolean {
  if (!isService(child)) return child.Archivable && isCreatable(child);
  if (STUDIO_SERVICES.has(child.ClassName)) return false;
  const [isOpen, held] = pcall(() => child.GetChildren().some((each) => each.Archivable && isCreatable(each)));
  return isOpen && held;
}

export function gameChildrenOf(parent: Instance): Instance[] {
  if (parent !== game) return parent.GetChildren();
  const children = childrenOf(game);
  const byClass = new Map(children.map((child) => [child.ClassName, child]));
  const services = GAME_SERVICES.mapFiltered((name) => byClass.get(name));
  return [...services, ...children.filter((child) => !services.includes(child) && holdsGameContent(child))];
}

/** Goes through `root` and all under it, parents first, pausing for Studio as it goes. */
export class Walk {
  private readonly lists: Instance[][];
  /** For each level, how many of its list have been handed out. */
  private readonly taken = [0];
  private current?: Instance;

  constructor(root: Instance) {
    this.lists = [[root]];
  }

  step(): Instance | undefined {
    pace();
    const { lists, taken } = this;
    const children = this.current && gameChildrenOf(this.current);
    if (children && children.size() > 0) {
      lists.push(children);
      taken.push(0);
    }
    let level = lists.size() - 1;
    while (level >= 0 && taken[level] >= lists[level].size()) {
      lists.pop();
      taken.pop();
      level--;
    }
    this.current = level < 0 ? undefined : lists[level][taken[level]++];
    return this.current;
  }
}

export function forEachUnder(root: Instance, visit: (instance: Instance) => void): void {
  const walk = new Walk(root);
  for (let instance = walk.step(); instance; instance = walk.step()) visit(instance);
}

/** When a scan should stop and hand back what it has, so that its answer still arrives in time. */
export function scanDeadline(secondsLeft: number): number {
  return os.clock() + secondsLeft * 0.7;
}
