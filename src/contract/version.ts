import manifest from "../../package.json" with { type: "json" };

export const PRODUCT = "rbx-studio-mcp";
export const VERSION: string = manifest.version;
/** Changes when a hub and a plugin of different releases can no longer work together. */
export const PROTOCOL = 2;
