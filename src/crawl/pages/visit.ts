/** One page's part in a crawl. Whatever it finds is written in one transaction, so a page is never half there. */

import type { BodyInfo, BodyRow, KeptBody } from '../../store/bodies.js';
import {
  bodiesOf,
  changeBody,
  deleteBody,
  digestOfBody,
  keepStagedBody,
  putBody,
  readBody,
  stagedRowOf,
} from '../../store/bodies.js';
import type { Commit } from '../../store/commit.js';
import { diagnosticsIn } from '../../store/crawls.js';
import type { PageRow } from '../../store/pages.js';
import { changePage, findPage, NOT_EMPTIED, NOT_EXTRACTED } from '../../store/pages.js';
import { FetchFailure } from '../fetching/fetch-failure.js';
import type { PoliteFetcher, PoliteOptions } from '../fetching/polite-fetcher.js';
import { endOfLastmod } from '../listing/lastmod.js';
import { isStartOfDiscovery, UrlFilter } from '../listing/url-filter.js';
import { DAY } from '../schedule.js';
import type { ExtractionContext } from './extract-page.js';
import { extractPage, storeExtraction } from './extract-page.js';
import type { Fetched, Validators } from './fetch-page.js';
import { fetchPage } from './fetch-page.js';
import { asMetadata } from './linked-file.js';
import type { Loss, Staged } from './loss.js';
import { lossIn } from './loss.js';
import type { RenderContext } from './render-page.js';
import { renderPage } from './render-page.js';

interface VisitContext extends ExtractionContext, RenderContext {
  readonly polite: PoliteFetcher;
  readonly room: NonNullable<PoliteOptions['room']>;
}

type Change = Partial<PageRow>;

interface NewBody {
  readonly input: KeptBody;
  /** What the fetch showed. */
  readonly found: Change;
  /** Nothing for a body that is staged already. */
  readonly row?: BodyRow;
}

export class Visit {
  readonly #now = new Date().toISOString();

  constructor(
    private readonly context: VisitContext,
    private readonly page: PageRow,
  ) {}

  /** Like `harvest`, but a new body is only staged, since its site's models are yet to be learned from it. */
  async sample(): Promise<void> {
    const news = await this.#look();
    if (!news || news === 'staged') return;
    await this.#write(async ({ transaction }) => {
      await putBody(transaction, news.row);
      await changePage(transaction, this.page, { ...news.found, outcome: 'waiting' });
    });
  }

  async harvest(): Promise<void> {
    const news = await this.#look();
    if (!news) return;
    if (news !== 'staged') return this.#extractNew(news);
    const input = await this.#read('staged');
    if (input) await this.#extractNew({ input, found: {} });
  }

  async recheck(): Promise<void> {
    if (this.page.fetchedAt === this.page.checkedAt) return;
    const news = await this.#ask((await bodiesOf(this.context.database, this.page)).kept);
    if (news) await this.#extractNew(news);
  }

  /** Extracts the kept body again. What the page loses is then no sign of an outage. */
  async extract(): Promise<void> {
    const body = await this.#read('kept');
    if (!body) return;
    const extraction = await extractPage(this.context, this.page, body, 'kept');
    await this.#write(async (commit) => {
      const stored = await storeExtraction(this.context, commit, this.page, extraction);
      const { outcome, visitedIn } = this.page;
      // How the fetch went still stands, unless all was well and only now do the facts change.
      const isNews = outcome === 'unchanged' || (outcome === 'changed' && stored.outcome !== 'unchanged');
      const isRefresh = this.context.crawl.trigger === 'refresh';
      await changePage(commit.transaction, this.page, {
        ...stored,
        extractedWith: extraction.extractedWith,
        outcome: isNews ? stored.outcome : outcome,
        visitedIn: isRefresh ? this.context.crawl.id : visitedIn,
      });
    });
  }

  /** Gives the page's new body. Where there is none, it ends the visit. */
  async #look(): Promise<Required<NewBody> | 'staged' | void> {
    const { crawl, database } = this.context;
    if (this.page.visitedIn === crawl.id) return;
    const { kept, staged } = await bodiesOf(database, this.page);
    if (staged?.fetchedIn === crawl.id) {
      // The pages of a catalogue are staged whether or not they have changed.
      return staged.digest === kept?.digest ? this.#confirm({}, kept, kept) : 'staged';
    }
    const isSpared = kept && this.#trustsLastmod() && (await this.#isAllowed(kept.finalUrl));
    return isSpared ? this.#finish({ outcome: 'unchanged' }) : this.#ask(kept);
  }

  async #ask(kept: BodyInfo | undefined): Promise<Required<NewBody> | void> {
    const fetched = await this.#fetch(kept);
    const found = this.#findingsOf(fetched);
    if (fetched.kind === 'not-modified') return this.#confirm(found, kept!, fetched.validators);
    if (fetched.kind === 'failed') return this.#finish({ ...found, outcome: 'failed' });
    if (fetched.kind !== 'body') {
      const outcome = fetched.kind === 'gone' ? 'gone' : 'skipped';
      return this.#finish({ ...found, outcome, ...(kept ? this.#emptied(fetched.kind) : NOT_EXTRACTED) });
    }

    const { page: input, validators } = fetched;
    const digest = digestOfBody(input);
    if (digest === kept?.digest) return this.#confirm(found, kept, validators);
    return {
      input,
      found,
      row: { ...stagedRowOf(this.page, input, this.context.crawl.id, digest), ...validators },
    };
  }

  async #fetch(kept: BodyInfo | undefined): Promise<Fetched> {
    const { polite, provider, room } = this.context;
    const { url, origin, depth, fetchedAt, role, linkedAs } = this.page;
    // A page's scripts may load new data although the page itself is unchanged.
    const isConditional = kept && (role === 'linked' || !provider.render) && fetchedAt !== null;
    // A page that comes back after a notice may be older than the notice.
    const known = isConditional ? { ...kept, ...(this.#isDoubted() && { lastModified: null }) } : undefined;
    const isExcluded = (finalUrl: string): boolean =>
      finalUrl !== url &&
      !isStartOfDiscovery(provider, this.page) &&
      new UrlFilter(provider).excludes(finalUrl);
    const options = { known, room, isExcluded };
    if (role === 'linked') {
      return asMetadata(await fetchPage(polite, url, { ...options, linkedAs }), this.page);
    }
    const fetched = await fetchPage(polite, url, { ...options, within: depth > 0 ? origin : undefined });
    return provider.render ? renderPage(this.context, fetched, kept !== undefined) : fetched;
  }

  /** `lastmod` is a hint: it spares a scheduled crawl the request, for a healthy page and a limited time. */
  #trustsLastmod(): boolean {
    const { lastmod, fetchedLastmod, fetchedAt, outcome, emptied, incomplete } = this.page;
    const isHealthy = ['added', 'changed', 'unchanged'].includes(outcome) && !emptied && !incomplete;
    const fetchTime = Date.parse(fetchedAt ?? '');
    const age = Date.now() - fetchTime;
    const isFresh = age >= 0 && age < this.context.settings.maxPageAgeDays * DAY;
    const isSame = lastmod !== null && lastmod === fetchedLastmod && endOfLastmod(lastmod) <= fetchTime;
    return this.context.crawl.trigger === 'schedule' && isHealthy && isFresh && isSame && !this.#isDoubted();
  }

  /** An outage may last, so the doubt does too: until the body changes, or a held removal would have gone ahead. */
  #isDoubted(): boolean {
    const { doubtedAt, fetchedAt } = this.page;
    const lastedMs = Date.parse(fetchedAt ?? '') - Date.parse(doubtedAt ?? '');
    return lastedMs < this.context.settings.removalHoldDays * DAY;
  }

  /** No `lastmod` tells of a change to robots.txt. */
  async #isAllowed(finalUrl: string): Promise<boolean> {
    try {
      for (const url of new Set([this.page.url, finalUrl])) await this.context.polite.requireAllowed(url);
      return true;
    } catch (error) {
      if (error instanceof FetchFailure) return false;
      throw error;
    }
  }

  #findingsOf({ kind, httpStatus, diagnostics }: Fetched): Change {
    const success = kind !== 'failed' && { fetchedAt: this.#now, fetchedLastmod: this.page.lastmod };
    return { httpStatus, fetchDiagnostics: JSON.stringify(diagnostics), ...success };
  }

  /** The kept body still holds. If its extraction was incomplete, the crawl's extraction step tries again. */
  async #confirm(found: Change, kept: BodyInfo, validators: Validators): Promise<void> {
    if (validators.etag !== kept.etag || validators.lastModified !== kept.lastModified) {
      await this.#write(({ transaction }) => changeBody(transaction, kept, validators));
    }
    const { noindex, incomplete } = this.page;
    const retry = incomplete === 1 && { extractedWith: null };
    return this.#finish({ ...found, ...retry, outcome: noindex ? 'skipped' : 'unchanged' });
  }

  async #extractNew({ input, found, row }: NewBody): Promise<void> {
    const extraction = await extractPage(this.context, this.page, input, 'new');
    const loss = await lossIn(this.context, this.page, input.url, extraction.outcome);
    await this.#write(async (commit) => {
      const { transaction } = commit;
      if (loss) {
        if (row) await putBody(transaction, row);
        const finding = this.#findingOf(loss, found, extraction.outcome.links);
        return changePage(transaction, this.page, { ...this.#visited(), ...finding });
      }
      const stored = await storeExtraction(this.context, commit, this.page, extraction);
      const newcomer = this.page.factCount === 0 ? 1 : this.page.newcomer;
      if (stored.outcome === 'failed') await deleteBody(transaction, this.page, 'staged');
      else if (row) await putBody(transaction, { ...row, state: 'kept' });
      else await keepStagedBody(transaction, this.page);
      await changePage(transaction, this.page, {
        ...this.#visited(),
        ...found,
        ...stored,
        doubtedAt: null,
        newcomer,
      });
    });
  }

  /** Nothing for a damaged body. Its page keeps its facts until it has been fetched again. */
  async #read(state: BodyRow['state']): Promise<KeptBody | undefined> {
    await this.context.room.take();
    return readBody(this.context.database, this.page, state);
  }

  #findingOf({ kind, diagnostic, replacement }: Loss, found: Change, links: readonly string[]): Change {
    const earlier = diagnosticsIn(found.fetchDiagnostics ?? this.page.fetchDiagnostics);
    const staged: Staged = { replacement, links: this.context.crawl.listing?.endsWith('links') ? links : [] };
    return {
      ...found,
      ...this.#emptied(kind),
      outcome: 'changed',
      fetchDiagnostics: JSON.stringify(diagnostic ? [...earlier, diagnostic] : earlier),
      replacement: JSON.stringify(staged),
      doubtedAt: null,
    };
  }

  /** A finding that stood in the last crawl keeps its date and its hold. */
  #emptied(emptied: PageRow['emptied']): Change {
    const { emptiedAt, hold } = this.page;
    return this.page.emptied === emptied ? { emptied, emptiedAt, hold } : { emptied, emptiedAt: this.#now };
  }

  /** Each visit ends an earlier finding that the page was emptied, unless it makes the finding again. */
  #visited(): Change {
    return { ...NOT_EMPTIED, visitedIn: this.context.crawl.id, checkedAt: this.#now };
  }

  #finish(change: Change): Promise<void> {
    return this.#write(({ transaction }) =>
      changePage(transaction, this.page, { ...this.#visited(), ...change }),
    );
  }

  /** A job may run twice at once. The later one finds that the page has moved on, and writes nothing. */
  #write(write: (commit: Commit) => Promise<void>): Promise<void> {
    const { visitedIn, extractedWith } = this.page;
    return this.context.writer.share(this.context.crawl.id, async (commit) => {
      const now = await findPage(commit.transaction, this.page);
      if (now?.visitedIn === visitedIn && now.extractedWith === extractedWith) await write(commit);
    });
  }
}
