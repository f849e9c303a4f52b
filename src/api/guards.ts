import type { Elysia } from "elysia";
import { CALL_ID_HEADER } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { NONCE_HEADER, PROOF_HEADER } from "../contract/wire.ts";
import type { Hub } from "../hub/hub.ts";
import type { Access } from "./access.ts";
import type { Reply } from "./http.ts";

export type App = Elysia;

/** What the routes serve. It is filled in once the port is bound, which is before the first request. */
export interface Served {
  hub: Hub;
  access: Access;
}

/** Routes read their own bodies, so that nothing is read before the credentials have passed. */
export const RAW_BODY = { parse: "none" } as const;

interface Guard {
  beforeHandle(context: { request: Request; set: Reply }): void;
}

/** Admits holders of the REST token, and signs the answer. */
export function asCaller(served: Served): Guard {
  return {
    beforeHandle: ({ request, set }) => {
      served.access.checkToken(request);
      const callId = request.headers.get(CALL_ID_HEADER);
      if (callId !== null) set.headers[PROOF_HEADER] = served.access.answerProof(callId);
    },
  };
}

/** Admits holders of the plugin's key, and signs the answer. */
export function asPlugin(served: Served): Guard {
  return {
    beforeHandle: ({ request, set }) => {
      if (!served.access.isPlugin(request)) {
        const hint = "Run `rbx-studio-mcp install-plugin`, remove any other MCP plugin, then restart Studio.";
        served.hub.windows.refuse(`A plugin without this hub's key was turned away. ${hint}`);
        throw new Failure("unauthorized", "The plugin key is missing or wrong.", hint);
      }
      set.headers[PROOF_HEADER] = served.access.proof(request.headers.get(NONCE_HEADER));
    },
  };
}
