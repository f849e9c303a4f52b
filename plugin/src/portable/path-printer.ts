import { childrenInPathOrder } from "./sibling-order";
import { escapeBytes, matches } from "./text";

const KEYWORDS = new Set(
  "and break do else elseif end false for function if in local nil not or repeat return then true until while".split(
    " ",
  ),
);

function segment(name: string): string {
  if (matches(name, "^[A-Za-z_][A-Za-z0-9_]*$") && !KEYWORDS.has(name)) return `.${name}`;
  const [quoted] = name.gsub('["\\]', "\\%0")[0].gsub("%c", (byte) => "\\x%02X".format(byte.byte()[0]));
  return `["${escapeBytes(quoted)}"]`;
}

/** Prints paths. It remembers the siblings it has counted, so make a new one after the place changes. */
export class PathPrinter {
  /** By parent: the rank of each child that shares its name with another. */
  private readonly ranks = new Map<Instance, Map<Instance, number>>();
  private readonly paths = new Map<Instance, string>([[game, "game"]]);

  /** `pace` is called along the way, and may yield. */
  constructor(private readonly pace?: () => void) {}

  /** Undefined for an instance outside the place. */
  pathOf(instance: Instance): string | undefined {
    const chain: Instance[] = [];
    let known: Instance | undefined = instance;
    while (known && !this.paths.has(known)) {
      chain.push(known);
      known = known.Parent;
    }
    if (!known) return undefined;
    let path = this.paths.get(known) as string;
    for (let child = chain.pop(); child; child = chain.pop()) {
      const rank = this.ranksUnder(known).get(child);
      path += segment(child.Name) + (rank === undefined ? "" : `[${rank}]`);
      this.paths.set(child, path);
      known = child;
    }
    return path;
  }

  private ranksUnder(parent: Instance): Map<Instance, number> {
    const counted = this.ranks.get(parent);
    if (counted) return counted;
    const ranks = new Map<Instance, number>();
    const latest = new Map<string, Instance>();
    for (const child of childrenInPathOrder(parent)) {
      const name = child.Name;
      const earlier = latest.get(name);
      if (earlier) {
        const rank = ranks.get(earlier) ?? 1;
        ranks.set(earlier, rank);
        ranks.set(child, rank + 1);
      }
      latest.set(name, child);
      this.pace?.();
    }
    this.ranks.set(parent, ranks);
    return ranks;
  }
}
