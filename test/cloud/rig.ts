import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { callerFromEnvironment } from "../../src/contract/caller.ts";
import { Failure } from "../../src/contract/errors.ts";
import { operationNamed } from "../../src/contract/index.ts";
import { validateInput } from "../../src/contract/validate.ts";
import { handlers as realHandlers } from "../../src/features/cloud/index.ts";
import { liveHandlers } from "../../src/features/live/index.ts";
import { uploadHandlers } from "../../src/features/uploads/index.ts";
import { tempFolder } from "../support/hub.ts";
import { png, startOpenCloud, writeSignedPolicy } from "../support/open-cloud.ts";
import { checkReply } from "../support/replies.ts";

export const START = Date.parse("2030-01-01T00:00:00Z");

export const confirmation = ({ planId, confirmPhrase }) => ({ planId, confirm: true, confirmPhrase });
export const statuses = ({ files }) => files.map(({ status }) => status);
export const auditOf = (home) =>
  readFileSync(join(home, "upload-audit.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A WAV file of one sample. */
export function wav(sample) {
  const bytes = Buffer.from(
    "RIFF&\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x02\0\0\0\0\0",
    "latin1",
  );
  bytes.writeInt16LE(sample, 44);
  return bytes;
}

export const rbxmx = (name, className = "Model") =>
  `<roblox version="4"><Item class="${className}" referent="RBX0"><Properties><string name="Name">${name}</string></Properties></Item></roblox>`;

/** The handlers with a clock that jumps instead of sleeping, over real files and real HTTP to the stand-in. */
export async function startRig() {
  const root = tempFolder();
  const [home, project] = [join(root, "home"), join(root, "project")];
  mkdirSync(project);
  const cloud = await startOpenCloud();
  const clock = {
    time: START,
    sleeps: [],
    onSleep: undefined,
    now: () => clock.time,
    async sleep(milliseconds, signal) {
      clock.sleeps.push(milliseconds);
      await clock.onSleep?.();
      if (!signal?.aborted) clock.time += milliseconds;
    },
  };
  const live = liveHandlers(clock);
  let handlers = uploadHandlers(clock);

  const rig = {
    root,
    home,
    project,
    cloud,
    clock,
    progress: [],
    policy: (fields = {}) => writeSignedPolicy(home, { allowed_roots: [project], ...fields }),
    restart() {
      handlers = uploadHandlers(clock);
    },
    write(name, content) {
      const path = join(project, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    },
    images: (count, from = 0) =>
      Array.from({ length: count }, (_, index) => ({
        filePath: rig.write(`image-${String(from + index).padStart(2, "0")}.png`, png(from + index)),
        assetType: "Image",
      })),
    async call(name, input = {}, { caller = {}, ...context } = {}) {
      const output = await { ...realHandlers, ...live, ...handlers }[name](validateInput(operationNamed(name), input), {
        home,
        caller: { ...callerFromEnvironment(cloud.env), project, ...caller },
        signal: new AbortController().signal,
        progress: (message) => rig.progress.push(message),
        askPerson: () => undefined,
        ...context,
      });
      const sent = JSON.parse(JSON.stringify(output));
      checkReply(name, sent);
      return sent;
    },
    /** The error beside the partial output, as a caller gets it. */
    fail: (name, input, context?) =>
      rig.call(name, input, context).then(
        (output) => Promise.reject(new Error(`${name} succeeded: ${JSON.stringify(output)}`)),
        (thrown) => (thrown instanceof Failure ? JSON.parse(JSON.stringify(thrown.toBody())) : Promise.reject(thrown)),
      ),
    /** Plans a batch of new images, and returns what confirms it. */
    batch: async (count, from = 0) =>
      confirmation(await rig.call("plan_upload_batch", { items: rig.images(count, from) })),
    single: async (seed = 99) => confirmation(await rig.call("plan_upload", rig.images(1, seed)[0])),
    audit: () => auditOf(home),
    events: () => rig.audit().map(({ event }) => event),
    /** Puts a folder in a file's place, which stops root too. Returns the function that undoes it. */
    makeUnwritable(name = "upload-audit.jsonl") {
      const path = join(home, name);
      renameSync(path, `${path}.kept`);
      mkdirSync(path);
      return () => {
        rmSync(path, { recursive: true });
        renameSync(`${path}.kept`, path);
      };
    },
    /** Holds the next upload at the stand-in. `arrived` resolves when it is there. */
    holdUpload() {
      const [arrival, gate] = [Promise.withResolvers(), Promise.withResolvers()];
      cloud.intercept.upload = () => {
        cloud.intercept.upload = undefined;
        arrival.resolve();
        return gate.promise;
      };
      return { arrived: arrival.promise, release: () => gate.resolve() };
    },
    async close() {
      rmSync(root, { recursive: true, force: true });
      await cloud.close();
    },
  };
  await rig.policy();
  return rig;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
