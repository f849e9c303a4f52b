/** A whole body, or `tooLarge()` thrown as soon as it passes `mostBytes`. */
export async function readAtMost(
  body: ReadableStream<Uint8Array> | null,
  mostBytes: number,
  tooLarge: () => Error,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    length += chunk.length;
    if (length > mostBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
