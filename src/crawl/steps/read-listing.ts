/** A crawl's first step: which pages does the provider list? */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { Problem } from '../../problems/problem.js';
import type { CrawlRow } from '../../store/crawls.js';
import { changeCrawl } from '../../store/crawls.js';
import type { Transaction } from '../../store/database.js';
import type { ListedUrl } from '../../store/pages.js';
import { listPages, ROWS_AT_ONCE, settleNewcomers } from '../../store/pages.js';
import type { StepContext } from '../context.js';
import { FetchFailure } from '../fetching/fetch-failure.js';
import { requireSuccess } from '../fetching/reply.js';
import { pageUrlOf, tooManyUrls } from '../listing/entries.js';
import type { IndexFile } from '../listing/read-index.js';
import { scopeOf } from '../listing/scope.js';
import { UrlFilter } from '../listing/url-filter.js';
import { IndexFiles } from './index-files.js';

export const INDEX_FAILED = 'index-failed';

/** Twenty would hold a million URLs. Sites that write a sitemap a day have a few thousand. */
const MAX_INDEX_FILES = 10_000;
const MAX_DIAGNOSTICS = 100;

export async function readListing(context: StepContext): Promise<void> {
  const { crawl, provider, writer } = context;
  await writer.commit(crawl.id, ({ transaction }) => startAfresh(transaction, crawl));
  const lister = new Lister(context);
  const listing = await (provider.discover ? lister.discover() : lister.readAll([provider.index]));
  const unused = listing === 'whole' ? lister.filter.diagnostics() : [];
  const diagnostics = JSON.stringify([...lister.diagnostics.slice(0, MAX_DIAGNOSTICS), ...unused]);
  await changeCrawl(context.database, { id: crawl.id }, { listing, diagnostics, leftOut: lister.leftOut });
}

/** The crawl may have been here before a crash, or have begun as a refresh. Another may have left drafts. */
async function startAfresh(transaction: Transaction, { id, providerId }: CrawlRow): Promise<void> {
  await transaction
    .updateTable('pages')
    .set({ listedIn: '', visitedIn: null })
    .where('providerId', '=', providerId)
    .where((row) => row.or({ listedIn: id, visitedIn: id }))
    .execute();
  await transaction
    .updateTable('sites')
    .set({ draftModels: null, draftLearnedFrom: null })
    .where('providerId', '=', providerId)
    .execute();
  await changeCrawl(transaction, { id }, { isCatalogueSound: null });
  await settleNewcomers(transaction, providerId);
}

class Lister {
  readonly diagnostics: Diagnostic[] = [];
  readonly filter: UrlFilter;
  leftOut = 0;
  #listed = 0;
  readonly #files: IndexFiles;

  constructor(private readonly context: StepContext) {
    this.filter = new UrlFilter(context.provider);
    this.#files = new IndexFiles(context);
  }

  /** The sitemaps that robots.txt names, if they list anything under the address; else the links from it. */
  async discover(): Promise<CrawlRow['listing']> {
    const { polite, provider } = this.context;
    const start = await polite.get(provider.index);
    if (start.status >= 500) requireSuccess(start);
    await this.#files.compareClocks(start);
    const isInScope = scopeOf(start.url);
    const listing = await this.readAll(await polite.sitemapsOf(start.url), isInScope);
    if (this.#listed + this.leftOut > 0) return listing;

    await this.#list([{ url: pageUrlOf(provider.index) ?? start.url }]);
    return listing === 'whole' ? 'links' : 'partial-links';
  }

  /** Reads each file once, however often it is named. Only the failure of the provider's own file is fatal. */
  async readAll(
    roots: readonly string[],
    isInScope?: (url: string) => boolean,
  ): Promise<'whole' | 'partial'> {
    const { provider, settings } = this.context;
    const limit = isInScope ? settings.maxDiscoveredPages : settings.maxProviderUrls;
    const files = new Set(roots);
    const feeds = new Set<string>();
    /** The first page of a feed stands for its later ones, whose URLs may change. */
    const firstPages = new Map<string, string>();
    const absent = new Map<string, Problem>();
    const list = async (pages: readonly ListedUrl[], listedBy: string): Promise<boolean> => {
      const inScope = pages.filter(({ url }) => isInScope?.(url) ?? true);
      const wanted = inScope.filter(({ url }) => this.filter.admits(url));
      this.leftOut += inScope.length - wanted.length;
      const isAll = await this.#list(
        wanted.map((page) => ({ ...page, listedBy })),
        limit,
      );
      if (!isAll) this.diagnostics.unshift(isInScope ? pageLimitOf(limit) : failureOf(tooManyUrls(limit)));
      return isAll;
    };
    for (const url of files) {
      try {
        const { pages, parts, next, isFeed } = await this.#read(url);
        const listedBy = firstPages.get(url) ?? url;
        if (files.size + parts.length > MAX_INDEX_FILES) {
          throw new Problem('over-limit', `${url} brings the index to over ${MAX_INDEX_FILES} files.`);
        }
        for (const part of parts) files.add(part.url);
        if (next && !files.has(next)) firstPages.set(next, listedBy);
        if (next) files.add(next);
        if (isFeed) feeds.add(listedBy);
        if (!(await list(pages, listedBy))) break;
      } catch (error) {
        if (!(error instanceof Problem) || url === provider.index) throw error;
        const isAbsent = error instanceof FetchFailure && error.httpStatus === 404 && roots.includes(url);
        if (isAbsent) absent.set(url, error);
        else this.diagnostics.unshift(failureOf(error));
      }
    }
    for (const feed of feeds) {
      if (!(await list(await this.#earlierEntriesOf(feed), feed))) break;
    }
    for (const [url, error] of absent) {
      if (await this.#isMissed(url)) this.diagnostics.unshift(failureOf(error));
    }
    const listing = this.diagnostics.some(({ code }) => code === INDEX_FAILED) ? 'partial' : 'whole';
    await this.#files.catalogue.judge(listing);
    return listing;
  }

  async #read(url: string): Promise<IndexFile> {
    const file = await this.#files.read(url);
    if (file.damage) this.diagnostics.unshift(failureOf({ message: file.damage }));
    if (this.diagnostics.length < MAX_DIAGNOSTICS) this.diagnostics.push(...file.diagnostics);
    return file;
  }

  /** A sitemap that robots.txt names but that is not there is an outage only if pages came from it. */
  async #isMissed(sitemap: string): Promise<boolean> {
    const { crawl, database, provider } = this.context;
    const page = await database
      .selectFrom('pages')
      .select('url')
      .where('providerId', '=', crawl.providerId)
      .where('listedIn', '!=', crawl.id)
      // It may have been a sitemap index, whose parts listed the pages.
      .where((row) =>
        this.#listed === 0 ? row('listedBy', '!=', provider.index) : row('listedBy', '=', sitemap),
      )
      .limit(1)
      .executeTakeFirst();
    return page !== undefined;
  }

  /** A feed is a window: what has scrolled out of it stays listed until its page is gone and its facts with it. */
  #earlierEntriesOf(feed: string): Promise<ListedUrl[]> {
    const { crawl, database } = this.context;
    return database
      .selectFrom('pages')
      .select('url')
      .where((row) => row.and({ providerId: crawl.providerId, listedBy: feed }))
      .where('listedIn', '!=', crawl.id)
      .where((row) => row.or([row('outcome', 'not in', ['gone', 'unlisted']), row('factCount', '>', 0)]))
      .orderBy('rank')
      .execute();
  }

  /** Tells whether all found room under the limit. */
  async #list(pages: readonly ListedUrl[], limit = Infinity): Promise<boolean> {
    const { added, isAll } = await listUpTo(this.context, pages, limit - this.#listed);
    this.#listed += added;
    return isAll;
  }
}

/** Lists distinct URLs in their order, until `room` of them were new to this crawl. */
export async function listUpTo(
  { crawl, writer, signal }: StepContext,
  pages: readonly ListedUrl[],
  room: number,
  depth = 0,
): Promise<{ added: number; isAll: boolean }> {
  let added = 0;
  let position = 0;
  while (position < pages.length && added < room) {
    signal.throwIfAborted();
    const batch = pages.slice(position, position + Math.min(ROWS_AT_ONCE, room - added));
    added += await writer.commit(crawl.id, ({ transaction }) => listPages(transaction, crawl, batch, depth));
    position += batch.length;
    await yieldToOthers();
  }
  return { added, isAll: position === pages.length };
}

export function pageLimitOf(limit: number): Diagnostic {
  const message = `Discovery stopped at ${limit} pages (maxDiscoveredPages). An index file can list more.`;
  return { severity: 'warning', code: 'page-limit', message };
}

function failureOf(problem: Pick<Problem, 'message'>): Diagnostic {
  const message = `${problem.message} No page is removed for being unlisted until the whole index can be read.`;
  return { severity: 'error', code: INDEX_FAILED, message };
}
