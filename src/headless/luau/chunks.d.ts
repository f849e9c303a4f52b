export const coverageRoots: Set<Node>;
/** By script: the chunks that count their lines, all compiled from its latest text. */
export const covered: Map<Node, { source: string; chunks: Callback[] }>;
/** Each is called with every script of the game that has been compiled. */
export const listeners: ((script: Node) => void)[];
/** Returns the function, or the text of the compile error. */
export function compile(source: string, name: string, script?: Node, isGame?: boolean): Callback | string;
/** Runs a chunk on a thread of its own, with these globals. The results are those of pcall. */
export function runIn(chunk: Callback, globals: object): Tuple;
/** How the host knows a function or a thread. */
export function addressOf(value: Callback | thread): number;
