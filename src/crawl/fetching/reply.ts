/** An HTTP reply, read whole, and what its headers mean. */

import type { IncomingHttpHeaders } from 'node:http';
import { STATUS_CODES } from 'node:http';
import { decodeText } from '../../decode-text.js';
import { FetchFailure } from './fetch-failure.js';

export interface Reply {
  readonly url: string;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

function isRedirect({ status, headers }: Pick<Reply, 'status' | 'headers'>): boolean {
  return REDIRECT_STATUSES.has(status) && headers.location !== undefined;
}

/** Asks for one URL after another until a reply is no redirect. */
export async function followRedirects(
  url: string,
  maxRedirects: number,
  ask: (url: string, previous: Reply | undefined) => Promise<Reply>,
): Promise<Reply> {
  let reply = await ask(url, undefined);
  for (let count = 1; isRedirect(reply); count++) {
    if (count > maxRedirects) {
      throw new FetchFailure(
        'bad-redirect',
        `${url} redirects more than ${maxRedirects} times (maxRedirects).`,
      );
    }
    // Node reads headers as Latin-1, and browsers read this one as UTF-8.
    const location = Buffer.from(reply.headers.location!, 'latin1').toString();
    const target = URL.parse(location, reply.url);
    if (!target) {
      throw new FetchFailure('bad-redirect', `${reply.url} redirects to "${location}", which is no URL.`);
    }
    target.hash = target.username = target.password = '';
    reply = await ask(target.href, reply);
  }
  return reply;
}

export function statusFailureOf({ url, status }: Reply): FetchFailure {
  return new FetchFailure(
    'http-error',
    `${url} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim() + '.',
    status,
  );
}

export function requireSuccess(reply: Reply): Reply {
  if (reply.status !== 200 && reply.status !== 203) throw statusFailureOf(reply);
  return reply;
}

export function textOf(body: Uint8Array, contentType = ''): string {
  return decodeText(body, /charset\s*=\s*"?([^\s";]+)/i.exec(contentType)?.[1]);
}

/** `Retry-After` is seconds or a date. */
export function retryAfterMsOf({ headers }: Reply): number | undefined {
  const written = headers['retry-after'] ?? '';
  const wait = /^\d+(?:\.\d+)?$/.test(written) ? Number(written) * 1000 : Date.parse(written) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
