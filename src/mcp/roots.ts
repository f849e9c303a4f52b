import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { type RequestId, RootsListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { namesIn } from "../system/computer.ts";
import { isInside, realPath } from "../system/files.ts";
import { canBeProject } from "../system/projects.ts";

const ROOTS_MILLISECONDS = 5_000;

/** The project as it is known before the client says anything. */
export interface StartingProject {
  folder?: string;
  /** The user named it, so the client's roots do not count. */
  isNamed: boolean;
}

/** Returns the function that finds the project among the folders which the client has open. */
export function projectFromRoots(
  server: Server,
  { folder, isNamed }: StartingProject,
): (during: RequestId) => Promise<string | undefined> | undefined {
  let chosen: Promise<string | undefined> | undefined;
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
    chosen = undefined;
  });
  return (relatedRequestId) => {
    if (isNamed || !server.getClientCapabilities()?.roots) return undefined;
    chosen ??= server
      .listRoots(undefined, { relatedRequestId, timeout: ROOTS_MILLISECONDS })
      .then(({ roots }) => choose(roots.map(({ uri }) => fileURLToPath(uri)).filter(canBeProject), folder))
      .catch(() => folder);
    return chosen;
  };
}

function choose(roots: string[], started: string | undefined): string | undefined {
  if (started && roots.some((root) => isInside(realPath(root), started))) return started;
  return roots.find((root) => namesIn(root).some((name) => /\.project\.jsonc?$/.test(name))) ?? roots[0] ?? started;
}
