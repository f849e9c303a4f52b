import type { Frame } from "./call-stack.ts";

interface CallNode {
  TotalDuration: number;
  FunctionIds?: number[];
  NodeIds?: number[];
}

interface ProfiledFunction {
  Source: string;
  Name?: string;
  Line: number;
  TotalDuration: number;
}

/** A runaway recursion would otherwise make a node for each of its levels. */
const DEEPEST = 100;

/** Samples added up as a tree of calls, in the format that Studio's Script Profiler exports. Ids start at 1. */
export class Profile {
  private readonly startedAt = Date.now();
  private readonly nodes: CallNode[] = [{ TotalDuration: 0 }];
  private readonly functions: ProfiledFunction[] = [];
  private readonly functionIds = new Map<string, number>();

  /** `frames` are innermost first. */
  add(frames: Frame[], microseconds: number): void {
    if (frames.length === 0) return;
    const ids = frames.slice(0, DEEPEST).map((frame) => this.idOf(frame));
    for (const id of new Set(ids)) this.functions[id - 1].TotalDuration += microseconds;
    let node = this.nodes[0];
    node.TotalDuration += microseconds;
    for (const id of ids.reverse()) {
      node = this.childOf(node, id);
      node.TotalDuration += microseconds;
    }
  }

  private idOf({ prototype }: Frame): number {
    const [Source, Name, Line] = [prototype.source, prototype.name, prototype.field("lineDefined")];
    return this.functionIds.getOrInsertComputed(`${Line} ${Name} ${Source}`, () =>
      this.functions.push({ Source, Name, Line, TotalDuration: 0 }),
    );
  }

  private childOf(node: CallNode, functionId: number): CallNode {
    node.FunctionIds ??= [];
    node.NodeIds ??= [];
    if (!node.FunctionIds.includes(functionId)) {
      node.FunctionIds.push(functionId);
      node.NodeIds.push(this.nodes.push({ TotalDuration: 0 }));
    }
    return this.nodes[node.NodeIds[node.FunctionIds.indexOf(functionId)] - 1];
  }

  toJSON(): object {
    return {
      Version: 2,
      SessionStartTime: this.startedAt,
      SessionEndTime: Date.now(),
      Categories: [{ Name: "Heartbeat", NodeId: 1 }],
      Nodes: this.nodes,
      Functions: this.functions,
    };
  }
}
