/**
 * Lets one server at a time do a job. A lease is an advisory lock of PostgreSQL, so it ends with its holder.
 * On SQLite the data folder's lock has already made this process the only one.
 */

import { setMaxListeners } from 'node:events';
import { isOutage } from '../problems/outage.js';
import type { Settings } from '../settings/settings.js';
import type { Session } from './postgres.js';

export class Leases {
  #session: Promise<Session> | undefined;

  constructor(private readonly settings: Pick<Settings, 'databaseUrl'>) {}

  /** Does the work unless another server holds the lease. Its signal also aborts when the lease is lost. */
  async hold(name: string, signal: AbortSignal, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (!this.settings.databaseUrl) return work(signal);
    const session = await (this.#session ??= this.#open());
    if (!(await session.call('pg_try_advisory_lock', name))) return;
    const held = AbortSignal.any([signal, session.ended]);
    setMaxListeners(0, held);
    try {
      await work(held);
      session.ended.throwIfAborted();
    } finally {
      await session.call('pg_advisory_unlock', name).catch((error: unknown) => {
        // The lock has gone with the connection.
        if (!isOutage(error)) throw error;
      });
    }
  }

  async close(): Promise<void> {
    await (await this.#session?.catch(() => undefined))?.close();
  }

  async #open(): Promise<Session> {
    try {
      const { openSession } = await import('./postgres.js');
      const session = await openSession(this.settings.databaseUrl);
      session.ended.addEventListener('abort', () => (this.#session = undefined));
      return session;
    } catch (error) {
      this.#session = undefined;
      throw error;
    }
  }
}
