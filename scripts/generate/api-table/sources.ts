import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Variant } from "rbx-dom";
import type { MigrationRule } from "../../../src/reflection/table.ts";

export type RbxDom = typeof import("rbx-dom");

export interface DatabaseProperty {
  Name: string;
  Scriptability: "None" | "Read" | "Write" | "ReadWrite" | "Custom";
  DataType: { Value?: string; Enum?: string };
  Tags: string[];
  Kind: {
    Alias?: { AliasFor: string };
    Canonical?: {
      Serialization:
        | "Serializes"
        | "DoesNotSerialize"
        | { SerializesAs?: string; Migrate?: { To: string | string[]; Migration: MigrationRule } };
    };
  };
}

export interface DatabaseClass {
  Name: string;
  Superclass?: string;
  Tags: string[];
  Properties: Record<string, DatabaseProperty>;
  DefaultProperties: Record<string, Variant>;
}

export interface ReferenceMember {
  name: string;
  type: string;
  tags: string[];
  security: string | { read: string; write: string };
  capabilities?: string[];
  deprecation_message?: string;
  serialization?: { can_save: boolean };
  parameters?: { name: string; type: string; default: unknown }[];
  returns?: { type: string }[];
}

export interface ReferencePage {
  name: string;
  description: string;
  inherits?: string[];
  tags: string[];
  properties?: ReferenceMember[];
  methods?: ReferenceMember[];
  events?: ReferenceMember[];
  callbacks?: ReferenceMember[];
  constructors?: ReferenceMember[];
  constants?: ReferenceMember[];
  functions?: ReferenceMember[];
  math_operations?: { operation: string; type_a: string; type_b: string; return_type: string }[];
  items?: { name: string; value: number }[];
}

export interface Sources {
  rbxDom: RbxDom;
  version: string;
  classes: Record<string, DatabaseClass>;
  /** Values by item name, by enum name. */
  enums: Record<string, Record<string, number>>;
  classPages: Map<string, ReferencePage>;
  brickColorPage: ReferencePage;
}

const REFERENCE = join(import.meta.dir, "../../../../shared/reference/engine");

function readPage(...path: string[]): ReferencePage {
  return Bun.YAML.parse(readFileSync(join(REFERENCE, ...path), "utf8")) as ReferencePage;
}

export function readPages(folder: string): ReferencePage[] {
  return readdirSync(join(REFERENCE, folder)).map((file) => readPage(folder, file));
}

/** Undefined without Roblox's reference or the rbx-dom addon, which is not built for every platform. */
export async function loadSources(): Promise<Sources | undefined> {
  const rbxDom = existsSync(REFERENCE) && (await import("rbx-dom").catch(() => undefined));
  if (!rbxDom) return undefined;
  const database = rbxDom.reflection.database();
  const enums: Sources["enums"] = {};
  for (const [name, entry] of Object.entries(database.Enums)) {
    enums[name] = (entry as { items: Record<string, number> }).items;
  }
  for (const { name, items = [] } of readPages("enums")) {
    enums[name] = { ...enums[name], ...Object.fromEntries(items.map((item) => [item.name, item.value])) };
  }
  return {
    rbxDom,
    version: readFileSync(join(REFERENCE, "STUDIO_VERSION"), "utf8").split(/\s/)[0],
    classes: database.Classes as unknown as Record<string, DatabaseClass>,
    enums,
    classPages: new Map(readPages("classes").map((page) => [page.name, page])),
    brickColorPage: readPage("datatypes", "BrickColor.yaml"),
  };
}

export function lineage({ classes }: Sources, className: string): DatabaseClass[] {
  const found: DatabaseClass[] = [];
  for (let next = classes[className]; next; next = classes[next.Superclass ?? ""]) found.push(next);
  return found;
}

export function inheritedProperty(sources: Sources, className: string, name: string): DatabaseProperty | undefined {
  return lineage(sources, className).find((entry) => entry.Properties[name])?.Properties[name];
}

export function sortedByKey<T>(entries: Iterable<[string, T]>): Record<string, T> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}
