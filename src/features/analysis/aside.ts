const MOST_SECONDS = 8;

/** Analysis beside a write. It gives nothing if it fails or is slow, since the write must not fail for its sake. */
export async function aside<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  const { promise: late, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(resolve, MOST_SECONDS * 1000);
  const result = await Promise.race([work().catch(() => undefined), late]);
  clearTimeout(timer);
  return result;
}

export function withNote<Output extends { note?: string }>(output: Output, note: string): Output {
  return { ...output, note: output.note ? `${output.note} ${note}` : note };
}
