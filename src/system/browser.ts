/** Opens the address in the program that BROWSER names, or else in the default browser. */
export async function openInBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  await open(url, process.env.BROWSER ? { app: { name: process.env.BROWSER } } : {});
}
