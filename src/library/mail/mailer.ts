/** Empties the outbox, beside the crawls and never in their way. Of several servers, one sends at a time. */

import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../crawl/schedule.js';
import { messageOf } from '../../problems/problem.js';
import { deferMail, deleteMail, nextMail } from '../../store/outbox.js';
import type { Parts } from '../parts.js';
import { send } from './smtp.js';

type MailerParts = Pick<Parts, 'database' | 'leases' | 'logger' | 'settings'>;

const TICK_MS = 500;
const LONGEST_PAUSE_MS = MINUTE;
const LONGEST_DEFERRAL_MS = 60 * MINUTE;
/** On closing, a mail on its way gets this long. One that is broken off may have arrived, and is sent again. */
const GRACE_MS = 3000;

export class Mailer {
  /** The mail that the server has taken and the outbox still has, as when the database is down. */
  #sentId: string | undefined;
  readonly #breaker = new AbortController();

  constructor(private readonly parts: MailerParts) {}

  /** Ends when the signal aborts. */
  async run(signal: AbortSignal): Promise<void> {
    const { database, leases, logger } = this.parts;
    signal.addEventListener('abort', () => setTimeout(() => this.#breaker.abort(), GRACE_MS).unref());
    let pauseMs = TICK_MS;
    while (!signal.aborted) {
      try {
        if (await nextMail(database)) await leases.hold('mail', signal, (held) => this.#sendAll(held));
        pauseMs = TICK_MS;
      } catch (error) {
        if (signal.aborted) return;
        logger.warn(`Mail is waiting, and will be tried again. ${messageOf(error)}`);
        pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
      }
      await sleep(pauseMs, undefined, { signal, ref: false }).catch(() => 'closed');
    }
  }

  /** Throws in an outage, which keeps the mails in their order. */
  async #sendAll(signal: AbortSignal): Promise<void> {
    const { database, logger, settings } = this.parts;
    while (!signal.aborted) {
      const mail = await nextMail(database);
      if (!mail) return;
      const { id, providerId, event, createdAt } = mail;
      const failure = id === this.#sentId ? undefined : await send(mail, settings, this.#breaker.signal);
      if (failure?.kind === 'outage') throw new Error(failure.reason);
      if (failure?.kind === 'deferred') {
        logger.warn({ providerId, event }, `A mail was put off, and will be tried again. ${failure.reason}`);
        // Waiting as long again as it has waited doubles the pause with each attempt.
        const waitMs = Math.min(Math.max(Date.now() - Date.parse(createdAt), TICK_MS), LONGEST_DEFERRAL_MS);
        await deferMail(database, id, new Date(Date.now() + waitMs));
        continue;
      }
      if (failure) logger.error({ providerId, event }, `A mail was refused for good. ${failure.reason}`);
      else logger.info({ providerId, event }, 'A mail was sent.');
      this.#sentId = id;
      await deleteMail(database, id);
    }
  }
}
