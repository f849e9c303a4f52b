import { fail } from "../portable/failure";
import { display } from "../portable/json";
import { loadId } from "../settings";
import { Walk } from "./walk";

/** Reading the clock costs about as much as looking at an instance. */
const LOOKS_PER_CLOCK_READING = 32;
const MOST_LISTINGS = 32;
const LISTING_SECONDS = 30 * 60;

/**
 * What a paged read has found so far, in order. A cursor is a position in this list and not in the place, so edits
 * between pages move nothing, and a repeated cursor gives its page again.
 */
export class Listing<Item extends defined> {
  readonly items: Item[] = [];
  private readonly listed = new Set<Item>();
  private readonly id = `${loadId.sub(1, 4)}${++listingsMade}`;
  private readonly query: string;
  private usedAt = os.clock();

  /** `query` holds the arguments that decide what is listed. */
  constructor(query: object) {
    this.query = display(query);
  }

  has(item: Item): boolean {
    return this.listed.has(item);
  }

  add(item: Item): void {
    if (this.has(item)) return;
    this.listed.add(item);
    this.items.push(item);
  }

  cursorAt(position: number): string {
    this.usedAt = os.clock();
    const others = kept.filter((each) => each !== this && this.usedAt - each.usedAt < LISTING_SECONDS);
    kept = [...others.filter((_, index) => index > others.size() - MOST_LISTINGS), this];
    return `${this.id}-${position}`;
  }

  /** The listing that a cursor came from and the position in it, or `fresh` from its start. */
  static resume<Kind extends Listing<defined>>(fresh: Kind, cursor: string | undefined): [Kind, number] {
    if (cursor === undefined) return [fresh, 0];
    const [id, position] = cursor.match("^(%w+)%-(%d+)$");
    if (id === undefined) fail("invalid_argument", "The cursor is not one of ours.", "Pass it unchanged.");
    const listing = kept.find((each) => each.id === id);
    if (!listing || (tonumber(position) as number) > listing.items.size()) {
      const message = "The cursor is stale: it is from another window, from before a reload, or too old.";
      return fail("conflict", message, "Start again without a cursor.");
    }
    if (listing.query !== fresh.query) {
      fail("invalid_argument", "The cursor is from another search.", "Pass it with the same filters and root.");
    }
    return [listing as Kind, tonumber(position) as number];
  }
}

let listingsMade = 0;
let kept: Listing<defined>[] = [];

/** A listing of the instances under a root that pass a test. It walks only as far as its pages need. */
export class Search extends Listing<Instance> {
  private walk?: Walk;
  private foundInThisWalk = false;
  private isWalkInterrupted = false;
  private walks = 0;

  /** Call when a caller comes back for a page, since it may have moved a match to where the walk has been. */
  noteInterruption(): void {
    this.isWalkInterrupted = true;
  }

  /**
   * Hands `visit` each match from `start` on, until it returns false or the deadline passes. Returns the position to
   * go on from, or nothing at the end.
   */
  scan(
    root: Instance,
    start: number,
    deadline: number,
    isMatch: (instance: Instance) => boolean,
    visit: (instance: Instance, position: number) => boolean,
  ): number | undefined {
    const isWanted = (each: Instance): boolean => isMatch(each) && (each === root || each.IsDescendantOf(root));
    let position = start;
    let looks = 0;
    for (;;) {
      const listed: Instance | undefined = this.items[position];
      if (listed) {
        if (isWanted(listed) && !visit(listed, position)) return position;
        position++;
      } else if (++looks % LOOKS_PER_CLOCK_READING === 0 && os.clock() > deadline) return position;
      else if (!this.advance(root, isWanted)) return undefined;
    }
  }

  /** Looks at one more instance. Returns false when there are no more. */
  private advance(root: Instance, isWanted: (instance: Instance) => boolean): boolean {
    this.walk ??= new Walk(root);
    const instance = this.walk.step();
    if (instance && isWanted(instance) && !this.has(instance)) {
      this.add(instance);
      this.foundInThisWalk = true;
    }
    if (instance) return true;
    if (!this.isWalkInterrupted || (this.walks > 0 && !this.foundInThisWalk)) return false;
    this.walks++;
    this.walk = undefined;
    this.foundInThisWalk = false;
    this.isWalkInterrupted = false;
    return true;
  }
}
