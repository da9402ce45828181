/** Takes a body through the extraction workers, and writes what comes of it. */

import { pageIriOf } from '../../extract/addresses.js';
import type { PageInput } from '../../extract/page.js';
import { OWN_FACTS } from '../../extract/pipeline/catalogue.js';
import type { PageOutcome, SiteModels } from '../../extract/pipeline/jobs.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { PackedGraph } from '../../rdf/packed-graph.js';
import { iri } from '../../rdf/term.js';
import type { KeptBody } from '../../store/bodies.js';
import type { Commit } from '../../store/commit.js';
import type { Database } from '../../store/database.js';
import { digestOf } from '../../store/digest.js';
import { graphsAt } from '../../store/graphs.js';
import type { PageKey, PageRow } from '../../store/pages.js';
import type { Provider } from '../../store/providers.js';
import { deleteReading, packReading, putReading, readSummaries } from '../../store/readings.js';
import { indexLabels, indexPage, unindexPage } from '../../store/search/search-index.js';
import { siteAt } from '../../store/sites.js';
import type { StepContext } from '../context.js';
import { asAlias } from '../steps/aliases.js';
import { currentNotesOf, extractionDigestOf } from './freshness.js';
import { withChosenLinks } from './linked-file.js';

export type ExtractionContext = Omit<StepContext, 'queue' | 'polite'>;

export interface Extraction {
  readonly outcome: PageOutcome;
  readonly isAlias: boolean;
  readonly extractedWith: string;
  readonly reading: Uint8Array;
}

export const STORE_FULL = 'store-full';

/** A page with less text than a sentence or two, and no stated fact, probably gets its content from scripts. */
const EMPTY_PAGE_TEXT_LENGTH = 200;
const RUNNABLE_SCRIPT = /<script(?![^>]{0,200}type\s*=\s*["']?application\/(?:ld\+)?json)/i;

export const NOINDEX: Diagnostic = {
  severity: 'warning',
  code: 'noindex',
  message: 'A robots meta tag asks that the page not be indexed.',
};
const NEEDS_RENDERING: Diagnostic = {
  severity: 'info',
  code: 'needs-rendering',
  message:
    'The page is nearly empty and has scripts. If they add its content, turn on `render` for the provider.',
};

export async function storedGraphsOf(
  database: Database,
  page: PageKey,
): Promise<Record<string, PackedGraph>> {
  const graphs = await graphsAt(database, { providerId: page.providerId, url: page.url, scope: 'page' });
  return Object.fromEntries(graphs.map((graph) => [graph.extractor, graph]));
}

/** A new body is read with the draft of its site's models. */
export async function extractPage(
  { database, extraction, profile, provider, settings, signal }: ExtractionContext,
  page: PageRow,
  input: KeptBody,
  body: 'new' | 'kept',
): Promise<Extraction> {
  const site = await siteAt(database, { providerId: page.providerId, origin: new URL(input.url).origin });
  const models = JSON.parse((body === 'new' && site.draftModels) || site.models) as SiteModels;
  const job = {
    page: input,
    listedUrl: page.url === input.url ? undefined : page.url,
    catalogueUrl: page.role === 'catalogue' ? catalogueUrlOf(provider) : undefined,
    models,
    isInCrawl: true,
    isOffline: provider.status === 'pending',
    previous: page.factCount > 0 ? await storedGraphsOf(database, page) : {},
    previousSummaries: page.summaryDigest ? await readSummaries(database, page) : undefined,
    current: body === 'kept' ? await currentNotesOf(database, page, profile, models) : {},
  };
  const read = await extraction.page(job, profile, signal);
  const harvested =
    page.role === 'listed'
      ? asHarvested(withChosenLinks(read, input, settings.maxLinkedFiles), input, provider)
      : asData(read);
  const isAlias = page.aliasOf === input.url && !harvested.failed && !harvested.noindex;
  const outcome = isAlias ? asAlias(harvested) : harvested;
  return {
    outcome,
    isAlias,
    extractedWith: extractionDigestOf(profile, models),
    reading: packReading(outcome),
  };
}

export function catalogueUrlOf({ index }: Provider): string {
  return pageIriOf(new URL(index).href);
}

/** A catalogue or a linked file gives its facts, but is no page of the site. */
function asData(outcome: PageOutcome): PageOutcome {
  const outputs = outcome.outputs.filter(({ extractor }) => extractor !== OWN_FACTS);
  return { ...outcome, outputs, summaries: undefined, metadataLinks: [] };
}

/** A page that asks not to be indexed gives only its links, and one that seems to need rendering gets a hint. */
export function asHarvested(
  outcome: PageOutcome,
  { body }: PageInput,
  provider: Provider | undefined,
): PageOutcome {
  if (outcome.noindex) {
    const nothing = {
      outputs: [],
      title: '',
      text: '',
      textBy: undefined,
      views: {},
      textLength: 0,
      statedFactCount: 0,
      metadataLinks: [],
    };
    return { ...outcome, ...nothing, summaries: undefined, diagnostics: [NOINDEX] };
  }
  const isEmpty =
    !outcome.failed && outcome.statedFactCount === 0 && outcome.textLength < EMPTY_PAGE_TEXT_LENGTH;
  const needsRendering =
    isEmpty && !provider?.render && RUNNABLE_SCRIPT.test(Buffer.from(body).toString('latin1'));
  return needsRendering ? { ...outcome, diagnostics: [...outcome.diagnostics, NEEDS_RENDERING] } : outcome;
}

/** Writes the page's graphs, reading and search entry, and gives the change for its row. */
export async function storeExtraction(
  { writer }: ExtractionContext,
  commit: Commit,
  page: PageRow,
  { outcome, isAlias, extractedWith, reading }: Extraction,
): Promise<Partial<PageRow> & Pick<PageRow, 'outcome'>> {
  const key = { providerId: page.providerId, url: page.url };
  const graphs =
    !outcome.failed &&
    (await writer.putGraphs(commit, { ...key, scope: 'page' }, iri(outcome.iri), outcome.outputs));
  if (!graphs || graphs === 'full') {
    const diagnostics = graphs ? [storeFull(writer.refusal)] : outcome.diagnostics;
    return { outcome: 'failed', incomplete: 1, extractionDiagnostics: JSON.stringify(diagnostics) };
  }

  const { summaries = null, noindex, metadataLinks } = outcome;
  await putReading(commit.transaction, { ...key, summaries, reading });
  await (noindex || isAlias || page.role !== 'listed'
    ? unindexPage(commit.transaction, key)
    : indexPage(commit.transaction, key, outcome));
  if (page.role !== 'listed') await indexLabels(commit.transaction, { ...key, scope: 'page' });
  const difference = page.factCount === 0 ? 'added' : graphs.isChanged ? 'changed' : 'unchanged';
  return {
    outcome: noindex ? 'skipped' : difference,
    extractedWith,
    incomplete: Number(outcome.provisional),
    noindex: Number(noindex),
    title: outcome.title.replaceAll('\0', ''),
    factCount: graphs.size,
    statedFactCount: outcome.statedFactCount,
    textLength: outcome.textLength,
    summaryDigest: summaries && digestOf([summaries]),
    metadataLinks: metadataLinks.length > 0 ? JSON.stringify(metadataLinks) : null,
    extractionDiagnostics: JSON.stringify(outcome.diagnostics),
  };
}

/** Takes back all that `storeExtraction` wrote. */
export async function removeExtraction(commit: Commit, { providerId, url }: PageKey): Promise<void> {
  await commit.removeGraphs({ providerId, url, scope: 'page' });
  await deleteReading(commit.transaction, { providerId, url });
  await unindexPage(commit.transaction, { providerId, url });
}

/** Its bodies go with its row. */
export async function removePage(commit: Commit, { providerId, url }: PageKey): Promise<void> {
  await removeExtraction(commit, { providerId, url });
  await commit.transaction
    .deleteFrom('pages')
    .where((row) => row.and({ providerId, url }))
    .execute();
}

export function storeFull(message: string): Diagnostic {
  return { severity: 'error', code: STORE_FULL, message };
}
