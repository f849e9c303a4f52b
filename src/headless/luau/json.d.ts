export function encode(value: unknown): string;
export function decode(source: string): unknown;
