export function pack(...values: unknown[]): Tuple;
/** Return its result as it is: roblox-ts would lose the nils in a list that it made of it. */
export function unpack(tuple: Tuple): LuaTuple<unknown[]>;
export function prepend(first: unknown, rest: Tuple): Tuple;
export function map(tuple: Tuple, convert: (value: unknown) => unknown): Tuple;
/** The results of a pcall without their first, or else its error, thrown. */
export function results(called: Tuple): Tuple;

export function call(body: Callback, args: Tuple): Tuple;
