import { type Static, Type } from "@sinclair/typebox";
import { fields, flag, operation, optional, text } from "./operation.ts";

export const PLACE_EXTENSIONS = [".rbxl", ".rbxlx", ".rbxm", ".rbxmx"];

const SavedPlace = Type.Object({
  output_path: Type.String(),
  bytes_written: Type.Integer(),
  instances: Type.Integer(),
  backup: optional(text("Where the file that this one replaced is kept")),
  note: optional(text("What the file lacks")),
});
export type SavedPlace = Static<typeof SavedPlace>;

export const savePlace = operation({
  name: "save_place",
  description:
    "Save a headless place. Refuses to replace work that this window has not seen. Real Studio must save its own.",
  toolset: "core",
  method: "POST",
  path: "/v1/place/save",
  effect: "destructive",
  runs: "window",
  requires: "saving",
  repeatable: true,
  input: fields({
    output_path: optional(text("A .rbxl or .rbxlx path (the file it was opened from)")),
    overwrite: flag("Let output_path be an existing file"),
    force: flag("Replace even someone else's work; it is kept as a backup"),
  }),
  output: SavedPlace,
  waitSeconds: () => 120,
});

export const area = {
  operations: [savePlace],
};
