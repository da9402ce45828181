/**
 * Answers everything that a page asks for while it is rendered. Each reply goes to the browser as it came, so
 * redirects, cookies and the rules between origins are the browser's own. That takes the DevTools protocol:
 * Playwright's routes are not asked again after a redirect.
 */

import { STATUS_CODES } from 'node:http';
import type { CDPSession } from 'playwright-core';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { messageOf } from '../../problems/problem.js';
import { FetchFailure } from '../fetching/fetch-failure.js';
import type { Reply } from '../fetching/reply.js';

type Answer = Pick<Reply, 'status' | 'headerLines' | 'body'>;

interface Request {
  readonly url: string;
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
}

/** Makes one request, through the address guard and under robots.txt, and follows no redirect. */
export type FetchResource = (request: Request, signal: AbortSignal) => Promise<Answer>;

/** Only these can change a page's text or where it stands. */
const USEFUL_TYPES = new Set(['Script', 'Stylesheet', 'XHR', 'Fetch']);
const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
/** These speak of the connection, or of a body as it was before it was unpacked. */
const TRANSPORT_HEADER = /^(?:connection|keep-alive|transfer-encoding|content-(?:encoding|length))$/;
/** The browser refuses a reply with any other name. */
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const MOST_REQUESTS = 200;
const MOST_DIAGNOSTICS = 20;
const SHOWN_URL_LENGTH = 300;
const PASSING_FAILURES = new Set(['unreachable', 'fetch-timeout']);
/** A browser that gets this status for a navigation stays on its page. */
const NO_CONTENT = 204;

export class PageRequests {
  readonly diagnostics: Diagnostic[] = [];
  /** One of the site's own resources was out of reach for a reason that may pass, so the page may lack its content. */
  outage: string | undefined;
  #isPageServed = false;
  #count = 0;

  constructor(
    private readonly page: { readonly url: string; readonly html: string },
    private readonly fetchResource: FetchResource,
    private readonly signal: AbortSignal,
  ) {}

  async intercept(session: CDPSession): Promise<void> {
    session.on('Fetch.requestPaused', ({ requestId, request, resourceType }) => {
      this.#answer(request, resourceType)
        .then(async (answer) => {
          if (answer) await session.send('Fetch.fulfillRequest', { requestId, ...fulfilmentOf(answer) });
          else await session.send('Fetch.failRequest', { requestId, errorReason: 'Failed' });
        })
        .catch(() => session.send('Fetch.failRequest', { requestId, errorReason: 'Failed' }))
        // A request can be answered after its page has been closed, and then nobody waits for it.
        .catch(() => 'closed');
    });
    await session.send('Fetch.enable');
  }

  async #answer(request: Request, type: string): Promise<Answer | undefined> {
    if (type === 'Document') {
      if (this.#isPageServed) return { status: NO_CONTENT, headerLines: {}, body: Buffer.alloc(0) };
      this.#isPageServed = true;
      const headerLines = { 'content-type': ['text/html; charset=utf-8'] };
      return { status: 200, headerLines, body: Buffer.from(this.page.html) };
    }
    if (!USEFUL_TYPES.has(type) && request.method !== 'OPTIONS') return undefined;
    try {
      const answer = await this.#fetch(request);
      const { status } = answer;
      if (status >= 400) this.#note(request, `It answered ${status}.`, status >= 500 || status === 429);
      return answer;
    } catch (error) {
      this.#note(
        request,
        messageOf(error),
        error instanceof FetchFailure && PASSING_FAILURES.has(error.code),
      );
      return undefined;
    }
  }

  async #fetch({ url, method, headers }: Request): Promise<Answer> {
    if (!SAFE_METHODS.has(method)) throw new Error(`A crawler sends no ${method} requests.`);
    if (++this.#count > MOST_REQUESTS) throw new Error(`A page may make ${MOST_REQUESTS} requests.`);
    const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const);
    return this.fetchResource({ url, method, headers: Object.fromEntries(named) }, this.signal);
  }

  #note(request: Request, reason: string, mayPass: boolean): void {
    const url = request.url.slice(0, SHOWN_URL_LENGTH);
    if (mayPass && URL.parse(url)?.origin === new URL(this.page.url).origin) {
      this.outage = `${url} is missing. ${reason}`;
    }
    if (this.diagnostics.length >= MOST_DIAGNOSTICS) return;
    const message = `The page was rendered without ${url}. ${reason}`;
    this.diagnostics.push({ severity: 'warning', code: 'resource-not-loaded', message });
  }
}

function fulfilmentOf({ status, headerLines, body }: Answer): {
  responseCode: number;
  responsePhrase: string;
  binaryResponseHeaders: string;
  body: string;
} {
  const lines = Object.entries(headerLines)
    .filter(([name]) => HEADER_NAME.test(name) && !TRANSPORT_HEADER.test(name))
    .flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`));
  return {
    responseCode: status,
    responsePhrase: STATUS_CODES[status] ?? 'Unknown',
    binaryResponseHeaders: Buffer.from(lines.join('\0'), 'latin1').toString('base64'),
    body: body.toString('base64'),
  };
}
