/**
 * The steps that an external server is sent, kept in SQL. The server notes the last one that it took, so
 * feeding resumes there. Their sum is what the server holds, so a new follower's snapshot can be compared
 * with it, and only the difference sent. The change log alone could not do that: it holds no inferences.
 */

import { hash, randomUUID } from 'node:crypto';
import { packText, unpackLines } from '../../rdf/packed-graph.js';
import type { Database } from '../../store/database.js';
import type { Tables } from '../../store/tables.js';

export type Step = Tables['mirrorSteps'];
export type StepKey = Pick<Step, 'number' | 'id'>;

/** Lines of N-Quads. */
export interface Difference {
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

const STEPS_PER_READ = 8;

/** The journal is compacted once this share of its quads has been removed again, and at least this many. */
const WASTED_SHARE = 0.3;
const WASTED_QUADS = 100_000;

export class Journal {
  constructor(private readonly database: Database) {}

  async append({
    added = [],
    removed = [],
    version,
  }: Partial<Difference> & { version?: number }): Promise<void> {
    await this.database
      .insertInto('mirrorSteps')
      .values((row) => ({
        number: row
          .selectFrom('mirrorSteps')
          .select((step) => step(step.fn.coalesce(step.fn.max('number'), step.lit(0)), '+', 1).as('next')),
        id: randomUUID(),
        version,
        ...contentOf(added, removed),
      }))
      .execute();
  }

  find({ number, id }: StepKey): Promise<Pick<Step, 'version'> | undefined> {
    return this.database
      .selectFrom('mirrorSteps')
      .select('version')
      .where((row) => row.and({ number, id }))
      .executeTakeFirst();
  }

  /** The next few. */
  after(number: number): Promise<Step[]> {
    return this.database
      .selectFrom('mirrorSteps')
      .selectAll()
      .where('number', '>', number)
      .orderBy('number')
      .limit(STEPS_PER_READ)
      .execute();
  }

  async *steps(start = 0): AsyncGenerator<Step> {
    for (
      let steps = await this.after(start);
      steps.length > 0;
      steps = await this.after(steps.at(-1)!.number)
    ) {
      yield* steps;
    }
  }

  /** The sum of the steps from one to the first that shows a commit, unless there is none or they are too long. */
  async difference(start: StepKey, version: number, mostQuads: number): Promise<Difference | undefined> {
    const first = await this.find(start);
    if (!first) return undefined;
    if ((first.version ?? -1) >= version) return { added: [], removed: [] };
    const [added, removed] = [new Set<string>(), new Set<string>()];
    for await (const step of this.steps(start.number)) {
      if (added.size + removed.size + step.addedCount + step.removedCount > mostQuads) break;
      for (const line of unpackLines(step.removed)) if (!added.delete(line)) removed.add(line);
      for (const line of unpackLines(step.added)) if (!removed.delete(line)) added.add(line);
      if ((step.version ?? -1) >= version) return { added: [...added], removed: [...removed] };
    }
    return undefined;
  }

  /** The quads that are left after all steps. */
  async held(): Promise<HeldQuads> {
    const totals = await this.#totals();
    const hashes = { added: new BigUint64Array(totals.added), removed: new BigUint64Array(totals.removed) };
    const filled = { added: 0, removed: 0 };
    for await (const step of this.steps()) {
      for (const part of ['added', 'removed'] as const) {
        for (const line of unpackLines(step[part])) hashes[part][filled[part]++] = hashOf(line);
      }
    }
    return new HeldQuads(hashes.added.sort(), hashes.removed.sort());
  }

  async isWasteful(): Promise<boolean> {
    const { added, removed } = await this.#totals();
    return removed > Math.max(WASTED_QUADS, WASTED_SHARE * added);
  }

  /** Drops the quads that were removed again. Only the last step keeps its key, so the server must have reached it. */
  async compact(): Promise<void> {
    const held = await this.held();
    const { last } = await this.#totals();
    await this.database.transaction().execute(async (transaction) => {
      for await (const { number, id, version, added } of new Journal(transaction).steps()) {
        const kept = unpackLines(added).filter((line) => held.claim(line));
        await transaction.deleteFrom('mirrorSteps').where('number', '=', number).execute();
        if (kept.length === 0 && number !== last) continue;
        const key = number === last ? { number, id, version } : { number, id: randomUUID(), version: null };
        await transaction
          .insertInto('mirrorSteps')
          .values({ ...key, ...contentOf(kept, []) })
          .execute();
      }
    });
  }

  async #totals(): Promise<{ added: number; removed: number; last: number }> {
    const { added, removed, last } = await this.database
      .selectFrom('mirrorSteps')
      .select(({ fn }) => [
        fn.sum('addedCount').as('added'),
        fn.sum('removedCount').as('removed'),
        fn.max('number').as('last'),
      ])
      .executeTakeFirstOrThrow();
    return { added: Number(added), removed: Number(removed), last };
  }
}

/** A set of quads as sorted 64-bit hashes: nine bytes a quad, where their text would take hundreds. */
export class HeldQuads {
  unclaimed: number;
  readonly #hashes: BigUint64Array;
  readonly #isClaimed: Uint8Array;

  /** Both are sorted, and each removal undoes one addition. */
  constructor(added: BigUint64Array, removed: BigUint64Array) {
    let size = 0;
    let nextRemoved = 0;
    for (const quad of added) {
      if (quad === removed[nextRemoved]) nextRemoved++;
      else added[size++] = quad;
    }
    this.unclaimed = size;
    this.#hashes = added.subarray(0, size);
    this.#isClaimed = new Uint8Array(size);
  }

  /** Tells whether a quad is held, the first time that it is asked about. */
  claim(line: string): boolean {
    if (this.unclaimed === 0) return false;
    const wanted = hashOf(line);
    let [low, high] = [0, this.#hashes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#hashes[middle]! < wanted) low = middle + 1;
      else high = middle;
    }
    if (this.#hashes[low] !== wanted || this.#isClaimed[low]) return false;
    this.#isClaimed[low] = 1;
    this.unclaimed--;
    return true;
  }
}

function hashOf(line: string): bigint {
  return hash('sha1', line, 'buffer').readBigUInt64LE();
}

function contentOf(
  added: readonly string[],
  removed: readonly string[],
): Omit<Step, keyof StepKey | 'version'> {
  return {
    added: packText(added.join('\n')),
    removed: packText(removed.join('\n')),
    addedCount: added.length,
    removedCount: removed.length,
  };
}
