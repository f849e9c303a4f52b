import pLimit from "p-limit";
import { newThread, runOn } from "./threads.ts";

const IDLE_MILLISECONDS = 60_000;

/** Runs jobs of one kind in turn on a thread that stays warm between them, and ends when it is left idle. */
export class ThreadPool<Input, Result> {
  private readonly inTurn = pLimit(1);
  private worker?: Worker;
  private idle?: Timer;

  constructor(private readonly name: string) {}

  run(input: Input): Promise<Result> {
    return this.inTurn(async () => {
      clearTimeout(this.idle);
      this.worker ??= newThread();
      try {
        return await runOn<Input, Result>(this.worker, { name: this.name, input });
      } catch (error) {
        this.end();
        throw error;
      } finally {
        this.idle = setTimeout(() => this.end(), IDLE_MILLISECONDS).unref();
      }
    });
  }

  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
