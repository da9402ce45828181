/** Answers everything that a page asks for while it is rendered. */

import type { Request, Route } from 'playwright-core';
import type { Diagnostic } from '../../diagnostic.js';
import { messageOf } from '../../problem.js';
import { FetchFailure } from '../fetching/fetch-failure.js';

export interface Resource {
  /** The address after redirects. */
  readonly url: string;
  readonly body: Uint8Array;
  readonly contentType?: string | undefined;
}

/** Gets a resource through the address guard, following redirects. */
export type FetchResource = (
  url: string,
  signal: AbortSignal,
) => Promise<Resource & { readonly status: number }>;

/** Only these can change a page's text or where it stands. */
const USEFUL_TYPES = new Set(['script', 'stylesheet', 'xhr', 'fetch']);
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

  async answer(route: Route): Promise<void> {
    const request = route.request();
    if (request.isNavigationRequest()) {
      const isPage = !this.#isPageServed;
      this.#isPageServed = true;
      return route.fulfill(
        isPage ? { body: this.page.html, contentType: 'text/html; charset=utf-8' } : { status: NO_CONTENT },
      );
    }
    if (!USEFUL_TYPES.has(request.resourceType())) return route.abort();
    try {
      const { status, contentType, body } = await this.#fetch(request);
      if (status >= 400) this.#note(request, `It answered ${status}.`, status >= 500 || status === 429);
      await route.fulfill({ status, contentType, body: Buffer.from(body) });
    } catch (error) {
      this.#note(
        request,
        messageOf(error),
        error instanceof FetchFailure && PASSING_FAILURES.has(error.code),
      );
      await route.abort();
    }
  }

  async #fetch(request: Request): ReturnType<FetchResource> {
    if (request.method() !== 'GET') throw new Error(`A crawler sends no ${request.method()} requests.`);
    if (++this.#count > MOST_REQUESTS) throw new Error(`A page may make ${MOST_REQUESTS} requests.`);
    return this.fetchResource(request.url(), this.signal);
  }

  #note(request: Request, reason: string, mayPass: boolean): void {
    const url = request.url().slice(0, SHOWN_URL_LENGTH);
    if (mayPass && URL.parse(url)?.origin === new URL(this.page.url).origin) {
      this.outage = `${url} is missing. ${reason}`;
    }
    if (this.diagnostics.length >= MOST_DIAGNOSTICS) return;
    const message = `The page was rendered without ${url}. ${reason}`;
    this.diagnostics.push({ severity: 'warning', code: 'resource-not-loaded', message });
  }
}
