import { pathOf } from "../place/ids";
import { type Change, readSlot, sameValue } from "./changes";
import { outsiderListeners } from "./outsiders";
import type { StepWatch } from "./step-watch";

const MOST_NAMED = 5;

/** What a caller's code did that Studio's history may have missed. Undo checks its work against this. */
export class Unrecorded {
  private readonly noted = new Map<Instance, Map<string, Change>>();
  /** Changes whose earlier value is unknown. */
  private readonly unknown: Change[] = [];
  private added: Instance[] = [];
  private removed: Instance[] = [];

  private readonly note = (change: Change): void => {
    const own = this.noted.get(change.instance) ?? new Map<string, Change>();
    const key = change.kind + change.name;
    if (!own.has(key)) this.noted.set(change.instance, own.set(key, table.clone(change)));
  };

  constructor() {
    outsiderListeners.add(this.note);
  }

  /** Call once the code has ended. Returns the moves that we can take back ourselves. */
  finish({ added, removed }: StepWatch): Change[] {
    outsiderListeners.delete(this.note);
    this.added = [...added].filter((each) => !removed.has(each) && each.IsDescendantOf(game));
    this.removed = [...removed].filter((each) => !each.Parent);
    const moves: Change[] = [];
    for (const [, own] of this.noted) {
      for (const [key, change] of own) {
        const [isReadable, after] = pcall(readSlot, change);
        // Script text has a record of its own.
        if (isReadable && key !== "propertySource")
          (key === "propertyParent" ? moves : this.unknown).push({ ...change, after });
      }
    }
    return moves;
  }

  isEmpty(): boolean {
    return this.unknown.isEmpty() && this.removed.isEmpty();
  }

  /** The tops of what going back to `side` takes out of the place. */
  leavingAt(side: "before" | "after"): Instance[] {
    if (side === "after") return this.removed;
    const added = new Set(this.added);
    return this.added.filter((each) => !added.has(each.Parent as Instance));
  }

  /** Names what an undo has left as it was. */
  missedByUndo(hasDestroyed: boolean): string | undefined {
    const missed = [
      ...this.removed.filter((each) => !each.Parent && !hasDestroyed).map(({ Name }) => `the removal of "${Name}"`),
      ...this.added.filter((each) => each.IsDescendantOf(game)).map((each) => `the addition of ${pathOf(each)}`),
      ...this.unknown
        .filter((change) => change.instance.IsDescendantOf(game) && sameValue(readSlot(change), change.after))
        .map(({ name, instance }) => `${name} of ${pathOf(instance)}`),
    ];
    if (missed.isEmpty()) return undefined;
    const more = missed.size() > MOST_NAMED ? ` and ${missed.size() - MOST_NAMED} more` : "";
    const named = missed.sort().filter((_, index) => index < MOST_NAMED);
    return `Studio's history missed part of that step, which is not undone: ${named.join(", ")}${more}.`;
  }
}
