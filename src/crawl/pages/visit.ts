/** One page's part in a crawl. Whatever it finds is written in one transaction, so a page is never half there. */

import type { Diagnostic } from '../../diagnostic.js';
import type { BodyInfo, BodyRow, KeptBody } from '../../store/bodies.js';
import { bodiesOf, changeBody, deleteBody, keepStagedBody, putBody, readBody } from '../../store/bodies.js';
import type { Commit } from '../../store/commit.js';
import { compress } from '../../store/compression.js';
import { diagnosticsIn } from '../../store/crawls.js';
import type { PageRow } from '../../store/pages.js';
import { changePage, findPage, NOT_EMPTIED, NOT_EXTRACTED } from '../../store/pages.js';
import { digestOf } from '../digest.js';
import type { PoliteFetcher, PoliteOptions } from '../fetching/polite-fetcher.js';
import { DAY } from '../schedule.js';
import type { ExtractionContext } from './extract-page.js';
import { extractPage, lossIn, storeExtraction } from './extract-page.js';
import type { Fetched } from './fetch-page.js';
import { fetchPage } from './fetch-page.js';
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
    if (news) {
      await this.#extractNew(news === 'staged' ? { input: await this.#read('staged'), found: {} } : news);
    }
  }

  /** Extracts the kept body again. What the page loses is then no sign of an outage. */
  async extract(): Promise<void> {
    const extraction = await extractPage(this.context, this.page, await this.#read('kept'), 'kept');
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
    if (staged?.fetchedIn === crawl.id) return 'staged';
    if (kept && this.#trustsLastmod()) return this.#finish({ outcome: 'unchanged' });

    const fetched = await this.#fetch(kept);
    const found = this.#findingsOf(fetched);
    if (fetched.kind === 'not-modified') return this.#confirm(found);
    if (fetched.kind === 'failed') return this.#finish({ ...found, outcome: 'failed' });
    if (fetched.kind !== 'body') {
      const outcome = fetched.kind === 'gone' ? 'gone' : 'skipped';
      return this.#finish({ ...found, outcome, ...(kept ? this.#emptied(fetched.kind) : NOT_EXTRACTED) });
    }

    const { page: input, validators } = fetched;
    const digest = digestOf([input.url, input.contentType ?? '', input.body]);
    if (digest !== kept?.digest) return { input, found, row: this.#stage(input, { ...validators, digest }) };
    if (validators.etag !== kept.etag || validators.lastModified !== kept.lastModified) {
      await this.#write(({ transaction }) => changeBody(transaction, kept, validators));
    }
    return this.#confirm(found);
  }

  async #fetch(kept: BodyInfo | undefined): Promise<Fetched> {
    const { polite, provider, room } = this.context;
    const { url, origin, depth } = this.page;
    // A page's scripts may load new data although the page itself is unchanged.
    const known = provider.render ? undefined : kept;
    const fetched = await fetchPage(polite, url, { known, room, within: depth > 0 ? origin : undefined });
    return provider.render ? renderPage(this.context, fetched, kept !== undefined) : fetched;
  }

  /** `lastmod` is a hint: it spares a scheduled crawl the request, for a healthy page and a limited time. */
  #trustsLastmod(): boolean {
    const { lastmod, fetchedLastmod, fetchedAt, outcome, emptied, incomplete } = this.page;
    const isHealthy = ['added', 'changed', 'unchanged'].includes(outcome) && !emptied && !incomplete;
    const isFresh = Date.now() - Date.parse(fetchedAt ?? '') < this.context.settings.maxPageAgeDays * DAY;
    const isSame = lastmod !== null && lastmod === fetchedLastmod;
    return this.context.crawl.trigger === 'schedule' && isHealthy && isFresh && isSame;
  }

  #findingsOf({ kind, httpStatus, diagnostics }: Fetched): Change {
    const success = kind !== 'failed' && { fetchedAt: this.#now, fetchedLastmod: this.page.lastmod };
    return { httpStatus, fetchDiagnostics: JSON.stringify(diagnostics), ...success };
  }

  /** The kept body still holds. If its extraction was incomplete, the crawl's extraction step tries again. */
  #confirm(found: Change): Promise<void> {
    const { noindex, incomplete } = this.page;
    const retry = incomplete === 1 && { extractedWith: null };
    return this.#finish({ ...found, ...retry, outcome: noindex ? 'skipped' : 'unchanged' });
  }

  async #extractNew({ input, found, row }: NewBody): Promise<void> {
    const extraction = await extractPage(this.context, this.page, input, 'new');
    const loss = lossIn(extraction.outcome, this.page);
    await this.#write(async (commit) => {
      const { transaction } = commit;
      if (loss) {
        if (row) await putBody(transaction, row);
        const finding = {
          outcome: 'changed',
          ...this.#emptied('shrunk'),
          ...this.#noting(found, loss),
        } as const;
        return changePage(transaction, this.page, { ...this.#visited(), ...finding });
      }
      const stored = await storeExtraction(this.context, commit, this.page, extraction);
      if (stored.outcome === 'failed') await deleteBody(transaction, this.page, 'staged');
      else if (row) await putBody(transaction, { ...row, state: 'kept' });
      else await keepStagedBody(transaction, this.page);
      await changePage(transaction, this.page, { ...this.#visited(), ...found, ...stored });
    });
  }

  #stage(input: KeptBody, identity: Pick<BodyInfo, 'digest' | 'etag' | 'lastModified'>): BodyRow {
    const { providerId, url, rank } = this.page;
    const place = { providerId, url, rank, finalUrl: input.url, site: new URL(input.url).origin };
    const content = { contentType: input.contentType ?? null, body: compress(input.body) };
    return { ...place, ...identity, ...content, state: 'staged', fetchedIn: this.context.crawl.id };
  }

  async #read(state: BodyRow['state']): Promise<KeptBody> {
    await this.context.room.take();
    const body = await readBody(this.context.database, this.page, state);
    if (!body) throw new Error(`The ${state} body of ${this.page.url} is missing.`);
    return body;
  }

  #noting(found: Change, diagnostic: Diagnostic): Change {
    const earlier = diagnosticsIn(found.fetchDiagnostics ?? this.page.fetchDiagnostics);
    return { ...found, fetchDiagnostics: JSON.stringify([...earlier, diagnostic]) };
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
