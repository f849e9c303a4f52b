/** Hands the place's rows to the host. */
export function send(): { ticket: number; leftOut: string[] };
