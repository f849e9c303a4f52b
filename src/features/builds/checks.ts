import { BoxTree, boxesMeet } from "../../geometry/box-tree.ts";
import { areWithin } from "../../geometry/distance.ts";
import { type Box, boxOf, fillsItsBox, reach, type Solid } from "../../geometry/solid.ts";
import { round, roundVector, unit } from "../../geometry/vectors.ts";
import { paced } from "./pace.ts";

const TOUCHING_GAP = 0.05;
const NAMED_AT_MOST = 5;
/** Thousands of long slanted parts can all have overlapping boxes, which would mean comparing every pair. */
const MAX_COMPARISONS = 400_000;

/** Skew directions: two solids of one shape and centre that reach equally far in all of them are the same. */
const PROBES = Array.from({ length: 12 }, (_, n) =>
  unit([Math.sin(n * 2.4 + 1), (n - 5.5) / 5, Math.cos(n * 2.4 + 1)]),
);

interface Piece {
  index: number;
  solid: Solid;
  box: Box;
}

/** Likely mistakes: parts that fill the same space, and parts that touch nothing. */
export async function findMistakes(solids: Solid[]): Promise<string[]> {
  const { distinct, duplicates } = await findDuplicates(solids);
  const { alone, unchecked } = await findAlone(distinct);
  const isOnGround = ({ box }: Piece): boolean => box.min[1] <= TOUCHING_GAP && box.max[1] >= -TOUCHING_GAP;
  const floating = alone.filter((piece) => !isOnGround(piece));
  return [
    ...summary("Duplicate parts", duplicates, ([copy, first]) => `${label(copy)} repeats parts[${first.index}]`),
    ...summary("Parts that touch nothing", floating, label),
    ...summary("Parts that touch nothing but the ground at y=0", alone.filter(isOnGround), label),
    ...summary("Parts too crowded to check for contact", unchecked, label),
  ];
}

function label({ index, solid }: Piece): string {
  return `parts[${index}] at ${JSON.stringify(roundVector(solid.centre, 2))}`;
}

function summary<Item>(title: string, items: Item[], describe: (item: Item) => string): string[] {
  if (items.length === 0) return [];
  const more = items.length > NAMED_AT_MOST ? "; …" : "";
  return [`${title} (${items.length}): ${items.slice(0, NAMED_AT_MOST).map(describe).join("; ")}${more}`];
}

async function findDuplicates(solids: Solid[]): Promise<{ distinct: Piece[]; duplicates: [Piece, Piece][] }> {
  const distinct: Piece[] = [];
  const duplicates: [Piece, Piece][] = [];
  const firstAtPlace = new Map<string, Piece>();
  const byForm = new Map<string, Piece>();
  const formOf = (place: string, { solid }: Piece): string =>
    `${place} ${PROBES.map((probe) => round(reach(solid, ...probe), 3))}`;

  await paced(solids.entries(), ([index, solid]) => {
    const piece = { index, solid, box: boxOf(solid) };
    const place = `${solid.shape} ${roundVector(solid.centre, 3)}`;
    const first = firstAtPlace.get(place);
    if (first) {
      byForm.set(formOf(place, first), first);
      const form = formOf(place, piece);
      const original = byForm.get(form);
      if (original) return void duplicates.push([piece, original]);
      byForm.set(form, piece);
    } else firstAtPlace.set(place, piece);
    distinct.push(piece);
  });
  return { distinct, duplicates };
}

async function findAlone(pieces: Piece[]): Promise<{ alone: Piece[]; unchecked: Piece[] }> {
  const alone: Piece[] = [];
  const unchecked: Piece[] = [];
  if (pieces.length < 2) return { alone, unchecked };
  const tree = new BoxTree(pieces);
  const touched = new Set<Piece>();
  let comparisons = 0;

  await paced(pieces.entries(), ([position, piece]) => {
    if (touched.has(piece)) return;
    if (comparisons > MAX_COMPARISONS) return void unchecked.push(piece);
    const touches = (other: Piece): boolean => {
      comparisons++;
      if (other === piece) return false;
      return (
        (fillsItsBox(piece.solid) && fillsItsBox(other.solid)) || areWithin(piece.solid, other.solid, TOUCHING_GAP)
      );
    };
    // Most parts touch the one made next, which spares the search.
    const next = pieces[(position + 1) % pieces.length];
    const neighbour =
      boxesMeet(piece.box, next.box, TOUCHING_GAP) && touches(next)
        ? next
        : tree.find(piece.box, TOUCHING_GAP, touches);
    if (neighbour) touched.add(neighbour);
    else alone.push(piece);
  });
  return { alone, unchecked };
}
