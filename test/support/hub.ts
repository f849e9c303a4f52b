import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { probeHub } from "../../src/client/lifecycle.ts";
import { restToken } from "../../src/config/secrets.ts";
import { Failure } from "../../src/contract/errors.ts";
import { operationNamed } from "../../src/contract/index.ts";
import { checkReply } from "./replies.ts";

export const repository = join(import.meta.dir, "..", "..");
export const program = process.env.RBX_TEST_BINARY
  ? [process.env.RBX_TEST_BINARY]
  : [process.execPath, join(repository, "src", "main.ts")];

export const shared = (path = "") => join(repository, "..", "shared", path);
export const hasShared = existsSync(shared("roblox-files"));

/** `npm test` points the system's temporary folder at one that it removes afterwards. */
export function tempFolder() {
  return realpathSync(mkdtempSync(join(tmpdir(), "rbx-test-")));
}

/** Below the range that the system hands to outgoing connections, so that it stays free while a hub restarts. */
export function freePort() {
  for (;;) {
    const port = 12_000 + Math.floor(Math.random() * 20_000);
    try {
      Bun.listen({ hostname: "127.0.0.1", port, socket: { data() {} } }).stop(true);
      return port;
    } catch {}
  }
}

export async function until<Value>(
  condition: () => Value | Promise<Value>,
  seconds = 40,
): Promise<Exclude<NonNullable<Value>, false>> {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await Bun.sleep(20)) {
    const value = await condition();
    if (value) return value as Exclude<NonNullable<Value>, false>;
  }
  throw new Error(`Gave up waiting for ${condition}`);
}

/** The text of an MCP tool result. */
export const textOf = (result: Json): string => result.content.find((block: Json) => block.type === "text").text;

// biome-ignore lint/suspicious/noExplicitAny: tests send wrong input on purpose, and read replies freely
export type Json = any;
type Environment = Record<string, string | undefined>;

export interface ProcessOptions {
  stdin?: string | Uint8Array;
  cwd?: string;
  env?: Environment;
}

export interface CallOptions {
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export type TestHub = Awaited<ReturnType<typeof startHub>>;

export async function runProcess(command: string[], { stdin, ...options }: ProcessOptions = {}) {
  const input = stdin === undefined ? "ignore" : Buffer.from(stdin);
  const child = Bun.spawn(command, { stdin: input, stdout: "pipe", stderr: "pipe", ...options });
  const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  return { code, stdout, stderr };
}

/** A hub with its own port, folders and Open Cloud address. With `start: false` it is only prepared. */
export async function startHub({ env: extra = {} as Environment, start = true } = {}) {
  const folder = tempFolder();
  const [home, project, user] = ["config", "project", "user"].map((name) => join(folder, name));
  for (const each of [project, user]) mkdirSync(each);
  const port = freePort();
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(ROBLOX|RBX_PLACE|XDG_)/.test(name))),
    HOME: user,
    USERPROFILE: user,
    RBX_STUDIO_MCP_PORT: String(port),
    RBX_STUDIO_MCP_HOME: home,
    ROBLOX_API_BASE_URL: `http://127.0.0.1:${freePort()}`,
    ...extra,
  };
  const url = `http://127.0.0.1:${port}`;
  const token = restToken(home);
  const clients: Client[] = [];
  const probe = () => probeHub({ port, home });

  const hub = {
    env,
    port,
    home,
    project,
    url,
    token,
    fetch: (path: string, init: Omit<RequestInit, "headers"> & CallOptions = {}): Promise<Response> =>
      fetch(url + path, { timeout: false, ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } }),

    /** The raw HTTP response to one operation. */
    request(tool: string, input: Json = {}, { headers = {}, signal }: CallOptions = {}): Promise<Response> {
      const { method, path } = operationNamed(tool);
      const rest = { ...input };
      let address = path.replace(/:(\w+)/g, (_, name) => {
        delete rest[name];
        return encodeURIComponent(input[name]);
      });
      const inQuery = method === "GET" || method === "DELETE";
      const pairs = Object.entries(rest).filter(([, value]) => value !== undefined);
      if (inQuery) {
        address += `?${new URLSearchParams(pairs.map(([k, v]): [string, string] => [k, typeof v === "string" ? v : JSON.stringify(v)]))}`;
      }
      const caller = {
        accept: "application/json",
        "x-rbx-client": "test",
        "x-rbx-project": encodeURI(project),
        "x-roblox-api-base-url": env.ROBLOX_API_BASE_URL,
      };
      const body = inQuery ? undefined : JSON.stringify(rest);
      return hub.fetch(address, { method, body, signal, headers: { ...caller, ...headers } });
    },

    async call(tool: string, input: Json = {}, options: CallOptions = {}): Promise<Json> {
      const response = await hub.request(tool, input, options);
      const body: Json = await response.json();
      if (!response.ok) throw Failure.fromBody(body);
      checkReply(tool, body);
      return body;
    },

    async fail(tool: string, input: Json = {}, options: CallOptions = {}): Promise<Json> {
      const response = await hub.request(tool, input, options);
      const body = await response.json();
      if (response.ok) throw new Error(`${tool} succeeded: ${JSON.stringify(body).slice(0, 500)}`);
      return body;
    },

    async mcp({ env: own = {}, args = [] as string[], capabilities = {}, cwd = project } = {}): Promise<Client> {
      const client = new Client({ name: "test", version: "1" }, { capabilities });
      const [command, ...first] = program;
      clients.push(client);
      await client.connect(
        new StdioClientTransport({ command, args: [...first, "--stdio", ...args], env: { ...env, ...own }, cwd }),
      );
      return client;
    },

    cli: (args: string[], { env: own = {}, ...options }: ProcessOptions = {}) =>
      runProcess([...program, ...args], { cwd: project, ...options, env: { ...env, ...own } }),

    async start() {
      const child = Bun.spawn([...program, "serve"], { env, cwd: folder, stdout: "ignore", stderr: "inherit" });
      await until(async () => (await probe()).state === "running" || child.exitCode !== null);
    },

    /** Ends the hub on this test's port, whether the test or one of its adapters started it. */
    async kill() {
      const before = await probe();
      if (before.state !== "running" || before.identity.pid === process.pid) return;
      process.kill(before.identity.pid, "SIGKILL");
      await until(async () => {
        const now = await probe();
        return now.state !== "running" || now.identity.bootId !== before.identity.bootId;
      });
    },

    async close() {
      await Promise.all(clients.map((client) => client.close()));
      await hub.kill();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
  if (start) await hub.start();
  return hub;
}
