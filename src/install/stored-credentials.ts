import { mkdirSync } from "node:fs";
import { type Credentials, credentialsPath, credentialsText } from "../config/credentials.ts";
import { writeAtomically } from "../system/files.ts";

export async function storeCredentials(home: string, credentials: Credentials): Promise<void> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  await writeAtomically(credentialsPath(home), credentialsText(credentials), 0o600);
}
