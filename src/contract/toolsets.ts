const DEFAULT_TOOLSETS = [
  "core",
  "instances",
  "scripts",
  "playtest",
  "assets",
  "data",
  "rojo",
  "builds",
  "cloud",
] as const;

/** MCP lists these only when asked to. The server's instructions say what each is for. */
export const OPT_IN_TOOLSETS = {
  debug: "profiles, traces and breakpoints",
  live: "publishing places and running Luau on Roblox's servers",
} as const;

export type Toolset = (typeof DEFAULT_TOOLSETS)[number] | keyof typeof OPT_IN_TOOLSETS;

export const TOOLSETS = [...DEFAULT_TOOLSETS, ...Object.keys(OPT_IN_TOOLSETS)] as Toolset[];

/** Every name that `--toolsets` takes, with the toolsets that it stands for. */
export const TOOLSET_CHOICES = new Map<string, readonly Toolset[]>([
  ["default", DEFAULT_TOOLSETS],
  ["all", TOOLSETS],
  ...TOOLSETS.map((name): [string, Toolset[]] => [name, [name]]),
]);
