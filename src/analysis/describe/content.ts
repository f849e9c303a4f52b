import { counted } from "../../contract/findings.ts";
import { defaultValue, findProperty, isA } from "../../reflection/api.ts";
import { enumItemName } from "../../reflection/enums.ts";
import type { Game } from "../game.ts";
import type { Node, Place } from "../place.ts";
import { markUses } from "../references.ts";
import { few, scriptNames, tallied } from "./words.ts";

function descendantCounts({ nodes }: Place): Map<Node, number> {
  const counts = new Map(nodes.map((node) => [node, 0]));
  for (const node of nodes.toReversed()) {
    if (node.parent) counts.set(node.parent, (counts.get(node.parent) ?? 0) + (counts.get(node) ?? 0) + 1);
  }
  return counts;
}

export function mapLines(place: Place, most: number): string[] {
  const counts = descendantCounts(place);
  const services = place.game.children.filter(({ children }) => children.length > 0);
  const sizeOf = (nodes: Node[]): number => nodes.reduce((sum, node) => sum + (counts.get(node) ?? 0), 0);
  return services.map((service) => {
    const groups = [...Map.groupBy(service.children, ({ name }) => name.replace(/[\s_]*\d+$/, "") || "#").values()];
    const shown = groups
      .sort((a, b) => sizeOf(b) + b.length - sizeOf(a) - a.length)
      .map(
        (group) =>
          `${group[0].name}${group.length > 1 ? ` ×${group.length}` : ""}${sizeOf(group) ? ` (${sizeOf(group)})` : ""}`,
      );
    return `${service.shortPath} (${counts.get(service)}): ${few(shown, most * (service.className === "Workspace" ? 4 : 2))}`;
  });
}

export function tagLines(game: Game, most: number): string[] {
  const { marks } = game.place.outline;
  const carriers = Map.groupBy(
    marks.flatMap(({ tags }) => tags),
    (tag) => tag,
  );
  const uses = Map.groupBy(markUses(game, "tag"), ({ name }) => name);
  const attributes = tallied(marks.flatMap((mark) => mark.attributes));
  const tags = [...new Set([...uses.keys(), ...carriers.keys()])].map((tag) => {
    const users = uses.get(tag);
    return `${tag} ×${carriers.get(tag)?.length ?? 0}${users ? `: ${scriptNames(users, most)}` : ""}`;
  });
  return attributes.length > 0 ? [`Attributes: ${few(attributes, most * 3)}`, ...tags] : tags;
}

export function screenLines(place: Place): string[] {
  const counts = descendantCounts(place);
  const screens = place.nodes.filter(({ className }) => className === "ScreenGui");
  const inWorld = place.nodes.filter(
    ({ className }) => className.endsWith("Gui") && className !== "ScreenGui" && isA(className, "LayerCollector"),
  );
  return [
    ...screens
      .sort((a, b) => Number(b.service === "StarterGui") - Number(a.service === "StarterGui"))
      .map((screen) => `${screen.shortPath} (${counted(counts.get(screen) ?? 0, "instance")})`),
    ...(inWorld.length > 0 ? [`In the world: ${tallied(inWorld.map(({ className }) => className)).join(", ")}`] : []),
  ];
}

export function settingLines({ outline }: Place): string[] {
  const changed = outline.settings.flatMap(({ name, value }) => {
    const [className, property] = name.split(".");
    const usual = defaultValue(className, property)?.value;
    const enumName = findProperty(className, property)?.enumName;
    const shown = Number.isNaN(Number(value)) ? value : String(Number(Number(value).toPrecision(6)));
    const usualText = enumName
      ? enumItemName(enumName, usual as number)
      : typeof usual === "number"
        ? Number(usual.toPrecision(6))
        : usual;
    return shown === String(usualText ?? false) ? [] : `${name} = ${shown}`;
  });
  return changed.length > 0 ? [changed.join(", ")] : [];
}
