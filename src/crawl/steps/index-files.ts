/** Fetches and reads the files of one crawl's index, one after another. */

import { Problem } from '../../problems/problem.js';
import { digestOf } from '../../store/digest.js';
import type { StepContext } from '../context.js';
import { withLinkedContext } from '../fetching/header-links.js';
import type { Reply } from '../fetching/reply.js';
import { requireSuccess } from '../fetching/reply.js';
import type { IndexFile } from '../listing/read-index.js';
import { readIndex } from '../listing/read-index.js';
import { compareClocks } from './compare-clocks.js';
import { CatalogueStage } from './stage-catalogue.js';

/** Some servers name a next page for ever, and fill it with nothing or with the last one's entries. */
const MAX_IDLE_PAGES = 20;
/** For an address that offers its catalogue beside a web page. */
const ACCEPT =
  'application/xml, application/atom+xml, application/rss+xml, text/plain, text/csv, text/turtle;q=0.9, application/ld+json;q=0.8, application/rdf+xml;q=0.7, */*;q=0.1';

export class IndexFiles {
  readonly catalogue: CatalogueStage;
  /** A digest of the entries of each page of a feed or catalogue. */
  readonly #pagesSeen = new Set<string>();
  #idlePages = 0;

  constructor(private readonly context: StepContext) {
    this.catalogue = new CatalogueStage(context);
  }

  /** Throws a `Problem` for a file that cannot be had or read. */
  async read(url: string): Promise<IndexFile> {
    const { polite, provider, settings } = this.context;
    const served = await polite.get(url, { limit: 'maxIndexBytes', headersFor: () => ({ accept: ACCEPT }) });
    const reply = await withLinkedContext(requireSuccess(served), (context) => polite.loadContext(context));
    if (url === provider.index) await this.compareClocks(reply);
    const file = await readIndex(reply, settings, url === provider.index ? 'own' : 'part');
    if (file.catalogue) {
      const { members, pages, parts } = await this.catalogue.add(url, file.catalogue);
      this.#requireProgress(url, [...members]);
      return { ...file, pages, parts };
    }
    if (reply.url !== url && file.parts.some((part) => part.url === url)) {
      throw new Problem('invalid', `${url} redirects to the index that names it.`);
    }
    const entries = file.next && file.pages.map((page) => page.url);
    if (entries) this.#requireProgress(url, entries);
    return file;
  }

  compareClocks(reply: Reply): Promise<void> {
    const { crawl, writer } = this.context;
    return writer.commit(crawl.id, ({ transaction }) => compareClocks(transaction, crawl.providerId, reply));
  }

  #requireProgress(url: string, entries: readonly string[]): void {
    const digest = digestOf(entries);
    this.#idlePages = this.#pagesSeen.has(digest) ? this.#idlePages + 1 : 0;
    this.#pagesSeen.add(digest);
    if (this.#idlePages < MAX_IDLE_PAGES) return;
    const finding = `the ${MAX_IDLE_PAGES} pages up to ${url} held nothing new`;
    throw new Problem('invalid', `The index goes on for ever: ${finding}.`);
  }
}
