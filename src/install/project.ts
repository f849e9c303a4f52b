import { existsSync } from "node:fs";
import { projectConfig } from "./clients.ts";
import { ConfigDocument } from "./config/document.ts";
import { ENTRY_NAME, type Launch, pointAt } from "./entry.ts";
import { claimName, oldEntries, retire, withEntryToPaste } from "./register.ts";
import { launchOf, programPath, type Setup, type Step } from "./setup.ts";

export interface Pin {
  placeId: string;
  placeName?: string;
}

/** Pins the agents of the project in `folder` to one place. */
export function pinProject(setup: Setup, folder: string, pin: Pin, keepOld: boolean): Step {
  const file = projectConfig(folder);
  const installed = programPath(setup.computer);
  const launch = launchOf(setup, existsSync(installed) ? installed : setup.executable);
  launch.env = { RBX_PLACE_ID: pin.placeId, ...(pin.placeName && { RBX_PLACE_NAME: pin.placeName }), ...launch.env };
  const place = `place ${pin.placeId}${pin.placeName ? ` "${pin.placeName}"` : ""}`;
  const edited = () => edit(setup, new ConfigDocument(file), launch, keepOld);
  try {
    const { document, displaced } = edited();
    if (!document.changed) return { summary: `${file.path} is already pinned to ${place}` };
    return {
      summary: [`${file.path}: pin ${ENTRY_NAME} to ${place}`, ...displaced].join("; "),
      displaces: displaced.length > 0,
      async apply() {
        const backup = await edited().document.save(setup.settings.home);
        return backup && `Backup: ${backup}`;
      },
    };
  } catch (thrown) {
    return { summary: `${file.path} cannot be edited`, problem: withEntryToPaste(thrown, file, launch) };
  }
}

function edit(
  setup: Setup,
  document: ConfigDocument,
  launch: Launch,
  keepOld: boolean,
): { document: ConfigDocument; displaced: string[] } {
  const path = [document.file.section, ENTRY_NAME];
  const old = keepOld ? [] : oldEntries(setup, document).filter((listed) => listed.path.at(-1) !== ENTRY_NAME);
  const displaced = old.map(({ path, server }) => `set aside "${path.at(-1)}", which is ${server}`);
  if (claimName(setup, document, launch, keepOld)) displaced.push(`replace the other server named ${ENTRY_NAME}`);
  pointAt(document, path, launch);
  // A name left from an earlier pin would match no window of the new place.
  document.set([...path, "env", "RBX_PLACE_NAME"], launch.env.RBX_PLACE_NAME);
  for (const listed of old) retire(document, listed, launch);
  return { document, displaced };
}
