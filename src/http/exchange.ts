/**
 * Bounds what requests hold, on every route and whatever its handler does. A request waits for a turn before
 * its body is read, and keeps it until its handler ends. A whole reply then counts as unread until it has
 * left. A client that neither sends nor reads is cut off when another needs its place.
 */

import { once } from 'node:events';
import { pipeline } from 'node:stream/promises';
import { setImmediate as letOthersIn } from 'node:timers/promises';
import type { Response } from 'express';
import type { Settings } from '../settings/settings.js';
import { signalOf } from './asker.js';
import type { TurnTaker } from './turns.js';
import { Turns } from './turns.js';
import { SHORT_REPLY_BYTES, UnreadReplies } from './unread-replies.js';
import { visitorOf } from './visitor.js';

/** A browser opens six connections. */
const PLACES_OF_A_ROUTE = { perClient: 8, total: 64 };
/** An open stream holds some megabytes, and keeps an old state of the graph in memory. */
const PLACES_OF_STREAMS = { perClient: 3, total: 8 };

const STALL_MS = 5000;
/** A client counts as stalled for so long after its last timeout. */
const STALLED_FOR_MS = 1.5 * STALL_MS;
/** After a minute, a client is cut off even if nobody waits. */
const MAX_STALLS = 12;

/** What all routes of one server share. */
export interface Capacity {
  readonly streams: Turns;
  readonly unread: UnreadReplies;
}

export function capacityFor({ maxUnreadMb }: Settings): Capacity {
  return { streams: new Turns(PLACES_OF_STREAMS), unread: new UnreadReplies(maxUnreadMb * 2 ** 20) };
}

export function routeTurns(): Turns {
  return new Turns(PLACES_OF_A_ROUTE);
}

/** One request and its reply. The operator's is never held up. */
export class Exchange {
  readonly #taker: TurnTaker | undefined;
  #turn: { readonly of: Turns; readonly end: () => void } | undefined;
  #stalls = 0;
  #stalledAt = -Infinity;

  constructor(
    private readonly response: Response,
    private readonly capacity: Capacity,
  ) {
    const { caller, client } = visitorOf(response);
    const isMember = caller.role === 'provider' && caller.provider.status === 'active';
    if (caller.role !== 'admin') this.#taker = { client, isMember };
  }

  async begin(turns: Turns): Promise<void> {
    const { response } = this;
    if (!this.#taker) return;
    // A pipelined request could not send its reply yet, and would hold a place for nothing.
    if (!response.socket) await once(response, 'socket', { signal: signalOf(response) });
    await this.#take(turns);
    // A handler that never waits, as on SQLite, would otherwise run in the order of arrival, and no line would form.
    await letOthersIn();
    this.#countWholeReply(this.#taker);
    response.setTimeout(STALL_MS, () => this.#noteSilence());
  }

  end(): void {
    this.#turn?.end();
    this.#turn = undefined;
  }

  /** A trickle counts as a stall here, since a body is small. */
  async receive(body: Promise<unknown>): Promise<void> {
    const watch = setInterval(() => this.#turn?.of.isWanted && this.response.destroy(), STALL_MS);
    await body.finally(() => clearInterval(watch));
  }

  async stream(mediaType: string, open: () => Promise<AsyncIterable<string>>): Promise<void> {
    await this.#take(this.capacity.streams);
    const pieces = await open();
    this.response.type(mediaType);
    await pipeline(this.response.req.method === 'HEAD' ? [] : pieces, this.response);
  }

  async #take(turns: Turns): Promise<void> {
    this.end();
    if (this.#taker) this.#turn = { of: turns, end: await turns.take(this.#taker, signalOf(this.response)) };
  }

  /** However a handler sends a whole reply, it passes through `end`. */
  #countWholeReply(taker: TurnTaker): void {
    const { response } = this;
    const { unread } = this.capacity;
    const end = response.end.bind(response) as (...values: unknown[]) => Response;
    response.end = (body?: unknown, ...more: unknown[]) => {
      const bytes = typeof body === 'string' || body instanceof Uint8Array ? Buffer.byteLength(body) : 0;
      if (bytes > SHORT_REPLY_BYTES && !signalOf(response).aborted) {
        if (!response.headersSent && response.statusCode < 400) unread.requireRoomFor(taker);
        response.once('close', unread.add({ ...taker, bytes, cutIfStalled: () => this.#cutIfStalled() }));
      }
      return end(body, ...more);
    };
  }

  /** Node calls this when no byte has moved for a while, which may also mean that the handler is at work. */
  #noteSilence(): void {
    const { response } = this;
    if (response.socket?.writableLength) {
      this.#stalls = this.#isStalled() ? this.#stalls + 1 : 1;
      this.#stalledAt = performance.now();
      if (this.#stalls >= MAX_STALLS || this.#turn?.of.isWanted) return void response.destroy();
    }
    response.setTimeout(STALL_MS);
  }

  #isStalled(): boolean {
    return performance.now() - this.#stalledAt < STALLED_FOR_MS;
  }

  #cutIfStalled(): boolean {
    const isStalled = this.#isStalled();
    if (isStalled) this.response.destroy();
    return isStalled;
  }
}
