import { stringText } from "../../rbxm/strings.ts";
import { enumItemName } from "../../reflection/enums.ts";
import type { SceneRow } from "../../render/scene/item.ts";
import { kindOf, storedValues, textValue } from "../../render/scene/values.ts";
import type { Packed } from "./packed.ts";
import type { Records, Row } from "./records.ts";

/** A value from a VM, in the form that layout and pictures take. */
export function sceneValue(packed: Packed, name: string = ""): unknown {
  if (packed instanceof Uint8Array || typeof packed === "string") return textValue(name, packed);
  if (!Array.isArray(packed)) return packed;
  const [type, payload] = packed as [string, never];
  if (type === "EnumItem") return enumItemName(payload[0], payload[1]);
  if (type === "Font") return { family: stringText(payload[0]), weight: payload[1], isItalic: payload[2] === 1 };
  return type.endsWith("Sequence") ? (payload as number[][]).flat() : payload;
}

export function sceneRow(records: Records, [id, parentId, className, name, base, edits]: Row): SceneRow {
  const { names } = kindOf(className);
  if (names.length === 0) return [id, parentId, className, stringText(name)];
  const record = records.at(base);
  const values = record ? storedValues(record) : {};
  for (const property in edits) if (names.includes(property)) values[property] = sceneValue(edits[property], property);
  if (edits?.ImageContent) values.Image = String(sceneValue(edits.ImageContent));
  return [id, parentId, className, stringText(name), values];
}
