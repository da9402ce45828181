/**
 * A catalogue is both index and content. Each of its pages is fetched once, while the index is read, and staged
 * for the page pass. Data sets shift from page to page, so the removal rule judges the catalogue as a whole.
 */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { PageJob } from '../../extract/pipeline/jobs.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { Problem } from '../../problems/problem.js';
import { packGraph, unpackTriples } from '../../rdf/packed-graph.js';
import type { Term, Triple } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import { dcterms, rdf } from '../../rdf/vocabulary.js';
import type { KeptBody } from '../../store/bodies.js';
import { deleteBody, putBody, stagedRowOf } from '../../store/bodies.js';
import { changeCrawl } from '../../store/crawls.js';
import type { PageKey } from '../../store/pages.js';
import { changePage, listPages, NOT_EMPTIED } from '../../store/pages.js';
import type { StepContext } from '../context.js';
import { tooLarge } from '../fetching/fetch-failure.js';
import { pageUrlOf, tooManyUrls } from '../listing/entries.js';
import type { CataloguePage } from '../listing/read-catalogue.js';
import { membersIn, readCatalogue } from '../listing/read-catalogue.js';
import { catalogueUrlOf, storedGraphsOf } from '../pages/extract-page.js';

const READER = 'embedded';

const PUT_OFF: Diagnostic = {
  severity: 'warning',
  code: 'catalogue-incomplete',
  message:
    'A data set has left this page, perhaps for a page that failed. Its earlier facts stay until the whole catalogue can be read.',
};

export class CatalogueStage {
  /** By the URL of each page that was read. */
  readonly #members = new Map<string, ReadonlySet<Term>>();
  readonly #all = new Set<Term>();

  constructor(private readonly context: StepContext) {}

  /** Reads and stages one page. Throws a `Problem` for one that cannot be read to its end. */
  async add(address: string, input: KeptBody): Promise<CataloguePage> {
    const { crawl, settings, writer } = this.context;
    if (input.body.length > settings.maxPageBytes) {
      throw tooLarge(address, settings.maxPageBytes, 'maxPageBytes');
    }
    const read = readCatalogue(await this.#triplesOf(input), input.url);
    for (const member of read.members) this.#all.add(member);
    if (this.#all.size > settings.maxProviderUrls) throw tooManyUrls(settings.maxProviderUrls);

    const page = { providerId: crawl.providerId, url: pageUrlOf(address) ?? address };
    await writer.commit(crawl.id, async ({ transaction }) => {
      await listPages(transaction, crawl, [{ url: page.url, role: 'catalogue' }]);
      await putBody(transaction, stagedRowOf(page, input, crawl.id));
      await changePage(transaction, page, {
        httpStatus: 200,
        fetchedAt: new Date().toISOString(),
        fetchDiagnostics: '[]',
      });
    });
    this.#members.set(page.url, read.members);
    return read;
  }

  /** With a page missing, no page may let go of a data set. Else the catalogue is sound if half as many are left. */
  async judge(listing: 'whole' | 'partial'): Promise<void> {
    if (this.#members.size === 0) return;
    const { crawl, database, writer } = this.context;
    const pages = await database
      .selectFrom('pages')
      .select(['providerId', 'url'])
      .where((row) => row.and({ providerId: crawl.providerId, role: 'catalogue' }))
      .where('factCount', '>', 0)
      .execute();
    const before = new Set<Term>();
    for (const page of pages) {
      await yieldToOthers();
      const graph = (await storedGraphsOf(database, page))[READER];
      const [had, has] = [[...membersIn(graph ? unpackTriples(graph) : [])], this.#members.get(page.url)];
      for (const member of had) before.add(member);
      if (listing === 'partial' && has && had.some((member) => !has.has(member))) await this.#putOff(page);
    }
    const isCatalogueSound = Number(listing === 'partial' || this.#all.size >= before.size / 2);
    await writer.commit(crawl.id, ({ transaction }) =>
      changeCrawl(transaction, { id: crawl.id }, { isCatalogueSound }),
    );
  }

  #putOff(page: PageKey): Promise<void> {
    const { crawl, writer } = this.context;
    const visit = {
      visitedIn: crawl.id,
      checkedAt: new Date().toISOString(),
      fetchDiagnostics: JSON.stringify([PUT_OFF]),
    };
    return writer.commit(crawl.id, async ({ transaction }) => {
      await deleteBody(transaction, page, 'staged');
      await changePage(transaction, page, { ...NOT_EMPTIED, ...visit, outcome: 'unchanged' });
    });
  }

  /** In a worker, with the limits and the repairs that the page pass will apply. */
  async #triplesOf(page: KeptBody): Promise<Triple[]> {
    const { extraction, profile, provider, signal } = this.context;
    const reading = await extraction.profile({ ...profile, extractors: [READER], shapes: '' });
    // The extractor gives a part of a file, as one that is cut off, only if the file had no facts before.
    const previous = {
      [READER]: packGraph([[iri(catalogueUrlOf(provider)), rdf('type'), dcterms('Collection')]]),
    };
    const job: PageJob = { page, catalogueUrl: catalogueUrlOf(provider), models: {}, previous };
    const { outputs, diagnostics } = await extraction.page(job, reading, signal);
    const graph = outputs.find(({ extractor }) => extractor === READER)?.graph ?? 'keep';
    const refusal = (cause: Diagnostic | undefined): Problem =>
      new Problem('invalid', `The catalogue ${page.url} cannot be read. ${cause?.message ?? ''}`.trim());
    if (graph === 'keep') {
      throw refusal(diagnostics.find(({ severity }) => severity === 'error') ?? diagnostics[0]);
    }

    const triples = unpackTriples(graph);
    const mistake = diagnostics.find(({ code }) => code === 'rdf-repaired');
    if (mistake && hasLostNext(page, triples)) throw refusal(mistake);
    return triples;
  }
}

/** A statement that was left out for a mistake may have been the one that names the next page. */
function hasLostNext({ body }: KeptBody, triples: readonly Triple[]): boolean {
  const isWritten = /(?:hydra:|hydra\/core#)next/.test(Buffer.from(body).toString('latin1'));
  return isWritten && !triples.some(([, predicate]) => predicate.includes('hydra/core#next'));
}
