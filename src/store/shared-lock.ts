/** A lock for many readers or one writer, first come, first served. On PostgreSQL it binds all servers. */
import { sql } from 'kysely';
import type { Database } from './database.js';
import { isSqlite } from './dialect.js';

/** It must use the connection that it is given, since the pool may have no other left. */
type Work<Result> = (database: Database) => Promise<Result>;

export class SharedLock {
  #writer: Promise<unknown> = Promise.resolve();
  readonly #readers = new Set<Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly name: string,
  ) {}

  read<Result>(work: Work<Result>): Promise<Result> {
    const turn = this.#writer.then(() => this.#amongServers('pg_advisory_xact_lock_shared', work));
    this.#readers.add(turn);
    return turn.finally(() => this.#readers.delete(turn));
  }

  write<Result>(work: Work<Result>): Promise<Result> {
    const earlier = Promise.allSettled([this.#writer, ...this.#readers]);
    const turn = earlier.then(() => this.#amongServers('pg_advisory_xact_lock', work));
    this.#writer = Promise.allSettled([turn]);
    return turn;
  }

  #amongServers<Result>(lockFunction: string, work: Work<Result>): Promise<Result> {
    if (isSqlite(this.database)) return work(this.database);
    return this.database.transaction().execute(async (transaction) => {
      await sql`select ${sql.raw(lockFunction)}(hashtextextended(${this.name}, 0))`.execute(transaction);
      return work(transaction);
    });
  }
}
