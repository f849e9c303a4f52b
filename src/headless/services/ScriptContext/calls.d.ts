// What a VM can ask about itself. vm/probes.ts answers, and takes threads and chunks by their addresses.

interface NodeState {
  /** What a script of the game was last compiled to. */
  chunk?: Callback;
}

interface StackFrame {
  source: string;
  name?: string;
  line: number;
}

interface ProbeCalls {
  /** The real time for which this VM has run. */
  busySeconds: () => number;
  coverage: (chunks: number[]) => { lines: number[]; functions: { Name: string; Line: number; Hits: number }[] };
  startSampling: (frequency: number) => void;
  stopSampling: () => void;
  profile: () => string;
  nextLineWithCode: (chunk: number, line: number) => number | undefined;
  setBreakLines: (chunk: number, lines: number[]) => void;
  onBreak: (handlerThread: number) => void;
  stoppedThread: () => number;
  frames: (thread: number) => StackFrame[];
  variables: (thread: number, level: number) => { name: string; scope: "Local" | "Upvalue" }[];
  frameFunction: (thread: number, level: number) => unknown;
  variableValue: (thread: number, level: number, index: number) => unknown;
}
