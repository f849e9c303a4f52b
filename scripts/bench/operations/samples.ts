import type { Json } from "../../../test/support/hub.ts";

/** A right call of one operation. `run` differs each time, so that every write has something to change. */
type Sample = (run: number) => Json;

const SCRIPT = "ServerStorage.BenchScript";
const MODEL = "Workspace.BenchModel";
const BUILD = { palette: { a: ["White", "Plastic"] }, parts: [[0, 1, 0, 2, 2, 2, 0, 0, 0, "a"]] };

/** What the samples expect to find, in any place. */
export const SETUP = `local module = Instance.new("ModuleScript", game:GetService("ServerStorage"))
module.Name, module.Source = "BenchScript", "return 1"
local model = Instance.new("Model", workspace)
model.Name = "BenchModel"
for index = 1, 20 do Instance.new("Part", model).Anchored = true end
Instance.new("TextLabel", Instance.new("ScreenGui", game:GetService("StarterGui")))`;

/** In an order in which each finds what it needs. */
export const SAMPLES: Record<string, Sample> = {
  get_connected_instances: () => ({}),
  get_studio_mode: () => ({}),
  get_call_status: () => ({ callId: "none" }),
  get_api: () => ({ name: "Part" }),
  run_code: (run) => ({ code: `return ${run}` }),
  get_console_output: () => ({}),
  get_instance_tree: () => ({}),
  get_properties: () => ({ path: MODEL }),
  find_instances: () => ({ name: "BenchModel" }),
  select_instances: () => ({ paths: [MODEL] }),
  get_asset_ids: () => ({}),
  search_materials: () => ({}),
  read_script: () => ({ path: SCRIPT }),
  search_scripts: () => ({ query: "nowhere to be found" }),
  open_script: () => ({ path: SCRIPT }),
  describe_place: () => ({}),
  check_scripts: () => ({}),
  find_references: () => ({ path: SCRIPT }),
  create_checkpoint: (run) => ({ name: `bench-${run}` }),
  batch_apply: (run) => ({ path: MODEL, className: "Part", properties: { Reflectance: run / 1000 } }),
  edit_instances: () => ({ steps: [{ action: "clone", path: MODEL, parent: "ServerStorage" }] }),
  undo: (run) => ({ redo: run % 2 === 1 }),
  edit_scripts: (run) => ({ edits: [{ path: SCRIPT, oldText: "return", newText: `-- ${run}\nreturn` }] }),
  edit_terrain: (run) => ({ action: "fill", position: [run * 16, 200, 0], size: [16, 16, 16], material: "Grass" }),
  diff_place: () => ({}),
  restore_checkpoint: () => ({ name: "bench-0", paths: [SCRIPT] }),
  sync_scripts: () => ({ action: "status" }),
  mock_datastore: (run) => ({ storeName: "Bench", key: "k", value: run }),
  read_datastore: () => ({ storeName: "Bench", key: "k" }),
  export_rbxm: () => ({ instance_paths: [MODEL], output_path: "bench.rbxm", overwrite: true }),
  import_rbxm: () => ({ source: { path: "bench.rbxm" }, parent_path: "ServerStorage" }),
  create_build: () => ({ id: "misc/bench", ...BUILD }),
  generate_build: () => ({ id: "misc/room", palette: BUILD.palette, code: 'room(0, 0, 0, 12, 8, 10, "a")' }),
  get_build: () => ({ id: "misc/bench" }),
  list_library: () => ({}),
  export_build: () => ({ instancePath: MODEL, outputId: "misc/exported" }),
  import_build: () => ({ buildData: "misc/bench" }),
  import_scene: () => ({ sceneData: { models: { a: "misc/bench" }, place: [["a", [0, 0, 0]]] } }),
  capture_screenshot: () => ({}),
  check_ui: () => ({}),
  save_place: () => ({ output_path: "saved.rbxl", force: true }),
};
