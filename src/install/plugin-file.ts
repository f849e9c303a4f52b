import built from "../../build/plugin.rbxm" with { type: "file" };
import { pluginKey } from "../config/secrets.ts";
import type { Settings } from "../config/settings.ts";
import { PRODUCT } from "../contract/version.ts";
import { decodeAttributes, encodeAttributes, type RbxFile, readRobloxFile, writeBinary } from "../rbxm/index.ts";

export interface PluginSettings {
  version: string;
  protocol: number;
  port: number;
  key: string;
}

/** The plugin for this user. Its settings are attributes of its root script, so they are data and not code. */
export async function pluginFile({ home, port }: Settings): Promise<Uint8Array> {
  const file = readRobloxFile(await Bun.file(built).bytes());
  const attributes = attributesOf(file);
  attributes.set("Port", { type: "Float64", value: port });
  attributes.set("Key", { type: "String", value: pluginKey(home) });
  file.roots[0].properties.AttributesSerialize = { type: "String", value: encodeAttributes(attributes) };
  // No plugin that is compressed with Zstandard has been seen to load.
  return writeBinary(file, { compress: false });
}

/** Undefined for any file that is not our plugin. */
export function installedPluginSettings(bytes: Uint8Array): PluginSettings | undefined {
  try {
    const attributes = attributesOf(readRobloxFile(bytes));
    const [version, protocol, port, key] = ["Version", "Protocol", "Port", "Key"].map((n) => attributes.get(n)?.value);
    return attributes.get("Product")?.value === PRODUCT
      ? ({ version, protocol, port, key } as PluginSettings)
      : undefined;
  } catch {
    return undefined;
  }
}

function attributesOf({ roots: [root] }: RbxFile): ReturnType<typeof decodeAttributes> {
  return decodeAttributes(root.properties.AttributesSerialize.value as Uint8Array);
}
