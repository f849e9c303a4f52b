import type { Handlers } from "../../call";
import { capturePlace } from "./capture";
import { applyRestoration } from "./restore";

export const handlers: Handlers<"checkpoints"> = {
  capture_place: capturePlace,
  apply_restoration: applyRestoration,
};
