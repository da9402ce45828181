/** Tells the operator of what needs a person. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { messageOf } from '../problems/problem.js';
import { hostAndPortOf } from '../settings/host-and-port.js';
import type { Settings } from '../settings/settings.js';
import { Fetcher } from './fetching/fetcher.js';

export interface Notice {
  readonly event: 'registration' | 'address-changed' | 'provider-failing' | 'removal-held';
  readonly providerId: string;
  readonly message: string;
}

const PAUSES_BEFORE_ATTEMPTS_MS = [0, 2000, 30_000];

export class Webhook {
  constructor(private readonly parts: { settings: Settings; logger: Logger }) {}

  /** Never throws, and does not wait for the receiver. The notice is logged in any case. */
  notify({ message, ...about }: Notice): void {
    this.parts.logger.info(about, message);
    if (this.parts.settings.webhookUrl) void this.#send({ message, ...about });
  }

  async #send(notice: Notice): Promise<void> {
    const { settings, logger } = this.parts;
    // The operator named this host, which allows it for the webhook and for nothing else.
    const fetcher = new Fetcher({ ...settings, allowHosts: [hostAndPortOf(new URL(settings.webhookUrl))] });
    // Chat services show `text`, and would read these three characters as their own markup.
    const text = notice.message.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    const body = JSON.stringify({ ...notice, text, time: new Date().toISOString() });
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
    let failure: string | undefined;
    for (const pauseMs of PAUSES_BEFORE_ATTEMPTS_MS) {
      if (pauseMs > 0) await sleep(pauseMs, undefined, { ref: false });
      failure = await fetcher.request(settings.webhookUrl, request).then(
        ({ status }) => (status < 300 ? undefined : `It answered ${status}.`),
        // The address may be a secret.
        (error: unknown) => messageOf(error).replaceAll(settings.webhookUrl, 'It'),
      );
      fetcher.close();
      if (!failure) return;
    }
    logger.warn({ event: notice.event, providerId: notice.providerId }, `The webhook failed. ${failure}`);
  }
}
