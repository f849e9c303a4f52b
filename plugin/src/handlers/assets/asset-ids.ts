import type { Call, Input, Output } from "../../call";
import { type Property, propertiesOf, readProperty } from "../../place/api";
import { Namer } from "../../place/ids";
import { Listing } from "../../place/paging";
import { resolveRoot } from "../../place/resolver";
import { scanDeadline, Walk } from "../../place/walk";
import { sortedKeys } from "../../portable/json";
import { matches } from "../../portable/text";

interface Asset {
  uri: string;
  assetId?: string;
  uses: number;
  users: { instance: Instance; property: string }[];
}

const USERS_SHOWN = 5;
const byClass = new Map<string, string[]>();

const isMain = ({ listed, saved }: Property): boolean => listed && saved;

/** Of two properties that mirror each other, the one that people know comes first. */
function assetPropertiesOf(instance: Instance): string[] {
  let names = byClass.get(instance.ClassName);
  if (!names) {
    const properties = propertiesOf(instance);
    // An avatar's description holds bare ids, where other classes hold addresses.
    const kinds = ["ContentId", "Content", "Font", ...(matches(instance.ClassName, "Description$") ? ["int64"] : [])];
    const rank = (name: string): number => {
      const property = properties.get(name) as Property;
      return kinds.includes(property.kind) ? (isMain(property) ? 0 : 2) + (property.kind === "Content" ? 1 : 0) : -1;
    };
    names = sortedKeys(properties).filter((name) => rank(name) >= 0);
    names.sort((a, b) => (rank(a) === rank(b) ? a < b : rank(a) < rank(b)));
    byClass.set(instance.ClassName, names);
  }
  return names;
}

function uriOf(value: unknown): string {
  if (typeIs(value, "number")) return value > 0 ? "rbxassetid://%d".format(value) : "";
  // Every label has one of the engine's own fonts, which are no one's asset.
  if (typeIs(value, "Font")) return matches(value.Family, "^rbxasset://") ? "" : value.Family;
  return (typeIs(value, "string") ? value : (value as Content | undefined)?.Uri) ?? "";
}

function idIn(uri: string): string | undefined {
  const lower = uri.lower();
  return (lower.match("^%s*rbxassetid://(%d+)")[0] ?? lower.match("[?&]id=(%d+)")[0]) as string | undefined;
}

export function getAssetIds({ root, limit, cursor }: Input<"get_asset_ids">, call: Call): Output<"get_asset_ids"> {
  const [listing, start] = Listing.resume(new Listing<string>({ assetsUnder: root ?? "" }), cursor);
  const walk = new Walk(resolveRoot(root));
  const deadline = scanDeadline(call.secondsLeft());
  const byKey = new Map<string, Asset>();

  let instance = walk.step();
  for (; instance && os.clock() < deadline; instance = walk.step()) {
    let counted: Set<Asset> | undefined;
    for (const property of assetPropertiesOf(instance)) {
      const [ok, value] = pcall(readProperty, instance, property);
      const uri = ok ? uriOf(value) : "";
      if (uri === "") continue;
      const assetId = idIn(uri);
      let asset = byKey.get(assetId ?? uri);
      if (!asset) {
        asset = { uri, assetId, uses: 0, users: [] };
        byKey.set(assetId ?? uri, asset);
        listing.add(assetId ?? uri);
      }
      counted ??= new Set();
      // An old and a new property that mirror each other are one use.
      if (counted.has(asset) && (typeIs(value, "Content") || !isMain(propertiesOf(instance).get(property) as Property)))
        continue;
      counted.add(asset);
      if (asset.uses++ < USERS_SHOWN) asset.users.push({ instance, property });
    }
  }

  const namer = new Namer();
  const page: Asset[] = [];
  let position = start;
  for (; position < listing.items.size(); position++) {
    const asset = byKey.get(listing.items[position]);
    if (asset && page.size() === limit) break;
    if (asset) page.push(asset);
  }
  const assets = page.map(({ uri, assetId, uses, users }) => {
    return {
      uri,
      assetId,
      uses,
      usedBy: users.map((user) => ({ path: namer.path(user.instance), property: user.property })),
    };
  });
  const more = position < listing.items.size();
  const note = instance
    ? "Time ran out, so this covers only part of the place. Scan a smaller root."
    : more
      ? "There are more."
      : undefined;
  return { assets, total: byKey.size(), cursor: more ? listing.cursorAt(position) : undefined, note };
}
