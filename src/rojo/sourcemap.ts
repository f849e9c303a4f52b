import { Failure } from "../contract/errors.ts";

export interface SourcemapNode {
  name: string;
  className: string;
  filePaths?: string[];
  children?: SourcemapNode[];
}

export interface MappedInstance {
  /** From the project's root down; empty for the root. */
  names: string[];
  className: string;
  /** Relative to the project file's folder. */
  files: string[];
}

export function parseSourcemap(text: string): MappedInstance[] {
  const mapped: MappedInstance[] = [];
  const visit = ({ className, filePaths = [], children = [] }: SourcemapNode, names: string[]): void => {
    mapped.push({ names, className, files: filePaths.map((file) => file.replaceAll("\\", "/")) });
    for (const child of children) visit(child, [...names, child.name]);
  };
  const root = sourcemapIn(text);
  if (root) visit(root, []);
  return mapped;
}

/** A project without scripts has the sourcemap `null`. */
export function sourcemapIn(text: string): SourcemapNode | null {
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure("failed", `Rojo printed no sourcemap but: ${text.slice(0, 300)}`, "Check `rojo --version`.");
  }
}

export function instancePath(root: string, names: string[]): string {
  const quote = (name: string): string => `["${name.replace(/["\\]/g, "\\$&")}"]`;
  return root + names.map((name) => (/^[A-Za-z_]\w*$/.test(name) ? `.${name}` : quote(name))).join("");
}
