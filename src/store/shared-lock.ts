/** A lock for many readers or one writer, first come, first served. On PostgreSQL it binds all servers. */

import { sql } from 'kysely';
import type { Database } from './database.js';
import { isSqlite } from './dialect.js';

/** It must use the connection that it is given, since the pool may have no other left. */
type Work<Result> = (database: Database) => Promise<Result>;

const LOCK_NOT_AVAILABLE = '55P03';

export class SharedLock {
  #writer: Promise<unknown> = Promise.resolve();
  readonly #readers = new Set<Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly name: string,
  ) {}

  /** Gives nothing if its turn does not come in time. */
  read<Result>(work: Work<Result>, patienceMs: number): Promise<Result | undefined> {
    const turn = this.#whenNoneWrites(patienceMs).then((isFree) =>
      isFree
        ? this.#amongServers('pg_advisory_xact_lock_shared', work, patienceMs).catch(unlessTimedOut)
        : undefined,
    );
    this.#readers.add(turn);
    return turn.finally(() => this.#readers.delete(turn));
  }

  write<Result>(work: Work<Result>): Promise<Result> {
    const earlier = Promise.allSettled([this.#writer, ...this.#readers]);
    const turn = earlier.then(() => this.#amongServers('pg_advisory_xact_lock', work, 0));
    this.#writer = Promise.allSettled([turn]);
    return turn;
  }

  #whenNoneWrites(patienceMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, patienceMs, false);
      void this.#writer.then(() => {
        clearTimeout(timer);
        resolve(true);
      });
    });
  }

  /** A patience of 0 has no end. */
  #amongServers<Result>(lockFunction: string, work: Work<Result>, patienceMs: number): Promise<Result> {
    if (isSqlite(this.database)) return work(this.database);
    return this.database.transaction().execute(async (transaction) => {
      await sql`set local lock_timeout = ${sql.lit(patienceMs)}`.execute(transaction);
      await sql`select ${sql.raw(lockFunction)}(hashtextextended(${this.name}, 0))`.execute(transaction);
      return work(transaction);
    });
  }
}

function unlessTimedOut(error: unknown): undefined {
  if ((error as { code?: string }).code !== LOCK_NOT_AVAILABLE) throw error;
}
