// The parts of the web services that must run, or hear the host, from the start of a playtest.
import session from "../../luau/session";
import { startChat } from "../TextChatService/messages";
import "./events";

export function startWebServices(): void {
  if (session.role === "server") startChat();
}
