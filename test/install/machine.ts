import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { freePort, program, runProcess, tempFolder } from "../support/hub.ts";

export function put(path, content = "", mode = undefined) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
  return path;
}

export const read = (path) => readFileSync(path, "utf8");
export const readJson = (path) => JSON.parse(read(path));

/** Every file under a folder, with its content. */
export function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile() !== false);
  return Object.fromEntries(files.map((path) => [relative(folder, path), readFileSync(path, "latin1")]));
}

/** A user's account on any system. Its environment names nothing of the real one but PATH. */
export function fakeUser(platform = process.platform) {
  const root = tempFolder();
  const userHome = join(root, "Zoë 山田 & O'Neil");
  const project = join(root, "my game");
  for (const folder of [userHome, project]) mkdirSync(folder);
  const settings = { port: freePort(), home: join(root, "config folder") };
  const environment = {
    PATH: process.env.PATH,
    ...(process.env.SystemRoot && { SystemRoot: process.env.SystemRoot }),
    HOME: userHome,
    USERPROFILE: userHome,
    APPDATA: join(userHome, "AppData", "Roaming"),
    LOCALAPPDATA: join(userHome, "AppData", "Local"),
    RBX_STUDIO_MCP_PORT: String(settings.port),
    RBX_STUDIO_MCP_HOME: settings.home,
    ROBLOX_API_BASE_URL: `http://127.0.0.1:${freePort()}`,
  };
  return {
    root,
    project,
    settings,
    environment,
    plugins: join(root, "Studio plugins"),
    at: (path) => join(userHome, path),
    computer: { platform, userHome, environment },
    program,
    cli(args, env = {}) {
      return runProcess([...this.program, ...args], { cwd: project, env: { ...environment, ...env } });
    },
  };
}
