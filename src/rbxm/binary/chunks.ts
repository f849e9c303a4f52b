import { zstdDecompressSync } from "node:zlib";
import { Failure } from "../../contract/errors.ts";
import { ByteReader, ByteWriter } from "../bytes.ts";
import { cutOff, damaged } from "../failures.ts";
import { checkLimit } from "../limits.ts";
import { decompressLz4 } from "./lz4.ts";

export const BINARY_MAGIC = "<roblox!";
const SIGNATURE = Buffer.from(`${BINARY_MAGIC}\x89\xff\r\n\x1a\n`, "latin1");
const ZSTANDARD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const FILE_HEADER_BYTES = 32;
const CHUNK_HEADER_BYTES = 16;
const END = "END\0";

export interface Chunk {
  /** Four characters. */
  name: string;
  bytes: Uint8Array;
}

interface StoredChunk extends Chunk {
  /** The size to expand to, when it is compressed. */
  size?: number;
}

/** Checks the whole file's framing and stated sizes, then yields each chunk decompressed. */
export function* readChunks(file: Uint8Array): Generator<Chunk> {
  if (file.length < FILE_HEADER_BYTES) throw cutOff("inside its header");
  const reader = new ByteReader(file, "the file");
  if (!SIGNATURE.equals(reader.bytes(SIGNATURE.length))) {
    throw new Failure(
      "invalid_file",
      "The file is a binary Roblox file that was changed as if it were text, for example by converting line endings.",
      "Get the original again. In git, mark *.rbxl and *.rbxm as binary in .gitattributes.",
    );
  }
  const version = reader.u16();
  if (version !== 0) {
    throw new Failure(
      "invalid_file",
      `The file is in version ${version} of Roblox's binary form, and only version 0 is known.`,
      "Save it from Studio as XML, or update rbx-studio-mcp.",
    );
  }
  // The counts that follow are not needed, and so cannot mislead.
  reader.bytes(FILE_HEADER_BYTES - SIGNATURE.length - 2);

  const chunks: StoredChunk[] = [];
  let expanded = 0;
  for (;;) {
    if (reader.remaining < CHUNK_HEADER_BYTES) throw cutOff(`after ${file.length} bytes, before its END chunk`);
    const name = String.fromCharCode(...reader.bytes(4));
    const [compressed, size] = [reader.u32(), reader.u32(), reader.u32()];
    if ((compressed || size) > reader.remaining) throw cutOff(`after ${file.length} bytes, inside a chunk`);
    if (name === END) break;
    expanded += size;
    checkLimit("decompressedBytes", expanded);
    checkLimit("chunks", chunks.length + 1);
    chunks.push({ name, bytes: reader.bytes(compressed || size), size: compressed ? size : undefined });
  }
  for (const chunk of chunks) yield { name: chunk.name, bytes: expand(chunk) };
}

function expand({ name, bytes, size }: StoredChunk): Uint8Array {
  if (size === undefined) return bytes;
  const decompress = ZSTANDARD_MAGIC.equals(bytes.subarray(0, 4)) ? decompressZstandard : decompressLz4;
  const expanded = decompress(bytes, size);
  if (expanded?.length !== size)
    throw damaged(`a ${JSON.stringify(name)} chunk does not decompress to its stated size`);
  return expanded;
}

function decompressZstandard(frame: Uint8Array, size: number): Uint8Array | undefined {
  try {
    // Unlike Bun's own call, this one stops at a size, whatever the frame claims.
    const { buffer, byteOffset, length } = zstdDecompressSync(frame, { maxOutputLength: Math.max(size, 1) });
    return new Uint8Array(buffer, byteOffset, length);
  } catch {
    return undefined;
  }
}

/** Frames chunks as a file, compressed with Zstandard as current Studio does. */
export function writeChunks(
  classCount: number,
  instanceCount: number,
  chunks: Iterable<Chunk>,
  compress = true,
): Uint8Array {
  const writer = new ByteWriter();
  const frame = ({ name, bytes }: Chunk, compressed?: Uint8Array): void => {
    writer.bytes(Buffer.from(name, "latin1"));
    for (const field of [compressed?.length ?? 0, bytes.length, 0]) writer.int32(field);
    writer.bytes(compressed ?? bytes);
  };

  writer.bytes(SIGNATURE);
  writer.int16(0);
  for (const field of [classCount, instanceCount, 0, 0]) writer.int32(field);
  for (const chunk of chunks) {
    const compressed = compress ? Bun.zstdCompressSync(chunk.bytes) : chunk.bytes;
    frame(chunk, compressed.length < chunk.bytes.length ? compressed : undefined);
  }
  frame({ name: END, bytes: Buffer.from("</roblox>") });
  return writer.finish();
}
