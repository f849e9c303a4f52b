import { restToken } from "../config/secrets.ts";
import { readSettings } from "../config/settings.ts";

export async function run(): Promise<number> {
  console.log(restToken(readSettings().home));
  return 0;
}
