/** One line on a terminal that each step replaces. A log or a pipe gets none of it. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY) return;
  const line = text.replace(/\p{Cc}/gu, " ").slice(0, (process.stderr.columns || 80) - 1);
  process.stderr.write(`\r\x1b[K${line}`);
}

export const clearProgress = (): void => showProgress("");
