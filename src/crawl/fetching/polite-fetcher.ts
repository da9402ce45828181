/**
 * Fetches as a good guest for the length of one crawl: under each host's robots.txt (RFC 9309) and delay,
 * redirects included, with a few retries that back off.
 */

import { LRUCache } from 'lru-cache';
import type { LoadedDocument } from '../../rdf/json-ld-contexts.js';
import type { Settings } from '../../settings/settings.js';
import { FetchFailure } from './fetch-failure.js';
import type { Fetcher, RequestOptions } from './fetcher.js';
import { PRODUCT_TOKEN } from './fetcher.js';
import type { Hosts } from './hosts.js';
import type { Hop } from './redirects.js';
import { followRedirects } from './redirects.js';
import type { Reply } from './reply.js';
import { ACCEPT_CONTEXT, documentOf, retryAfterMsOf, statusFailureOf } from './reply.js';
import { Robots } from './robots.js';

export interface PoliteOptions extends Pick<RequestOptions, 'limit' | 'bytesWanted'> {
  readonly headersFor?: (url: string) => RequestOptions['headers'];
  /** Room for the body in memory. It is taken only once the host is ready, so waiting costs others nothing. */
  readonly room?: { take(): Promise<void>; leave(): void };
}

/** RFC 9309 asks that 500 KiB be read, that five redirects be followed, and that rules be fetched again after a day. */
const ROBOTS_BYTES = 512 * 1024;
const ROBOTS_REDIRECTS = 5;
const ROBOTS_LIFE_MS = 24 * 60 * 60 * 1000;
const REMEMBERED_ORIGINS = 1000;
/** A site has a context or two, and each may be as large as a page. */
const REMEMBERED_CONTEXTS = 8;

/** These say more than that robots.txt could not be read. */
const FAULTS_OF_HOST = new Set(['address-refused', 'bad-certificate']);

/** Without a delay, fewer than the six that a browser opens. With one, a single request at a time. */
const CONNECTIONS_PER_HOST = 4;
const MAX_ATTEMPTS = 3;
const RETRIED_STATUSES = new Set([429, 502, 503, 504]);
/** The first pause after a host has asked for one, however short a time it names. */
const THROTTLED_PAUSE_MS = 1000;
/** A host that asks for a longer pause, or fails this often in a row, is left alone until the next crawl. */
const MAX_PAUSE_MS = 120_000;
const MAX_STRIKES = 30;
/** A longer `Crawl-delay` is a slip, such as milliseconds written for seconds. */
const MAX_CRAWL_DELAY_MS = 600_000;

export class PoliteFetcher {
  readonly #robots = new LRUCache<string, Promise<Robots>>({
    max: REMEMBERED_ORIGINS,
    ttl: ROBOTS_LIFE_MS,
    memoMethod: (origin) => this.#fetchRobots(origin),
  });
  readonly #contexts = new LRUCache<string, Promise<LoadedDocument>>({
    max: REMEMBERED_CONTEXTS,
    memoMethod: (url) => this.get(url, { headersFor: () => ({ accept: ACCEPT_CONTEXT }) }).then(documentOf),
  });
  readonly #strikes = new Map<string, number>();

  constructor(
    private readonly parts: { settings: Settings; fetcher: Fetcher; hosts: Hosts },
    private readonly signal: AbortSignal,
  ) {}

  get(url: string, options: PoliteOptions = {}): Promise<Reply> {
    const chain = { maxRedirects: this.parts.settings.maxRedirects, isPage: true };
    return followRedirects(url, chain, async (hop) => {
      options.room?.leave();
      await this.requireAllowed(hop.url);
      const { delaySeconds } = await this.#robotsFor(hop.url);
      return this.#request(hop, Math.min(delaySeconds * 1000, MAX_CRAWL_DELAY_MS), options);
    });
  }

  /** A JSON-LD context, which is fetched once for all the pages that link it. */
  async loadContext(url: string, room?: PoliteOptions['room']): Promise<LoadedDocument> {
    // Whoever has the host's turn may be waiting for this room.
    room?.leave();
    const context = await this.#contexts.memo(url);
    await room?.take();
    return context;
  }

  /** Throws a `FetchFailure` unless the URL's robots.txt lets it be fetched. */
  async requireAllowed(url: string): Promise<void> {
    const line = (await this.#robotsFor(url)).lineAgainst(url);
    if (line) throw new FetchFailure('robots-disallowed', `Line ${line} of its robots.txt disallows ${url}.`);
  }

  /** The sitemaps that a site's robots.txt names. */
  async sitemapsOf(url: string): Promise<string[]> {
    return (await this.#robotsFor(url)).sitemaps.flatMap((sitemap) => URL.parse(sitemap, url)?.href ?? []);
  }

  #robotsFor(address: string): Promise<Robots> {
    const url = new URL(address);
    this.parts.fetcher.guard.check(url);
    return this.#robots.memo(url.origin);
  }

  async #fetchRobots(origin: string): Promise<Robots> {
    const url = `${origin}/robots.txt`;
    try {
      const maxRedirects = Math.max(this.parts.settings.maxRedirects, ROBOTS_REDIRECTS);
      const reply = await followRedirects(url, { maxRedirects, isPage: false }, (hop) =>
        this.#request(hop, 0, { bytesWanted: () => ROBOTS_BYTES }),
      );
      if (reply.status >= 500 || reply.status === 429) throw statusFailureOf(reply);
      const file = reply.status < 300 ? reply.body : Buffer.alloc(0);
      // Half a rule would cover more than the whole.
      const end =
        file.length < ROBOTS_BYTES ? file.length : Math.max(file.lastIndexOf('\n'), file.lastIndexOf('\r'));
      return new Robots(file.subarray(0, end), PRODUCT_TOKEN);
    } catch (error) {
      if (!(error instanceof FetchFailure) || FAULTS_OF_HOST.has(error.code)) throw error;
      const consequence = 'Nothing is fetched from a site until its robots.txt can be read or answers 404.';
      throw new FetchFailure('robots-unreachable', `${error.message} ${consequence}`);
    }
  }

  async #request({ url, cookie }: Hop, askedDelayMs: number, options: PoliteOptions): Promise<Reply> {
    const { settings, fetcher, hosts } = this.parts;
    const { headersFor, room, ...limits } = options;
    const { host } = new URL(url);
    const delayMs = Math.max(settings.crawlDelayMs, askedDelayMs);
    const pace = { width: delayMs > 0 ? 1 : CONNECTIONS_PER_HOST, delayMs };

    for (let attempt = 1; ; attempt++) {
      this.#requireInGoodStanding(host);
      const endTurn = await hosts.turn(host, pace, this.signal);
      let pauseMs = 0;
      try {
        this.#requireInGoodStanding(host);
        await room?.take();
        const reply = await fetcher.request(url, {
          ...limits,
          headers: { ...headersFor?.(url), cookie },
          signal: this.signal,
        });
        if (!RETRIED_STATUSES.has(reply.status)) {
          if (this.#strikes.get(host) !== Infinity) this.#strikes.delete(host);
          return reply;
        }
        const askedMs = retryAfterMsOf(reply);
        const isThrottled = reply.status === 429 || askedMs !== undefined;
        const firstPauseMs = isThrottled ? Math.max(delayMs, THROTTLED_PAUSE_MS) : delayMs;
        const wantedMs = Math.max(askedMs ?? 0, Math.min(firstPauseMs * 2 ** (attempt - 1), MAX_PAUSE_MS));
        if (wantedMs > MAX_PAUSE_MS) this.#strikes.set(host, Infinity);
        else pauseMs = wantedMs;
        if (wantedMs > 0) this.#strike(host);
        if (attempt === MAX_ATTEMPTS || wantedMs > MAX_PAUSE_MS) return reply;
      } catch (error) {
        const code = error instanceof FetchFailure ? error.code : undefined;
        if (code === 'fetch-timeout' || (code === 'unreachable' && delayMs > 0)) this.#strike(host);
        if (code !== 'unreachable' || attempt === MAX_ATTEMPTS) throw error;
        pauseMs = Math.min(delayMs * 2 ** (attempt - 1), MAX_PAUSE_MS);
      } finally {
        endTurn(pauseMs);
      }
      room?.leave();
    }
  }

  /** Counts a failure that cost time. Those that cost none are no reason to stop trying other pages. */
  #strike(host: string): void {
    this.#strikes.set(host, (this.#strikes.get(host) ?? 0) + 1);
  }

  #requireInGoodStanding(host: string): void {
    if ((this.#strikes.get(host) ?? 0) < MAX_STRIKES) return;
    const message = `${host} kept failing or asked for a long pause, so it is left alone until the next crawl.`;
    throw new FetchFailure('host-given-up', message);
  }
}
