import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { Failure } from "../contract/errors.ts";
import { OPERATIONS } from "../contract/index.ts";
import { nearestHint } from "../contract/nearest.ts";
import type { Operation } from "../contract/operation.ts";
import { OPT_IN_TOOLSETS, TOOLSET_CHOICES, type Toolset } from "../contract/toolsets.ts";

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

/** Tells a model of the tools that it could have and does not. */
export function instructionsFor({ toolsets }: ToolFilter): string | undefined {
  const offered = Object.entries(OPT_IN_TOOLSETS)
    .filter(([name]) => !toolsets.includes(name as Toolset) && OPERATIONS.some(({ toolset }) => toolset === name))
    .map(([name, purpose]) => `${name} (${purpose})`);
  if (offered.length === 0) return undefined;
  return `More toolsets exist: ${offered.join(" and ")}. The user turns one on by adding --toolsets default,NAME to this server's arguments.`;
}

export function listTools(filter: ToolFilter): Tool[] {
  return OPERATIONS.filter((each) => inToolsets(each, filter) && (!filter.readOnly || each.effect === "read")).map(
    ({ name, description, input, effect }) => ({
      name,
      description,
      inputSchema: input,
      annotations: { readOnlyHint: effect === "read", destructiveHint: effect === "destructive" },
    }),
  );
}
