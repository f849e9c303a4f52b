import { Failure } from "../../contract/errors.ts";
import type { AssetType } from "../../contract/uploads.ts";
import { parseJson } from "../../open-cloud/errors.ts";
import type { RbxFile } from "../../rbxm/model.ts";
import { type Format, TYPE_RULES } from "./asset-types.ts";

const IMAGE_SIDE_LIMIT = 8000;
const ANIMATIONS = ["KeyframeSequence", "CurveAnimation"];

/** Formats that `file-type` does not know, by how they start. */
const OPENINGS: [Format, RegExp][] = [
  ["rbxm", /^<roblox!\uFFFD\uFFFD\r\n/],
  ["rbxmx", /^\s*(<[?!][^>]*>\s*)*<roblox[\s>]/],
  ["fbx", /^\s*; FBX \d/],
  ["mesh", /^version \d\.\d\d\r?\n/],
];

interface Gltf {
  asset?: { version?: unknown };
  buffers?: { uri?: unknown }[];
  images?: { uri?: unknown }[];
}

/** What `bytes` really are, whatever the file is called. Throws unless Roblox takes that as `type`. */
export async function checkContent(path: string, bytes: Uint8Array, type: AssetType): Promise<Format> {
  const invalid = (why: string, hint: string): Failure => new Failure("invalid_file", `${path} ${why}.`, hint);
  const { formats } = TYPE_RULES[type];
  const found = await identify(bytes);
  const format = formats.find((known) => known === found.format);
  if (!format) {
    throw invalid(
      `holds ${found.format ?? "no known format"}, and ${type} takes ${formats.join(", ")}`,
      type === "Mesh"
        ? "Upload a 3D file as a Model."
        : "Correct assetType, or convert the file. Text formats need UTF-8.",
    );
  }
  const { width = 0, height = 0, sidecar } = found;
  if (Math.max(width, height) >= IMAGE_SIDE_LIMIT) {
    throw invalid(`is ${width}×${height} pixels`, `Roblox takes sides under ${IMAGE_SIDE_LIMIT}. Scale it down.`);
  }
  if (sidecar) throw invalid(`needs the separate file ${sidecar}, which would not be sent`, "Export it as .glb.");
  if (format === "rbxm" || format === "rbxmx") {
    const { allInstances, isPlace, readRobloxFile } = await import("../../rbxm/index.ts");
    let model: RbxFile;
    try {
      model = readRobloxFile(bytes);
    } catch (thrown) {
      const { code, message, hint } = Failure.from(thrown);
      throw new Failure(code, `${path}: ${message}`, hint);
    }
    if (isPlace(model)) throw invalid("is a whole place", "Save the part that you mean as a model file.");
    if (type === "Animation" && !allInstances(model.roots).some(({ className }) => ANIMATIONS.includes(className))) {
      throw invalid(`holds no ${ANIMATIONS.join(" or ")}`, "Save the animation itself, or upload this as a Model.");
    }
  }
  return format;
}

interface Identity {
  format?: string;
  width?: number;
  height?: number;
  sidecar?: string;
}

async function identify(bytes: Uint8Array): Promise<Identity> {
  const opening = new TextDecoder().decode(bytes.subarray(0, 512));
  const [format] = OPENINGS.find(([, pattern]) => pattern.test(opening)) ?? [];
  if (format) return { format };
  if (/^\s*\{/.test(opening)) return identifyGltf(parseJson(new TextDecoder().decode(bytes)) as Gltf | undefined);

  const [{ imageSize }, { fileTypeFromBuffer }] = await Promise.all([import("image-size"), import("file-type")]);
  try {
    const { type, width, height } = imageSize(bytes);
    if (width > 0 && height > 0) return { format: type, width, height };
  } catch {
    // Not an image, or one that is cut short.
  }
  const other = await fileTypeFromBuffer(bytes).catch(() => undefined);
  return { format: other?.mime.startsWith("image/") ? `a damaged ${other.ext}` : other?.ext };
}

function identifyGltf(gltf: Gltf | undefined): Identity {
  if (typeof gltf?.asset?.version !== "string") return { format: gltf ? "JSON that is not glTF" : "invalid JSON" };
  const uris = [gltf.buffers, gltf.images].flat().map((part) => part?.uri);
  const sidecar = uris.find((uri) => typeof uri === "string" && !uri.startsWith("data:"));
  return { format: "gltf", sidecar: sidecar ? JSON.stringify(sidecar) : undefined };
}
