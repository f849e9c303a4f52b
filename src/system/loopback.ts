/** A request to the hub: never through a proxy, which would see the token, and with no time limit of Bun's own. */
export function loopbackFetch(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: "manual", proxy: false, timeout: false } as RequestInit);
}

export function wasRefused(error: unknown): boolean {
  return ["ConnectionRefused", "ECONNREFUSED"].includes((error as NodeJS.ErrnoException).code ?? "");
}
