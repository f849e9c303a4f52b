import * as chunks from "../../luau/chunks";
import * as host from "../../luau/host";

type Scope = Enum.ScriptVariableScope;

function shown(value: unknown): string {
  // A table's own `__tostring` is the game's code, which must not run here.
  if (typeOf(value) === "table") return "{...}";
  return typeIs(value, "string") ? `"${value}"` : tostring(value);
}

/** One thread as it stands while the debugger looks at it. Frame ids start at 1, innermost first. */
export class Stop {
  readonly frames: StackFrame[];
  private readonly tables: { value: object; scope: Scope }[] = [];

  constructor(private readonly thread: number) {
    this.frames = host.call("frames", thread);
  }

  private valuesIn(frameId: number): { name: string; scope: Scope; value: unknown }[] {
    if (this.frames[frameId - 1] === undefined) error(`There is no frame ${frameId}`, 0);
    return host.call("variables", this.thread, frameId - 1).map(({ name, scope }, index) => ({
      name,
      scope: Enum.ScriptVariableScope[scope],
      value: host.call("variableValue", this.thread, frameId - 1, index),
    }));
  }

  describe(Name: string, value: unknown, Scope: Scope): Record<string, unknown> {
    const Type = typeOf(value);
    const VariablesReference = Type === "table" ? this.tables.push({ value: value as object, scope: Scope }) : 0;
    return { Name, Value: shown(value), Type, Scope, VariablesReference };
  }

  variablesOf(frameId: number): object[] {
    return this.valuesIn(frameId).map(({ name, value, scope }) => this.describe(name, value, scope));
  }

  fieldsOf(reference: number): object[] {
    const { value, scope } = this.tables[reference - 1] ?? error(`There is no variable ${reference}`, 0);
    const fields: object[] = [];
    for (const [key, item] of pairs(value as Map<unknown, unknown>)) {
      fields.push(this.describe(typeIs(key, "string") ? key : `[${shown(key)}]`, item, scope));
    }
    return fields;
  }

  /** The results are those of pcall. */
  evaluate(expression: string, frameId: number): Tuple {
    const compiled = chunks.compile(`return ${expression}`, "=expression");
    if (typeIs(compiled, "string")) error(compiled, 0);
    const variables = new Map(this.valuesIn(frameId).map((each) => [each.name as unknown, each]));
    const globals = getfenv(host.call("frameFunction", this.thread, frameId - 1) as never) as unknown as Map<
      unknown,
      unknown
    >;
    const lookUp = (_: object, name: unknown): unknown =>
      variables.has(name) ? variables.get(name)?.value : globals.get(name);
    return chunks.runIn(compiled, setmetatable({}, { __index: lookUp }));
  }
}
