import type { Call, Input } from "../call";
import { HANDLERS } from "../generated/handlers";
import { checkActions } from "../input/actions";
import { compile, withoutBom } from "../place/source";
import { PEER_COMMANDS } from "../playtest/peer-commands";
import { peerNamed } from "../playtest/peers";
import { fail } from "../portable/failure";
import { isEdit, settings } from "../settings";
import { captureFrame } from "./seeing/capture";

type AnyHandler = (input: never, call: Call) => unknown;

/** What only the edit copy asks of a playtest's copies. */
const PEER_HANDLERS: Record<string, AnyHandler | undefined> = {
  capture_frame: captureFrame,
  ...PEER_COMMANDS,
};

/** These run in the edit copy and reach their target themselves. */
const LED_FROM_EDIT = new Set([
  "record_profile",
  "trace_game",
  "synced_scripts",
  "play_script",
  "capture_pixels",
  "locate_view",
]);

export function handle(call: Call): unknown {
  const { tool, params, target } = call.wire;
  if (tool === "run_code" || tool === "play_script") {
    const input = params as Input<typeof tool>;
    input.code = withoutBom(input.code);
  }
  if (isEdit && target !== "edit" && !LED_FROM_EDIT.has(tool)) {
    const peer = peerNamed(target);
    // In a playtest a syntax error would show only in the log.
    if (tool === "run_code") compile((params as Input<"run_code">).code, "code");
    if (tool === "send_input") checkActions((params as Input<"send_input">).actions);
    return peer.ask(call, tool, params);
  }
  const handler =
    (HANDLERS as Record<string, AnyHandler | undefined>)[tool] ?? (isEdit ? undefined : PEER_HANDLERS[tool]);
  if (handler) return handler(params as never, call);
  const hint = "Run `rbx-studio-mcp install-plugin`, then restart Studio.";
  return fail("protocol_mismatch", `The plugin, version ${settings.version}, does not have ${tool}.`, hint);
}
