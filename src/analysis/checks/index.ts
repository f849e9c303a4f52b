import type { Finding } from "../../contract/findings.ts";
import { Game } from "../game.ts";
import type { Place, Script } from "../place.ts";
import { checkBackdoors, checkRequiredId } from "./backdoors.ts";
import { checkPlacement, checkRemotes, checkSide, soleSide } from "./client-server.ts";
import { Context } from "./context.ts";
import { checkCycles } from "./cycles.ts";
import { checkBuiltinMember, checkClassName, checkGlobal } from "./globals.ts";
import { checkInstanceMember, checkLooseMember, checkModuleMember } from "./members.ts";
import { checkRequire, checkWait } from "./paths.ts";

function checkScript(context: Context, script: Script): void {
  const { game } = context;
  const side = soleSide(context, script);
  checkBackdoors(context, script);
  checkPlacement(context, script);
  for (const term of script.source.syntax.terms) {
    if (term.op === "variable" || term.op === "yielded") continue;
    if (term.op === "global") {
      checkGlobal(context, script, term);
      continue;
    }
    const of = game.value(script, term.of);
    if (term.op !== "member") checkClassName(context, script, term, of);
    if (term.op === "call") {
      if (!game.isRequire(script, term)) continue;
      checkRequire(context, script, term);
      checkRequiredId(context, script, term);
      continue;
    }
    if (side) checkSide(context, script, side, term, of);
    if (!of) checkLooseMember(context, script, term);
    else if (of.kind === "table") checkModuleMember(context, script, term, of);
    else if (of.kind !== "instance") checkBuiltinMember(context, script, term, of);
    else {
      checkInstanceMember(context, script, term, of);
      if (term.op === "method") checkWait(context, script, term, of);
    }
  }
}

/** The findings of these scripts, in their order. The rest of the place is what they are checked against. */
export function check(place: Place, scripts: Script[] = place.scripts, game = new Game(place)): Finding[] {
  const context = new Context(game);
  for (const script of scripts) checkScript(context, script);
  checkCycles(context);
  checkRemotes(context);
  return scripts.flatMap((script) => context.findingsOf(script));
}
