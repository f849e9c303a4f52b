/** Throws unless the value is a list of instances. */
export function nodes(objects: unknown): Node[];
