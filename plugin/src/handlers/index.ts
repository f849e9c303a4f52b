import type { Call, Input, Output } from "../call";
import type { Commands } from "../generated/contract";
import { compile, withoutBom } from "../place/source";
import { peerNamed } from "../playtest/peers";
import { fail } from "../portable/failure";
import { isEdit, settings } from "../settings";
import { getAssetIds } from "./asset-ids";
import { batchApply } from "./batch";
import { placeBuild, placeScene, readParts, searchMaterials } from "./builds";
import { getConsoleOutput, runCode, undo } from "./code";
import { mockDatastore, readDatastore } from "./datastores";
import { editInstances } from "./edit";
import { findInstances, selectInstances } from "./find";
import { sendInput } from "./input";
import { deserializeModel, insertModel, serializeModel } from "./models";
import { drainOutput, endTest, getStudioMode, playScript, startStopPlay } from "./playtest";
import { getProperties } from "./properties";
import { captureFrame, capturePixels } from "./screenshot";
import { nameScripts, writeScripts } from "./script-edits";
import { listSources, openScript, readSource } from "./scripts";
import { getInstanceTree } from "./tree";

/** The compiler refuses this table while a command of the contract is missing from it. */
const HANDLERS: { [Name in keyof Commands]: (input: Input<Name>, call: Call) => Output<Name> } = {
  batch_apply: batchApply,
  capture_pixels: capturePixels,
  deserialize_model: deserializeModel,
  edit_instances: editInstances,
  find_instances: findInstances,
  get_asset_ids: getAssetIds,
  get_console_output: getConsoleOutput,
  get_instance_tree: getInstanceTree,
  get_properties: getProperties,
  get_studio_mode: getStudioMode,
  insert_model: insertModel,
  list_sources: listSources,
  mock_datastore: mockDatastore,
  name_scripts: nameScripts,
  open_script: openScript,
  place_build: placeBuild,
  place_scene: placeScene,
  read_datastore: readDatastore,
  read_parts: readParts,
  read_source: readSource,
  run_code: runCode,
  play_script: playScript,
  search_materials: searchMaterials,
  select_instances: selectInstances,
  send_input: sendInput,
  serialize_model: serializeModel,
  start_stop_play: startStopPlay,
  undo,
  write_scripts: writeScripts,
};

type AnyHandler = (input: never, call: Call) => unknown;

/** What only the edit copy asks of a playtest's copies. */
const PEER_HANDLERS: Record<string, AnyHandler | undefined> = {
  capture_frame: captureFrame,
  drain_output: drainOutput,
  end_test: endTest,
};

/** These run in the edit copy and reach their target themselves. */
const LED_FROM_EDIT = new Set(["play_script", "capture_pixels"]);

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
    return peer.ask(call, tool, params);
  }
  const handler =
    (HANDLERS as Record<string, AnyHandler | undefined>)[tool] ?? (isEdit ? undefined : PEER_HANDLERS[tool]);
  if (handler) return handler(params as never, call);
  const hint = "Run `rbx-studio-mcp install-plugin`, then restart Studio.";
  return fail("protocol_mismatch", `The plugin, version ${settings.version}, does not have ${tool}.`, hint);
}
