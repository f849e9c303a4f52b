import { distance } from "fastest-levenshtein";

const LONGEST_COMPARED = 100;

/** How many slips turn one into the other. Case is not counted, and two letters swapped are one. */
function slips(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2) ? 1 : 2;
}

/** The name that was probably meant, if any is close. */
export function likelyName(name: string, names: Iterable<string>, most = name.length < 6 ? 1 : 2): string | undefined {
  if (name.length > LONGEST_COMPARED) return undefined;
  const lower = name.toLowerCase();
  let [best, least]: [string | undefined, number] = [undefined, most + 1];
  for (const candidate of names) {
    if (candidate === name || Math.abs(candidate.length - name.length) > most) continue;
    const score = slips(lower, candidate.toLowerCase()) + (candidate[0] === name[0] ? 0 : 0.5);
    if (score < least) [best, least] = [candidate, score];
  }
  return best;
}

export function didYouMean(likely: string | undefined): string | undefined {
  return likely && `Did you mean ${likely}?`;
}
