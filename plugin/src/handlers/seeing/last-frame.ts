import type { Call, Input, Output } from "../../call";
import { peerNamed } from "../../playtest/peers";
import { capturePixels } from "./capture";
import { shownSource } from "./locating";

interface LastFrame {
  frame?: Output<"capture_pixels">;
  scene?: Output<"read_scene">;
}

/** Both the frame and the scene: only the hub can tell that a frame is flat, and by then the test is gone. */
export function readLastFrame(query: Omit<Input<"read_scene">, "source">, call: Call): LastFrame {
  const source = call.wire.target === "server" ? shownSource() : call.wire.target;
  const [isCaptured, frame] = pcall(() => (source === "server" ? undefined : capturePixels({ source }, call)));
  const [isRead, scene] = pcall(() => peerNamed(source).ask<Output<"read_scene">>(call, "read_scene", query));
  return { frame: isCaptured ? frame : undefined, scene: isRead ? scene : undefined };
}
