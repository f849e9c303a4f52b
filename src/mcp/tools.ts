import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { Failure } from "../contract/errors.ts";
import { OPERATIONS } from "../contract/index.ts";
import { nearestHint } from "../contract/nearest.ts";
import type { Operation } from "../contract/operation.ts";
import { TOOLSET_CHOICES, type Toolset } from "../contract/toolsets.ts";
import { advertised } from "./schemas.ts";

export interface ToolFilter {
  toolsets: Toolset[];
  readOnly?: boolean;
}

export function parseToolsets(typed: string | null | undefined): Toolset[] {
  return (typed ?? "default").split(",").flatMap((word) => {
    const name = word.trim();
    const toolsets = TOOLSET_CHOICES.get(name);
    if (toolsets) return toolsets;
    throw new Failure("invalid_argument", `There is no toolset "${name}".`, nearestHint(name, TOOLSET_CHOICES.keys()));
  });
}

export function inToolsets({ tool, toolset }: Operation, { toolsets }: ToolFilter): boolean {
  return tool !== false && toolsets.includes(toolset);
}

export function listedOperations(filter: ToolFilter): Operation[] {
  return OPERATIONS.filter((each) => inToolsets(each, filter) && (!filter.readOnly || each.effect === "read"));
}

export function listTools(filter: ToolFilter): Tool[] {
  return listedOperations(filter).map((operation) => ({
    name: operation.name,
    title: operation.name[0].toUpperCase() + operation.name.slice(1).replaceAll("_", " "),
    description: operation.description,
    inputSchema: advertised(operation) as Tool["inputSchema"],
    annotations: hintsOf(operation),
  }));
}

function hintsOf({ effect, runs, input, needs = [], toolset, lane, openWorld }: Operation): Tool["annotations"] {
  const isWrite = effect !== "read";
  // Luau, the caller's or the game's, can write to live data stores and call the web.
  const runsLuau = isWrite && runs !== "hub" && ("code" in input.properties || lane === "playtest");
  return {
    readOnlyHint: !isWrite,
    ...(isWrite && { destructiveHint: effect === "destructive" || runsLuau || "overwrite" in input.properties }),
    openWorldHint: openWorld ?? (runsLuau || needs.includes("credentials") || toolset === "data"),
  };
}
