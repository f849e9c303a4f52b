import { statSync } from "node:fs";
import { join } from "node:path";
import { getBuildPicture, listLibrary } from "../../contract/builds.ts";
import type { Caller } from "../../contract/caller.ts";
import { Failure } from "../../contract/errors.ts";
import type { ArgumentsOf, Operation, OutputOf } from "../../contract/operation.ts";
import { captureScreenshot } from "../../contract/seeing.ts";
import { listUploadPlans } from "../../contract/uploads.ts";
import { getConnectedInstances, listCalls } from "../../contract/windows.ts";

export interface PageHub {
  token: string;
  /** Runs a read operation. */
  call(name: string, input: Record<string, unknown>, caller?: Caller): Promise<unknown>;
}

/** Whoever opened the page, and the projects whose calls it has shown since. */
export interface Viewer {
  caller: Caller;
  projects: Set<string>;
}

interface Library {
  project: string;
  /** Newest first. */
  builds: { id: string; partCount: number; savedAt: number }[];
  total: number;
  problem?: string;
}

const MOST_BUILDS = 24;
const VIEW_PIXELS = 640;

function read<Declared extends Operation>(
  hub: PageHub,
  { name }: Declared,
  input: ArgumentsOf<Declared> & { instance_id?: string },
  caller: Caller = {},
): Promise<OutputOf<Declared>> {
  return hub.call(name, input, caller);
}

export async function activity(hub: PageHub, viewer: Viewer): Promise<object> {
  const [{ instances, refused }, { calls }, { plans }] = await Promise.all([
    read(hub, getConnectedInstances, {}),
    read(hub, listCalls, {}),
    read(hub, listUploadPlans, {}),
  ]);
  for (const { project } of calls) if (project) viewer.projects.add(project);
  return { instances, refused, calls, plans };
}

export function libraries(hub: PageHub, viewer: Viewer): Promise<Library[]> {
  return Promise.all(
    [...viewer.projects].map(async (project) => {
      try {
        const { library, builds, total } = await read(hub, listLibrary, {}, callerIn(project, viewer));
        const dated = builds.map(({ id, partCount }) => {
          const savedAt = statSync(join(library, `${id}.json`), { throwIfNoEntry: false })?.mtimeMs ?? 0;
          return { id, partCount, savedAt };
        });
        return { project, total, builds: dated.sort((a, b) => b.savedAt - a.savedAt).slice(0, MOST_BUILDS) };
      } catch (thrown) {
        return { project, total: 0, builds: [], problem: Failure.from(thrown).message };
      }
    }),
  );
}

export async function picture(hub: PageHub, viewer: Viewer, query: URLSearchParams): Promise<object> {
  const project = query.get("project") ?? "";
  if (!viewer.projects.has(project))
    throw new Failure("forbidden", "The page does not show that project.", "Reload it.");
  return read(hub, getBuildPicture, { id: query.get("id") ?? "" }, callerIn(project, viewer));
}

/** Only of a headless window: a capture in Studio would get in the person's way. */
export async function view(hub: PageHub, query: URLSearchParams): Promise<object> {
  const { instances } = await read(hub, getConnectedInstances, {});
  const window = instances.find(({ id, headless }) => headless && id === query.get("window"));
  if (!window) throw new Failure("not_found", "That headless window is not open.", "Reload the page.");
  return read(hub, captureScreenshot, { instance_id: window.id, maxSize: VIEW_PIXELS });
}

function callerIn(project: string, { caller }: Viewer): Caller {
  return project === caller.project ? caller : { project };
}
