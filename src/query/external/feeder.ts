/** Keeps an external server equal to the follower's graph. Of several Ontoloom servers, one does this. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { FeedMessage, Knowledge } from '../../knowledge/knowledge.js';
import { unpackLines } from '../../rdf/packed-graph.js';
import type { Database } from '../../store/database.js';
import type { Leases } from '../../store/leases.js';
import type { SharedLock } from '../../store/shared-lock.js';
import type { HeldQuads } from './journal.js';
import { Journal } from './journal.js';
import type { RemoteStore } from './remote-store.js';

export interface FeederParts {
  readonly logger: Logger;
  readonly database: Database;
  readonly leases: Leases;
  readonly knowledge: Pick<Knowledge, 'subscribe' | 'catchUp'>;
}

const RETRY_MS = 1000;
/** An idle feeder looks this often whether the server has lost anything. */
const CHECK_MS = 2000;
/** And this often whether the journal should be compacted. */
const REVIEW_MS = 600_000;

export class Feeder {
  /** Why the last attempt ended, until something is sent again. */
  failure: unknown;
  readonly #journal: Journal;

  constructor(
    private readonly parts: FeederParts,
    private readonly store: RemoteStore,
    private readonly lock: SharedLock,
  ) {
    this.#journal = new Journal(parts.database);
  }

  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.parts.leases.hold('feeder', signal, (held) => this.#feed(held));
        this.failure = undefined;
      } catch (error) {
        if (signal.aborted) return;
        if (!this.failure) {
          this.parts.logger.error({ err: error }, 'The SPARQL server cannot be fed. Trying again.');
        }
        this.failure = error;
      }
      await sleep(RETRY_MS, undefined, { signal }).catch(() => 'closed');
    }
  }

  /** Ends when the follower starts again, or when the journal should be compacted. */
  async #feed(signal: AbortSignal): Promise<void> {
    await this.#send(signal);
    if (await this.#journal.isWasteful()) await this.#journal.compact();
    const held = await this.#journal.held();

    // Changes are recorded while the sender waits for a slow query, so that other queries can take them from there.
    let recording = Promise.resolve();
    let isOver = false;
    let alarm = new AbortController();
    const unsubscribe = this.parts.knowledge.subscribe((message) => {
      recording = recording.then(async () => {
        if (message.type === 'reset' && message.error) throw message.error;
        if (message.type === 'reset') isOver = true;
        else if (!isOver) await this.#record(message, held);
      });
      return recording.catch(() => void (isOver = true)).finally(() => alarm.abort());
    });
    const wake = (): void => alarm.abort();
    signal.addEventListener('abort', wake);
    try {
      for (let reviewAt = performance.now() + REVIEW_MS; !signal.aborted;) {
        await sleep(CHECK_MS, undefined, { signal: alarm.signal }).catch(() => 'woken');
        if (isOver) break;
        alarm = new AbortController();
        await this.#send(signal);
        this.failure = undefined;
        if (performance.now() < reviewAt) continue;
        if (await this.#journal.isWasteful()) break;
        reviewAt = performance.now() + REVIEW_MS;
      }
    } finally {
      isOver = true;
      signal.removeEventListener('abort', wake);
      unsubscribe();
      await recording;
    }
  }

  async #record(message: Exclude<FeedMessage, { type: 'reset' }>, held: HeldQuads): Promise<void> {
    if (message.type === 'changes') {
      const { added, removed, version } = message;
      return this.#journal.append({ added: linesOf(added), removed: linesOf(removed), version });
    }
    if (message.type === 'snapshot') {
      const added = linesOf(message.quads).filter((line) => !held.claim(line));
      return added.length > 0 ? this.#journal.append({ added }) : undefined;
    }
    for await (const step of this.#journal.steps()) {
      if (held.unclaimed === 0) break;
      const removed = unpackLines(step.added).filter((line) => held.claim(line));
      if (removed.length > 0) await this.#journal.append({ removed });
    }
    await this.#journal.append({ version: message.version });
  }

  /** Sends the steps that the server lacks. No query runs meanwhile, and a step may be sent twice. */
  async #send(signal: AbortSignal): Promise<void> {
    const { store, lock } = this;
    let mark = await store.mark(signal);
    if (!mark || (mark.number > 0 && !(await this.#journal.find(mark)))) {
      if (mark) this.parts.logger.warn('The SPARQL server was fed from another database. It is filled anew.');
      await lock.write(() => store.clear(signal));
      mark = { number: 0, id: '', isWhole: false };
    }
    for (let last = mark; ;) {
      const steps = await this.#journal.after(last.number);
      if (steps.length === 0) return;
      const { number, id } = steps.at(-1)!;
      const [before, after] = [last, { number, id, isWhole: true }];
      await lock.write(async () => {
        await store.setMark({ ...before, isWhole: false }, signal);
        for (const { added, removed } of steps) {
          await store.remove(unpackLines(removed), signal);
          await store.add(unpackLines(added), signal);
        }
        await store.setMark(after, signal);
      });
      last = after;
    }
  }
}

function linesOf(quads: string): string[] {
  return quads.split('\n').slice(0, -1);
}
