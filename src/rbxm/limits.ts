import { Failure } from "../contract/errors.ts";

/** What a file may hold. The limits bound the memory that a damaged or hostile file can claim. */
export const FILE_LIMITS = {
  fileBytes: 2 ** 30,
  decompressedBytes: 2 ** 30,
  chunks: 200_000,
  instances: 2_000_000,
  sharedStrings: 2_000_000,
  propertyValues: 100_000_000,
  columns: 1_000,
  nesting: 10_000,
} as const;

const UNITS: Record<keyof typeof FILE_LIMITS, string> = {
  fileBytes: "bytes",
  decompressedBytes: "bytes once decompressed",
  chunks: "chunks",
  instances: "instances",
  sharedStrings: "shared strings",
  propertyValues: "property values",
  columns: "properties in one class",
  nesting: "levels of nesting",
};

/** Hears of the instances as a reader counts them, and throws to stop it. */
export type InstanceCheck = (count: number) => void;

export function checkLimit(limit: keyof typeof FILE_LIMITS, amount: number): void {
  if (amount <= FILE_LIMITS[limit]) return;
  throw new Failure(
    "too_large",
    `The file has more than ${FILE_LIMITS[limit].toLocaleString("en-US")} ${UNITS[limit]}, which is the limit.`,
    "Split it into smaller models in Studio. If it is not that large, it is damaged: use another copy.",
  );
}
