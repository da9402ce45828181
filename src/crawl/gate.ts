/** Ways to bound how much happens at once. */

/** Ends a turn, and may close the gate for a while. */
export type EndTurn = (pauseMs?: number) => void;

export interface Pace {
  /** Turns at one time. */
  readonly width: number;
  /** From the end of the last turn. */
  readonly delayMs: number;
}

/** Hands out turns, first come, first served. */
export class Gate {
  readonly #waiting = new Set<Pace & { start: () => void }>();
  #active = 0;
  #lastEnd = -Infinity;
  #closedUntil = 0;
  #timer: NodeJS.Timeout | undefined;

  turn(pace: Pace, signal: AbortSignal): Promise<EndTurn> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const start = (): void => {
        signal.removeEventListener('abort', leave);
        resolve((pauseMs = 0) => this.#end(pauseMs));
      };
      const waiter = { ...pace, start };
      const leave = (): void => {
        this.#waiting.delete(waiter);
        this.#admit();
        reject(signal.reason as Error);
      };
      this.#waiting.add(waiter);
      this.#admit();
      if (this.#waiting.has(waiter)) signal.addEventListener('abort', leave, { once: true });
    });
  }

  #end(pauseMs: number): void {
    this.#active--;
    this.#lastEnd = performance.now();
    this.#closedUntil = Math.max(this.#closedUntil, this.#lastEnd + pauseMs);
    this.#admit();
  }

  #admit(): void {
    clearTimeout(this.#timer);
    for (const waiter of this.#waiting) {
      if (this.#active >= waiter.width) return;
      const wait = Math.max(this.#lastEnd + waiter.delayMs, this.#closedUntil) - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#admit(), Math.ceil(wait));
        return;
      }
      this.#waiting.delete(waiter);
      this.#active++;
      waiter.start();
    }
  }
}

/** Works on several items at a time. After a failure it starts no more, and throws once the rest have ended. */
export async function inParallel<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  width: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const running = new Set<Promise<void>>();
  const errors: unknown[] = [];
  let wake = (): void => {};
  try {
    for await (const item of items) {
      if (errors.length > 0) break;
      const task: Promise<void> = work(item)
        .catch((error: unknown) => void errors.push(error))
        .then(() => {
          running.delete(task);
          wake();
        });
      running.add(task);
      if (running.size >= width) await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    await Promise.all(running);
  }
  if (errors.length > 0) throw errors[0];
}
