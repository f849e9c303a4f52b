/** What Studio's Script Profiler exports. Ids start at 1, and times are microseconds. */
interface ScriptProfile {
  Categories?: { NodeId: number }[];
  Nodes?: { TotalDuration?: number; FunctionIds?: number[]; NodeIds?: number[] }[];
  Functions?: { Name?: string; Source?: string; Line?: number }[];
}

/** One weighted sample for each distinct stack. See https://www.speedscope.app/file-format-schema.json. */
export function toSpeedscope({ Categories = [], Nodes = [], Functions = [] }: ScriptProfile, name: string): object {
  const samples: number[][] = [];
  const weights: number[] = [];
  const visit = (nodeId: number, stack: number[]): number => {
    const { TotalDuration = 0, FunctionIds = [], NodeIds = [] } = Nodes[nodeId - 1];
    const inCallees = NodeIds.reduce((sum, id, index) => sum + visit(id, [...stack, FunctionIds[index] - 1]), 0);
    if (stack.length > 0 && TotalDuration > inCallees) {
      samples.push(stack);
      weights.push(TotalDuration - inCallees);
    }
    return TotalDuration;
  };
  for (const { NodeId } of Categories) visit(NodeId, []);
  const endValue = weights.reduce((sum, weight) => sum + weight, 0);
  return {
    $schema: "https://www.speedscope.app/file-format-schema.json",
    shared: {
      frames: Functions.map(({ Name, Source, Line }) => ({
        name: Name ?? `${Source}:${Line}`,
        file: Source,
        line: Line,
      })),
    },
    profiles: [{ type: "sampled", name, unit: "microseconds", startValue: 0, endValue, samples, weights }],
  };
}
