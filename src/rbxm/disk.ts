import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { readBinary } from "./binary/read.ts";
import { identify, LOOK_AHEAD_BYTES } from "./identify.ts";
import { checkLimit, type InstanceCheck } from "./limits.ts";
import type { RbxFile } from "./model.ts";
import { PIECE_BYTES, readXmlPieces } from "./xml/read.ts";

/** As `readRobloxFile`, but never holds the whole of an XML file, which is larger than the instances in it. */
export function readRobloxFileAt(path: string, check?: InstanceCheck): RbxFile {
  const descriptor = openSync(path, "r");
  try {
    checkLimit("fileBytes", fstatSync(descriptor).size);
    return formOf(descriptor) === "binary"
      ? readBinary(readFileSync(descriptor), check)
      : readXmlPieces(piecesOf(descriptor), check);
  } finally {
    closeSync(descriptor);
  }
}

function formOf(descriptor: number): ReturnType<typeof identify> {
  const start = new Uint8Array(LOOK_AHEAD_BYTES);
  return identify(start.subarray(0, readSync(descriptor, start, { position: 0 })));
}

export function formOfFileAt(path: string): ReturnType<typeof identify> {
  const descriptor = openSync(path, "r");
  try {
    return formOf(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Each piece overwrites the one before. */
function* piecesOf(descriptor: number): Generator<Uint8Array> {
  const buffer = new Uint8Array(PIECE_BYTES);
  for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
    yield buffer.subarray(0, length);
  }
}
