import type { Operation } from "../contract/operation.ts";

export interface Turn {
  id: string;
  number: number;
  /** The window that the caller had last picked when it made this call. */
  lastWindow?: string;
  namedWindow?: string;
  isQueuedWrite: boolean;
}

/** One caller's unanswered calls, in the order it made them. Requests and answers each travel in any order. */
export class CallOrder {
  private readonly open: Turn[] = [];
  private made = 0;
  private used: { window?: string; number: number } = { number: 0 };

  get unanswered(): number {
    return this.open.length;
  }

  get lastWindow(): string | undefined {
    return this.used.window;
  }

  begin(id: string, { runs, effect }: Operation, given: unknown): Turn {
    const named = (given as { instance_id?: unknown } | null)?.instance_id;
    const picking = this.open.findLast(({ namedWindow, number }) => namedWindow && number > this.used.number);
    const turn: Turn = {
      id,
      number: ++this.made,
      lastWindow: picking?.namedWindow ?? this.used.window,
      namedWindow: runs !== "hub" && typeof named === "string" ? named : undefined,
      isQueuedWrite: runs !== "hub" && effect !== "read",
    };
    this.open.push(turn);
    return turn;
  }

  /** The id of the write that the hub must queue before this one. */
  writeBefore(turn: Turn): string | undefined {
    if (!turn.isQueuedWrite) return undefined;
    return this.open.findLast(({ isQueuedWrite, number }) => isQueuedWrite && number < turn.number)?.id;
  }

  wentTo(window: string, { number }: Turn): void {
    if (number > this.used.number) this.used = { window, number };
  }

  end(turn: Turn): void {
    this.open.splice(this.open.indexOf(turn), 1);
  }
}
