import { ensureHub } from "../client/lifecycle.ts";
import { hubUrl, readSettings } from "../config/settings.ts";

export async function run(): Promise<number> {
  const settings = readSettings();
  const { version, pid } = await ensureHub(settings);
  console.log(`The hub is running on ${hubUrl(settings)} (version ${version}, pid ${pid}).`);
  return 0;
}
