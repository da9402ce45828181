/** A few places that clients take in turn, so that no client can keep the others out. */

import { Problem } from '../problems/problem.js';

/** More than any page or federated engine sends at once. */
const MAX_WAITING_PER_CLIENT = 1000;

export interface TurnTaker {
  readonly client: string;
  /** A token's holder is known to the operator, and does not wait for the public. */
  readonly isMember: boolean;
}

interface Waiter extends TurnTaker {
  start(): void;
}

export class Turns {
  readonly #held = new Map<string, number>();
  /** In the order of their turns. */
  readonly #waiting = new Map<string, Set<Waiter>>();
  #heldByPublic = 0;

  constructor(private readonly places: { readonly perClient: number; readonly total: number }) {}

  /** Whether a client who has no place waits for one. */
  get isWanted(): boolean {
    return [...this.#waiting.keys()].some((client) => !this.#held.has(client));
  }

  /** Gives the function that ends the turn. */
  async take(taker: TurnTaker, signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    if (this.#hasPlaceFor(taker)) this.#count(taker, 1);
    else await this.#wait(taker, signal);
    let hasEnded = false;
    return () => {
      if (hasEnded) return;
      hasEnded = true;
      this.#count(taker, -1);
      this.#sendToBack(taker.client);
      this.#startWaiting();
    };
  }

  /** Half of the places are kept for clients who have none. */
  #hasPlaceFor({ client, isMember }: TurnTaker): boolean {
    const { perClient, total } = this.places;
    const held = this.#held.get(client) ?? 0;
    return held < perClient && (isMember || this.#heldByPublic < (held === 0 ? total : total / 2));
  }

  #count({ client, isMember }: TurnTaker, step: 1 | -1): void {
    const held = (this.#held.get(client) ?? 0) + step;
    if (held > 0) this.#held.set(client, held);
    else this.#held.delete(client);
    if (!isMember) this.#heldByPublic += step;
  }

  #wait(taker: TurnTaker, signal: AbortSignal): Promise<void> {
    const line = this.#waiting.get(taker.client) ?? new Set();
    if (line.size >= MAX_WAITING_PER_CLIENT) {
      throw new Problem('rate-limited', `${line.size} of your requests are waiting. Send fewer at a time.`);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        signal.removeEventListener('abort', giveUp);
        line.delete(waiter);
        if (line.size === 0) this.#waiting.delete(taker.client);
      };
      const giveUp = (): void => {
        leave();
        reject(signal.reason as Error);
      };
      const start = (): void => {
        leave();
        this.#count(taker, 1);
        resolve();
      };
      const waiter = { ...taker, start };
      signal.addEventListener('abort', giveUp);
      this.#waiting.set(taker.client, line.add(waiter));
    });
  }

  #sendToBack(client: string): void {
    const line = this.#waiting.get(client);
    if (line && this.#waiting.delete(client)) this.#waiting.set(client, line);
  }

  #startWaiting(): void {
    for (const line of this.#waiting.values()) {
      for (const waiter of line) {
        if (!this.#hasPlaceFor(waiter)) break;
        waiter.start();
      }
    }
  }
}
