// What the hub and the plugin say to each other. The plugin compiles this file too, so it uses only what both have.

/** Below Studio's 1 MB body limit even when every character takes three bytes. */
export const FRAME_CHARACTERS = 256_000;
/** The most that one answer from the plugin may hold. */
export const REPLY_BYTES = 160 * 1024 * 1024;
/** A message that fits one frame travels as plain JSON. A longer one is cut, and each piece starts with a mark. */
export const MORE_FRAMES = "+";
export const LAST_FRAME = ".";
/** The hub answers a long poll, and pings a socket, at least this often. */
export const QUIET_SECONDS = 15;

/** The plugin sends a fresh nonce, and believes only an answer that signs it with the plugin's key. */
export const NONCE_HEADER = "x-rbx-nonce";
export const PROOF_HEADER = "x-rbx-proof";

/** Studio's JSON has no null and no empty object. They travel as "null" and "object" under a key that no user has. */
export const MARKER_KEY = "$rbx-studio-mcp";

/** The script that the plugin adds to a playtest, under which a caller's code runs. */
export const RUNNER_NAME = "RbxStudioMcpRunner";

/** In a checkpoint a Folder stands for each service. These name its children, which carry properties and terrain. */
export const SHELL_PROPERTIES = "Properties";
export const SHELL_VOXELS = "Voxels";
/** With a material's name, what such a Folder calls that material's colour in the terrain. */
export const MATERIAL_COLOR = "MaterialColor_";
/** With a number, the tag by which a restore finds an instance in the model that it was sent. */
export const NUMBER_TAG = "RbxStudioMcpNumber";

export interface PlaceState {
  placeId: string;
  placeName: string;
  /** What this window was before it was published. */
  formerPlaces: { placeId: string; placeName: string }[];
  /** Studio's own Script Sync keeps some of its scripts in files. */
  hasScriptSync?: boolean;
  mode: "edit" | "play" | "run";
  targets: string[];
}

export interface Hello {
  window: string;
  /** New each time the plugin loads: a reloaded plugin has forgotten its calls. */
  load: string;
  /** Counts this load's connections, so that a late hello cannot replace a newer one. */
  attempt: number;
  protocol: number;
  version: string;
  state: PlaceState;
  /** Calls received and not yet acknowledged. A call that was sent and is not here never arrived. */
  held: string[];
  /** What the hub may ask of it unprompted. Other plugins leave it out. */
  features?: string[];
}

/** An instance that Rojo syncs. */
export interface SyncedNode {
  name: string;
  /** The file or folder behind it. */
  from: string;
  isScript?: boolean;
  /** It comes from a model file, with all its properties and descendants. */
  isWhole?: boolean;
  /** Rojo leaves its other children alone. */
  isOpen?: boolean;
  /** The properties that a project or meta file gives it. */
  sets?: string[];
  children?: SyncedNode[];
}

export interface WireCall {
  /** One tree for each Rojo project, from `game` down. A structured write refuses to change what they hold. */
  synced?: SyncedNode[];
  id: string;
  tool: string;
  params: unknown;
  /** The operation that the caller named, where `tool` is only a piece of it. */
  label?: string;
  target: string;
  client: string;
  /** Writes in one lane run in order. Absent for reads. */
  lane?: string;
  /** It must not start later than this. */
  startWithin: number;
  /** It is stopped after this. */
  stopAfter: number;
}

export interface ToPlugin extends Partial<WireCall> {
  proof?: string;
  /** Calls whose results the hub has recorded. */
  acks?: string[];
  cancel?: string;
  ping?: boolean;
  /** Why the hub will not serve this plugin. */
  refused?: string;
}

export interface WireError {
  code: string;
  message: string;
  hint: string;
}

export interface Answer {
  id: string;
  /** Beside an error, the output so far. */
  result?: unknown;
  error?: WireError;
}

export interface ToHub extends Partial<Answer> {
  hello?: Hello;
  state?: PlaceState;
  bye?: boolean;
  pong?: boolean;
}

export const LIVE_SAVES = "This place has data store access in Studio: what the game saves in a test is live data.";
