// The parts of the web services that must run, or hear the host, from the start of a playtest.
import * as scheduler from "../../luau/scheduler";
import * as scripts from "../../luau/scripts";
import session from "../../luau/session";
import { startChat } from "../TextChatService/messages";
import { awaitRequests } from "./backend";
import "./events";

export function startWebServices(): void {
  if (session.role !== "server") return;
  startChat();
  scripts.closers.push({ body: awaitRequests, context: scheduler.ENGINE });
}
