import type * as Ast from "luau-parser";
import {
  CHILD_LOOKUPS,
  type Closure,
  type Indexed,
  type Member,
  type Syntax,
  soleValue,
  type Term,
  type Variable,
} from "./terms.ts";

const CONNECTS = new Set(["Connect", "connect", "Once", "ConnectParallel"]);
const PROTECTORS = new Set(["pcall", "xpcall", "ypcall"]);
/** Their strings name something that should exist already. */
const LOOKUPS = new Set([
  ...CHILD_LOOKUPS,
  "GetService",
  "IsA",
  "FindFirstChildOfClass",
  "FindFirstChildWhichIsA",
  "GetPropertyChangedSignal",
]);

/** Turns expressions into terms. */
export abstract class ExpressionReader {
  protected readonly scopes: Map<string, Variable>[] = [new Map()];
  protected functionDepth = 0;
  private protection = 0;
  private guards = 0;
  /** The parser counts lines anew inside each interpolation. */
  private lineOffset = 0;

  constructor(protected readonly syntax: Syntax) {}

  protected abstract closure(body: Ast.FunctionBody): Closure;
  /** The name of a type that may be one of Roblox's. */
  protected abstract typeName(type: Ast.TypeNode | undefined): string | undefined;

  protected lineOf(node: Ast.BaseNode): number {
    return node.line.start + this.lineOffset;
  }

  protected add<Added extends Indexed>(term: Added): Added {
    term.index = this.syntax.terms.push(term) - 1;
    return term;
  }

  protected variable(node: Ast.BaseNode, values: Variable["values"], type?: string): Variable {
    return this.add({ op: "variable", index: 0, line: this.lineOf(node), values, type, givenName: undefined });
  }

  protected local(name: string): Variable | undefined {
    for (let depth = this.scopes.length - 1; depth >= 0; depth--) {
      const found = this.scopes[depth].get(name);
      if (found) return found;
    }
    return undefined;
  }

  protected member(node: Ast.BaseNode, of: Term | undefined, name: string): Member {
    const isProtected = this.protection > 0;
    return this.add({
      op: "member",
      index: 0,
      line: this.lineOf(node),
      of,
      name,
      isWrite: false,
      value: undefined,
      isProtected,
      isGuarded: this.guards > 0,
    });
  }

  /** Reads what is about to be called or indexed. */
  protected subject(node: Ast.Expression): Term | undefined {
    const term = this.expression(node);
    if (term?.op === "global") term.isUsed = true;
    return term;
  }

  protected noteName(value: Ast.Expression | undefined): void {
    let first = value;
    while (first?.type === "BinaryExpression" && first.operator === "..") first = first.left;
    const start = first?.type === "InterpolatedStringExpression" ? first.parts[0] : first;
    const text = start && "value" in start ? start.value : undefined;
    if (typeof text === "string" && text !== "") this.syntax.givenNames.add(start === value ? text : `${text}*`);
  }

  protected expression(node: Ast.Expression): Term | undefined {
    switch (node.type) {
      case "Identifier": {
        const { name } = node;
        const isProtected = this.protection > 0;
        return (
          this.local(name) ??
          this.add({ op: "global", index: 0, line: this.lineOf(node), name, isUsed: false, isProtected })
        );
      }
      case "StringLiteral":
        this.syntax.strings.add(node.value);
        return { op: "literal", value: node.value };
      case "NumberLiteral":
      case "BooleanLiteral":
        return { op: "literal", value: node.value };
      case "MemberExpression":
        return this.member(node.property, this.subject(node.object), node.property.name);
      case "IndexExpression": {
        const of = this.subject(node.object);
        if (node.index.type === "StringLiteral") return this.member(node.index, of, node.index.value);
        this.expression(node.index);
        return undefined;
      }
      case "CallExpression":
      case "MethodCallExpression":
        return this.call(node);
      case "FunctionExpression":
        return this.closure(node.func);
      case "TableExpression":
        return this.table(node);
      case "ParenthesizedExpression":
        return this.expression(node.expression);
      case "TypeAssertionExpression":
        return this.variable(node, [this.expression(node.expression)], this.typeName(node.typeAnnotation));
      case "BinaryExpression": {
        const left = this.expression(node.left);
        const guards = Number(node.operator === "and");
        this.guards += guards;
        const right = this.expression(node.right);
        this.guards -= guards;
        if (node.operator === "or") return this.variable(node, [left, right]);
        return node.operator === "and" && right?.op !== "literal" ? right : undefined;
      }
      case "UnaryExpression":
        this.expression(node.argument);
        return undefined;
      case "IfElseExpression": {
        for (const { condition } of node.clauses) this.expression(condition);
        const branches = [...node.clauses.map(({ body }) => body), node.alternate];
        return this.variable(
          node,
          branches.map((branch) => this.expression(branch)),
        );
      }
      case "InterpolatedStringExpression": {
        const outer = this.lineOffset;
        this.lineOffset = this.lineOf(node) - 1;
        for (const part of node.parts) if (part.kind === "expression") this.expression(part.expression);
        this.lineOffset = outer;
        const [only] = node.parts;
        return node.parts.length === 1 && only.kind === "string" ? { op: "literal", value: only.value } : undefined;
      }
      default:
        return undefined;
    }
  }

  private call(node: Ast.CallExpression | Ast.MethodCallExpression): Term | undefined {
    const name = node.type === "MethodCallExpression" ? node.method.name : undefined;
    const of = this.subject(node.type === "CallExpression" ? node.callee : node.object);
    const protects = Number(of?.op === "global" && PROTECTORS.has(of.name));
    const looksUp = name !== undefined && LOOKUPS.has(name);
    this.protection += protects;
    const args = node.arguments.map((each): Term | undefined =>
      looksUp && each.type === "StringLiteral" ? { op: "literal", value: each.value } : this.expression(each),
    );
    this.protection -= protects;
    const [isProtected, isGuarded, isAtLoad] = [this.protection > 0, this.guards > 0, this.functionDepth === 0];
    if (node.type === "CallExpression") {
      if (of?.op === "global" && of.name === "setmetatable") return args[0];
      if (of?.op === "member" && of.name === "freeze" && soleValue(args[0])?.op === "table") return args[0];
      return this.add({ op: "call", index: 0, line: this.lineOf(node), of, args, isProtected, isGuarded, isAtLoad });
    }
    const line = this.lineOf(node.method);
    const [first] = args;
    const listener =
      CONNECTS.has(node.method.name) && soleValue(first?.op === "global" ? this.syntax.globals.get(first.name) : first);
    if (listener && listener.op === "function") {
      for (const [position, parameter] of listener.parameters.entries()) {
        parameter.values.push(this.add({ op: "yielded", index: 0, line, of, position }));
      }
    }
    return this.add({
      op: "method",
      index: 0,
      line,
      of,
      name: node.method.name,
      args,
      isProtected,
      isGuarded,
      isAtLoad,
    });
  }

  private table(node: Ast.TableExpression): Term {
    const fields = new Map<string, Variable>();
    for (const field of node.fields) {
      const key = field.type === "TableFieldComputed" ? this.expression(field.key) : undefined;
      const name = field.type === "TableFieldNamed" ? field.name.name : key?.op === "literal" ? key.value : undefined;
      const value = this.expression(field.value);
      if (typeof name !== "string") continue;
      this.syntax.fields.add(name);
      if (name === "Name") this.noteName(field.value);
      this.noteFunction(name, field.value);
      fields.set(name, this.variable(field.value, [value]));
    }
    return { op: "table", fields };
  }

  protected noteFunction(name: string, value: Ast.Expression | Ast.FunctionBody | undefined): void {
    const body = value?.type === "FunctionExpression" ? value.func : value;
    if (body?.type !== "FunctionBody") return;
    const parameters = [...body.params.map((each) => each.name), ...(body.hasVarargs ? ["..."] : [])];
    if (name.includes(":") && parameters[0] === "self") parameters.shift();
    this.syntax.functions.push({
      signature: `${name}(${parameters.join(", ")})`,
      line: body.line.start,
      endLine: body.line.end,
    });
  }
}
