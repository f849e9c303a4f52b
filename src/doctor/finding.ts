/** `note` is for what only some users need, and does not fail the check. */
export interface Finding {
  level: "ok" | "note" | "fail";
  subject: string;
  detail: string;
  fix?: string;
}

export const ok = (subject: string, detail: string): Finding => ({ level: "ok", subject, detail });
export const note = (subject: string, detail: string, fix?: string): Finding => ({
  level: "note",
  subject,
  detail,
  fix,
});
export const fail = (subject: string, detail: string, fix: string): Finding => ({
  level: "fail",
  subject,
  detail,
  fix,
});
