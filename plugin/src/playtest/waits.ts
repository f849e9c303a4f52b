import type { RawLine } from "../console/capture";
import { instancesNamed } from "../place/full-names";

export interface Wait {
  text: string;
  /** The frames that Roblox printed under its warning. */
  stack: string[];
}

const FOR_EVER_SECONDS = 1e9;
const waiting = new Set<Wait>();

/** Waits beside the script, so that a child that comes and goes again still counts as having come. */
function follow(wait: Wait, parentName: string, childName: string): void {
  const parents = parentName === game.Name ? [game] : instancesNamed(parentName);
  const lacking = parents.filter((parent) => !parent.FindFirstChild(childName));
  // A parent outside the place cannot be watched, and Roblox has just said that the wait goes on.
  if (lacking.isEmpty() && !parents.isEmpty()) waiting.delete(wait);
  for (const parent of lacking) {
    task.spawn(() => {
      parent.WaitForChild(childName, FOR_EVER_SECONDS);
      waiting.delete(wait);
    });
  }
}

/** Returns a function to be given each line of this DataModel's Output. */
export function watchWaits(): (line: RawLine) => void {
  let latest: Wait | undefined;
  return ({ level, text }) => {
    if (latest && level === "info" && text !== "Stack End") {
      if (text !== "Stack Begin") latest.stack.push(text);
      return;
    }
    latest = undefined;
    if (level !== "warning") return;
    const [parentName, childName] = text.match(`^Infinite yield possible on '(.*):WaitForChild%("(.*)"%)'$`);
    if (!typeIs(parentName, "string") || !typeIs(childName, "string")) return;
    latest = { text, stack: [] };
    waiting.add(latest);
    task.spawn(follow, latest, parentName, childName);
  };
}

/** The waits that Roblox warned about and that still go on. A script that has left the place waits no more. */
export function openWaits(): Wait[] {
  return [...waiting].filter(({ stack }) => {
    const [owner] = (stack[stack.size() - 1] ?? "").match("^Script '(.*)', Line %d+");
    return !typeIs(owner, "string") || !instancesNamed(owner).isEmpty();
  });
}
