/** An HTTP reply, read whole, and what its headers mean. */

import type { IncomingHttpHeaders } from 'node:http';
import { STATUS_CODES } from 'node:http';
import type { LoadedDocument } from '../../rdf/json-ld-contexts.js';
import { decodeText } from '../../text/decode-text.js';
import { FetchFailure } from './fetch-failure.js';

export interface Reply {
  readonly url: string;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** The lines of each header, which `headers` joins with commas. */
  readonly headerLines: NodeJS.Dict<string[]>;
  readonly body: Buffer;
}

export const ACCEPT_CONTEXT = 'application/ld+json, application/json;q=0.9, */*;q=0.1';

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

export function documentOf(reply: Reply): LoadedDocument {
  const { 'content-type': contentType, link } = requireSuccess(reply).headers;
  return { url: reply.url, contentType, link: link?.toString(), text: textOf(reply.body, contentType) };
}

export function textOf(body: Uint8Array, contentType = ''): string {
  return decodeText(body, /charset\s*=\s*"?([^\s";]+)/i.exec(contentType)?.[1]);
}

/** `Retry-After` is seconds, or a date by the host's own clock. */
export function retryAfterMsOf({ headers }: Reply): number | undefined {
  const { 'retry-after': written = '', date = '' } = headers;
  const isSeconds = /^\d+(?:\.\d+)?$/.test(written);
  const wait = isSeconds ? Number(written) * 1000 : timeOf(written) - (timeOf(date) || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

/** The time by the host's clock, or NaN if it does not tell. A cache adds the `Age` of what it repeats. */
export function hostTimeOf({ headers: { date = '', age = '' } }: Reply): number {
  return timeOf(date) + (/^\d{1,9}$/.test(age) ? Number(age) * 1000 : 0);
}

/** An HTTP date is in GMT, also in the old form that does not say so (RFC 9110, 5.6.7). */
function timeOf(date: string): number {
  return Date.parse(/:\d\d \d{4}$/.test(date) ? `${date} GMT` : date);
}
