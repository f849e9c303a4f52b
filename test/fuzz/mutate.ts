/** A seeded source of whole numbers below a bound. */
export function randomFrom(seed) {
  let drawn = 0;
  return (bound) => Bun.hash.xxHash32(String(drawn++), seed) % bound;
}

const EDGES = [0, 1, 0x7f, 0xff, 0x7fff, 0xffff, 1_999_999, 0x7fffffff, 0x80000000, 0xffffffff];

/** The bytes after one to three small changes. `words` are pieces of the format's syntax. */
export function mutate(original, random, words = []) {
  let bytes = Buffer.from(original);
  for (let left = 1 + random(3); left > 0; left--) {
    const at = random(bytes.length + 1);
    const span = 1 + random(random(4) === 0 ? 200 : 8);
    const splice = (removed, inserted) =>
      Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + removed)]);
    const from = random(bytes.length + 1);
    const choices = [
      () => splice(1, [random(256)]),
      () => splice(1, [(bytes[at] ?? 0) ^ (1 << random(8))]),
      () => splice(4, Uint32Array.of(EDGES[random(EDGES.length)]).buffer),
      () => splice(span, []),
      () => splice(0, bytes.subarray(from, from + span)),
      ...Array(words.length > 0 ? 5 : 0).fill(() => splice(random(2) * span, words[random(words.length)])),
    ];
    bytes = choices[random(choices.length)]();
  }
  return bytes;
}
