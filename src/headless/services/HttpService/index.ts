// https://create.roblox.com/docs/reference/engine/classes/HttpService

import * as kinds from "../../luau/datatypes/kinds";
import * as gaps from "../../luau/gaps";
import * as host from "../../luau/host";
import * as json from "../../luau/json";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { define } from "../define";
import { openStream } from "../WebStreamClient";

const MAX_POST_BYTES = 1_023_999;
const CONTENT_TYPES = [
  "application/json",
  "application/xml",
  "application/x-www-form-urlencoded",
  "text/plain",
  "text/xml",
];

const NOT_ALLOWED = "A headless game reaches nothing real. Open the place with --allow-http to send this request";
const seeded = session.seed === undefined ? undefined : new Random();

type Options = Record<string, unknown>;

function describe({ Url, Method, Headers, Body, Timeout }: Options): OutgoingRequest {
  if (session.role === "client") error("Http requests can only be executed by game server", 0);
  const headers: Record<string, string> = {};
  for (const [name, value] of (Headers ?? {}) as Map<unknown, unknown>)
    headers[kinds.expect(name, "string")] = kinds.expect(value, "string");
  const request = {
    url: kinds.expect(Url, "string"),
    method: (Method as string | undefined) ?? "GET",
    headers,
    body: Body === undefined ? undefined : kinds.expect(Body, "string"),
    timeout: Timeout === undefined ? undefined : kinds.expect(Timeout, "number"),
    isPlugin: scheduler.context().isPlugin,
    isHttpEnabled: store.get(place.service("HttpService"), "HttpEnabled"),
  };
  if (host.call("mayRequest", request)) return request;
  gaps.refuse("HTTP without --allow-http", NOT_ALLOWED);
  return error(NOT_ALLOWED, 0);
}

function send(options: Options): HttpAnswer {
  scheduler.keepWallTime(false);
  return scheduler.awaitHost("httpRequest", describe(options));
}

/** A plugin's GUIDs name windows and guard its link, so they never repeat. */
function newGuid(): string {
  if (!seeded || scheduler.context().realm.name === "plugin") return host.call("uuid").upper();
  const digit = (kind: string): string => "%X".format(seeded.NextInteger(kind === "x" ? 0 : 8, kind === "x" ? 15 : 11));
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".gsub("[xy]", digit)[0];
}

function checkSize(body: unknown): void {
  if (typeIs(body, "string") && body.size() > MAX_POST_BYTES) {
    error(`Post data too large. Limit: 1024 KB. Post size: ${body.size().idiv(1024)} KB.`, 0);
  }
}

function bodyOf(options: Options): string {
  const response = send(options);
  return response.Success ? response.Body : error(`HTTP ${response.StatusCode} (${response.StatusMessage})`, 0);
}

define("HttpService", {
  modelled: {
    RequestAsync: (_, options) => {
      if (session.quirks.requestBodyLimit) checkSize(options.Body);
      return send(options);
    },
    GetAsync: (_, url, _noCache, headers) => bodyOf({ Url: url, Headers: headers }),
    PostAsync: (_, url, body, contentType, _compress, headers) => {
      checkSize(body);
      const all = { ...(headers as object | undefined), "Content-Type": CONTENT_TYPES[contentType?.Value ?? 0] };
      return bodyOf({ Url: url, Method: "POST", Body: body, Headers: all });
    },
    CreateWebStreamClient: (_, streamType, options) => {
      if (streamType !== Enum.WebStreamClientType.WebSocket) kinds.needsStudio(`A stream of type ${streamType.Name}`);
      const stream = openStream(describe(options));
      // Its timers watch for a silent peer, who knows nothing of game time.
      scheduler.keepWallTime(true);
      return stream;
    },
    JSONEncode: (_, value) => json.encode(value),
    JSONDecode: (_, source) => json.decode(source),
    GenerateGUID: (_, inBraces) => {
      const guid = newGuid();
      return inBraces === false ? guid : "{" + guid + "}";
    },
    UrlEncode: (_, text) => text.gsub("%W", (character) => "%%%02X".format(character.byte()[0]))[0],
  },
});
