import swaggerStyle from "swagger-ui-dist/swagger-ui.css" with { type: "file" };
import swaggerScript from "swagger-ui-dist/swagger-ui-bundle.js" with { type: "file" };
import { type Caller, callerFromHeaders } from "../../contract/caller.ts";
import { Failure } from "../../contract/errors.ts";
import { presents } from "../access.ts";
import docsScript from "./docs.browser.js" with { type: "file" };
import { DOCS_PAGE, REVIEW_PAGE, STATUS_PAGE } from "./documents.ts";
import elementsScript from "./elements.browser.js" with { type: "file" };
import { Passes } from "./passes.ts";
import { REVIEW_FILES, reviewData } from "./review/index.ts";
import statusScript from "./status.browser.js" with { type: "file" };
import statusStyle from "./status.css" with { type: "file" };
import { activity, libraries, type PageHub, picture, type Viewer, view } from "./status-data.ts";

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

// The token buys a ticket, which travels in the URL and is spent at once on a key that can read this page's data only.
// The key is no cookie, because browsers send those to every port of a host.
const tickets = new Passes<Caller>(2 * 60_000);
const viewers = new Passes<Viewer>(24 * 60 * 60_000);

const typed = (type: string, body: string | Blob): Response =>
  new Response(body, { headers: { ...HEADERS, "content-type": `text/${type}; charset=utf-8` } });
const json = (body: object, status = 200): Response => Response.json(body, { status, headers: HEADERS });

export async function servePage(request: Request, hub: PageHub): Promise<Response | undefined> {
  const { pathname, searchParams } = new URL(request.url);
  const bearer = request.headers.get("authorization")?.replace(/^Bearer /i, "") ?? "";
  try {
    switch (`${request.method} ${pathname}`) {
      case "GET /":
        return typed("html", STATUS_PAGE);
      case "GET /page/status.js":
        return typed("javascript", Bun.file(statusScript));
      case "GET /page/status.css":
        return typed("css", Bun.file(statusStyle));
      case "GET /page/elements.js":
        return typed("javascript", Bun.file(elementsScript));
      case "GET /page/review":
        return typed("html", REVIEW_PAGE);
      case "GET /page/review.js":
        return typed("javascript", Bun.file(REVIEW_FILES.script));
      case "GET /page/review.css":
        return typed("css", Bun.file(REVIEW_FILES.style));
      case "GET /page/review/data":
        return json(await reviewData(hub, admitted(viewers.get(bearer)).caller, searchParams));
      case "GET /docs":
      case "GET /docs/":
        return typed("html", DOCS_PAGE);
      case "GET /docs/start.js":
        return typed("javascript", Bun.file(docsScript));
      case "GET /docs/swagger.js":
        return typed("javascript", Bun.file(swaggerScript));
      case "GET /docs/swagger.css":
        return typed("css", Bun.file(swaggerStyle));
      case "POST /page/ticket": {
        const { project, buildLibrary } = callerFromHeaders(request.headers);
        const caller = presents(request, Buffer.from(hub.token)) ? { project, buildLibrary } : undefined;
        return json({ ticket: tickets.issue(admitted(caller)) });
      }
      case "POST /page/key": {
        const caller = admitted(tickets.redeem(bearer));
        return json({ key: viewers.issue({ caller, projects: new Set(caller.project ? [caller.project] : []) }) });
      }
      case "GET /page/activity":
        return json(await activity(hub, admitted(viewers.get(bearer))));
      case "GET /page/libraries":
        return json(await libraries(hub, admitted(viewers.get(bearer))));
      case "GET /page/view":
        admitted(viewers.get(bearer));
        return json(await view(hub, searchParams));
      case "GET /page/picture":
        return json(await picture(hub, admitted(viewers.get(bearer)), searchParams));
      default:
        return undefined;
    }
  } catch (thrown) {
    const failure = Failure.from(thrown);
    return json(failure.toBody(), failure.status);
  }
}

function admitted<Value>(value: Value | undefined): Value {
  if (value !== undefined) return value;
  throw new Failure("unauthorized", "This page is locked.", "Open it with: rbx-studio-mcp status --open");
}
