import { crc32, deflateSync } from "node:zlib";

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
const EIGHT_BIT_RGB = [8, 2, 0, 0, 0];
const UNFILTERED = Uint8Array.of(0);

/** Rows of red, green and blue bytes. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Uses the runtime's own zlib: an encoder in JavaScript takes twenty times as long, and holds up the hub. */
export function toPng({ width, height, data }: Pixels): Buffer {
  const rows = Array.from({ length: height }, (_, y) => [
    UNFILTERED,
    new Uint8Array(data.buffer, data.byteOffset + y * width * 3, width * 3),
  ]);
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.from(EIGHT_BIT_RGB)])),
    chunk("IDAT", deflateSync(Buffer.concat(rows.flat()))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

function chunk(type: string, content: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), content]);
  return Buffer.concat([word(content.length), body, word(crc32(body))]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
