/** The provider's view of its harvest: its crawls, each URL's outcome, and what it can do about them. */

import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type {
  ChangeList,
  CrawlId,
  CrawlView,
  HarvestStatus,
  PageDetail,
  PageList,
  PageView,
  Preview,
} from '../api/crawls.js';
import { PagesQuery, Paging, PreviewRequest } from '../api/crawls.js';
import { validate } from '../api/validate.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { Problem } from '../problems/problem.js';
import type { Settings } from '../settings/settings.js';
import type { CrawlRow, Tally } from '../store/crawls.js';
import { crawlHistory, diagnosticsIn, findCrawl, tallyOf } from '../store/crawls.js';
import type { Database } from '../store/database.js';
import type { Documents } from '../store/documents.js';
import { requireProvider } from '../store/providers.js';
import type { Crawler } from './crawler.js';
import { changesOf, detailOf, pageListOf, totalsOf } from './page-reports.js';
import { DAY } from './schedule.js';
import { Shapes } from './shapes.js';
import { noteConfirmation } from './verdict.js';

interface CrawlsParts {
  readonly documents: Documents;
  readonly settings: Settings;
  readonly database: Database;
  readonly crawler: Crawler;
  readonly knowledge: Pick<Knowledge, 'catchUp' | 'diagnosticsOf'>;
}

const POLL_INTERVAL_MS = 100;
/** Counting reads all of a provider's pages, so those who watch a crawl's progress share a recent count. */
const TALLY_KEPT_FOR_MS = 500;

export class Crawls {
  readonly shapes: Shapes;
  readonly #recentTallies = new LRUCache<string, Tally, CrawlRow>({
    ttl: TALLY_KEPT_FOR_MS,
    ttlAutopurge: true,
    fetchMethod: (_id, _stale, { context }) => tallyOf(this.parts.database, context),
  });

  constructor(private readonly parts: CrawlsParts) {
    this.shapes = new Shapes(parts);
  }

  /** Starts a crawl, or names the one under way. */
  request(providerId: string): Promise<CrawlId> {
    return this.parts.crawler.request(providerId);
  }

  /** Starts a crawl or joins the one under way, and waits for its end. */
  async run(providerId: string): Promise<CrawlView> {
    const { id } = await this.request(providerId);
    await this.parts.crawler.settle(id);
    while ((await this.#find(id)).endedAt === null) await sleep(POLL_INTERVAL_MS);
    return this.get(id);
  }

  async get(id: string): Promise<CrawlView> {
    const crawl = await this.#find(id);
    // Another server may have run it, and this one's queries must show it all before it is called ended.
    if (crawl.endedAt !== null) await Promise.allSettled([this.parts.knowledge.catchUp()]);
    return this.#viewOf(crawl);
  }

  async providerOf(crawlId: string): Promise<string> {
    return (await this.#find(crawlId)).providerId;
  }

  /** The newest first. */
  async history(providerId: string, limit = 20): Promise<CrawlView[]> {
    await requireProvider(this.parts.database, providerId);
    const crawls = await crawlHistory(this.parts.database, providerId, limit);
    return Promise.all(crawls.map((crawl) => this.#viewOf(crawl)));
  }

  /** What the crawl has stored stays, and it removes nothing more. */
  async cancel(id: string): Promise<CrawlView> {
    const { providerId, endedAt } = await this.#find(id);
    if (endedAt === null) {
      await this.parts.crawler.stop(providerId);
      await this.parts.crawler.makeUpFor(providerId);
    }
    return this.get(id);
  }

  async status(providerId: string): Promise<HarvestStatus> {
    const { database, settings } = this.parts;
    const { nextCrawlAt } = await requireProvider(this.parts.database, providerId);
    const [last] = await crawlHistory(database, providerId, 1, 'fetching');
    const { held, heldSince, ...totals } = await totalsOf(database, providerId);
    const until = (since: string): string =>
      new Date(Date.parse(since) + settings.removalHoldDays * DAY).toISOString();
    return {
      lastCrawl: last ? await this.#viewOf(last) : null,
      nextCrawlAt,
      ...totals,
      heldRemoval: heldSince ? { pages: held, since: heldSince, until: until(heldSince) } : null,
    };
  }

  /** Lets a held removal go ahead. Gives the crawl that carries it out, which a small site has ended by then. */
  async confirmRemoval(providerId: string): Promise<CrawlView> {
    const { crawler, database } = this.parts;
    await requireProvider(this.parts.database, providerId);
    const { heldSince } = await totalsOf(database, providerId);
    const { numUpdatedRows } = await database
      .updateTable('pages')
      .set({ hold: 'released' })
      .where((row) => row.and({ providerId, hold: 'held' }))
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw new Problem('conflict', `No removal is held for "${providerId}".`);
    if (heldSince) await noteConfirmation(database, providerId, heldSince);
    const { id } = await crawler.request(providerId, 'refresh');
    await crawler.settle(id);
    return this.get(id);
  }

  /** In URL order. */
  async pages(providerId: string, query: PagesQuery = {}): Promise<PageList> {
    await requireProvider(this.parts.database, providerId);
    const list = await pageListOf(this.parts.database, providerId, validate(PagesQuery, query, 'The query'));
    return { ...list, pages: await this.#diagnosed(providerId, list.pages) };
  }

  async page(providerId: string, url: string): Promise<PageDetail> {
    await requireProvider(this.parts.database, providerId);
    const [page] = await this.#diagnosed(providerId, [await detailOf(this.parts.database, providerId, url)]);
    return page!;
  }

  /** The facts that a crawl added and removed, by page. */
  async changes(id: string, paging: Paging = {}): Promise<ChangeList> {
    await this.#find(id);
    return changesOf(this.parts.database, id, validate(Paging, paging, 'The query'));
  }

  /** What a page would yield. Nothing is stored. */
  async preview(request: PreviewRequest): Promise<Preview> {
    const { providerId, ...wanted } = validate(PreviewRequest, request, 'The preview');
    const provider =
      providerId === undefined ? undefined : await requireProvider(this.parts.database, providerId);
    return this.parts.crawler.preview(wanted, provider);
  }

  /** Contradictions come and go with other pages and the ontologies, so they are not stored with a page. */
  async #diagnosed<Page extends PageView>(providerId: string, pages: readonly Page[]): Promise<Page[]> {
    const found = await this.parts.knowledge.diagnosticsOf(
      providerId,
      pages.map((page) => page.url),
    );
    return pages.map((page, place) => ({ ...page, diagnostics: [...page.diagnostics, ...found[place]!] }));
  }

  async #find(id: string): Promise<CrawlRow> {
    const crawl = await findCrawl(this.parts.database, id);
    if (!crawl) {
      throw new Problem('not-found', `There is no crawl "${id}". Old crawls are forgotten (historyDays).`);
    }
    const error = this.parts.crawler.unrecordedFailureOf(id);
    return error ? { ...crawl, status: 'failed', error, endedAt: new Date().toISOString() } : crawl;
  }

  async #viewOf(crawl: CrawlRow): Promise<CrawlView> {
    const { id, providerId, trigger, status, step, createdAt, endedAt, error } = crawl;
    const tally = await (endedAt === null
      ? this.#recentTallies.forceFetch(id, { context: crawl })
      : tallyOf(this.parts.database, crawl));
    const { unlisted: _notListed, ...visited } = tally.outcomes;
    const pages = Object.values(visited).reduce((sum, count) => sum + count, 0);
    const findings = { ...(error !== null && { error }), diagnostics: diagnosticsIn(crawl.diagnostics) };
    return {
      id,
      providerId,
      trigger,
      status,
      step,
      createdAt,
      endedAt,
      pages,
      leftOut: crawl.leftOut ?? 0,
      ...tally,
      ...findings,
    };
  }
}
