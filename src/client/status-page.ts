import { restToken } from "../config/secrets.ts";
import { hubUrl, type Settings } from "../config/settings.ts";
import { listLibrary } from "../contract/builds.ts";
import { callerToHeaders } from "../contract/caller.ts";
import { type ErrorBody, Failure, messageOf } from "../contract/errors.ts";
import { openInBrowser } from "../system/browser.ts";
import { loopbackFetch } from "../system/loopback.ts";
import { localCaller } from "./caller.ts";
import { ensureHub } from "./lifecycle.ts";

export async function openStatusPage(settings: Settings): Promise<void> {
  await ensureHub(settings);
  const { project, buildLibrary } = localCaller("status");
  const response = await loopbackFetch(`${hubUrl(settings)}/page/ticket`, {
    method: "POST",
    headers: {
      ...callerToHeaders({ project, buildLibrary }, listLibrary),
      authorization: `Bearer ${restToken(settings.home)}`,
    },
  });
  const body = (await response.json()) as { ticket: string } & ErrorBody;
  if (!response.ok) throw Failure.fromBody(body);
  const url = `${hubUrl(settings)}/#${body.ticket}`;
  console.log(`Status page: ${url}\nThe link works once, within two minutes.`);
  await openInBrowser(url).catch((thrown) => console.error(`No browser opened (${messageOf(thrown)}). Use the link.`));
}
