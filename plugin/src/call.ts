import type { Areas, Commands } from "./generated/contract";
import { asFailure } from "./portable/failure";
import type { Answer, WireCall } from "./portable/wire.generated";

export type Input<Name extends keyof Commands> = Commands[Name]["input"];
export type Output<Name extends keyof Commands> = Commands[Name]["output"];

/** An area's handlers, by command. The compiler refuses one that is missing or that the contract does not declare. */
export type Handlers<Area extends keyof Areas> = {
  [Name in Areas[Area]]: (input: Input<Name>, call: Call) => Output<Name>;
};

/** One call, as its handler sees it. */
export class Call {
  cancelled = false;
  /** Set by a handler that can stop early. */
  onCancel?: () => void;
  readonly received = os.clock();

  constructor(readonly wire: WireCall) {}

  cancel(): void {
    if (this.cancelled) return;
    this.cancelled = true;
    this.onCancel?.();
  }

  /** How much longer the caller waits. */
  secondsLeft(): number {
    return this.wire.startWithin - (os.clock() - this.received);
  }

  answerWith(work: () => unknown): Answer {
    const { id } = this.wire;
    const [ok, result] = pcall(work);
    if (ok) return { id, result };
    const { code, message, hint, partial } = asFailure(result);
    return { id, result: partial, error: { code, message, hint } };
  }
}
