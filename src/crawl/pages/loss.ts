/** Compares a page's new body with the kept one, for the removal rule. */

import { OWN_FACTS } from '../../extract/pipeline/catalogue.js';
import type { ExtractorOutput, PageOutcome } from '../../extract/pipeline/jobs.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { PackedGraph } from '../../rdf/packed-graph.js';
import { unpackTriples } from '../../rdf/packed-graph.js';
import { isLiteral } from '../../rdf/term.js';
import { bodiesOf, pagesWithBodies } from '../../store/bodies.js';
import type { CrawlRow } from '../../store/crawls.js';
import type { Database } from '../../store/database.js';
import { graphsAt } from '../../store/graphs.js';
import type { PageKey, PageRow } from '../../store/pages.js';
import { readReading } from '../../store/readings.js';
import type { ExtractionContext } from './extract-page.js';
import { NOINDEX } from './extract-page.js';
import type { Content, Replacement } from './replacement.js';
import { replacementOf, wordsOf } from './replacement.js';

export interface Loss {
  /** Whether a `replaced` page was emptied shows only beside the crawl's other pages. */
  readonly kind: 'shrunk' | 'replaced';
  readonly diagnostic?: Diagnostic | undefined;
  readonly replacement?: Replacement | undefined;
}

/** What a page's row holds as `replacement`. Discovery follows the links before the body is kept. */
export interface Staged extends Pick<Loss, 'replacement'> {
  readonly links: readonly string[];
}

type Graph = Pick<ExtractorOutput, 'extractor' | 'layer'> & Pick<PackedGraph, 'triples' | 'size'>;
type Sibling = Content & { readonly finalUrl: string };

/** Enough to tell what a site's pages have in common. */
const SIBLINGS = 5;
/** By origin, for as long as a crawl is at work. */
const siblingsByCrawl = new WeakMap<CrawlRow, Map<string, Promise<Sibling[]>>>();

/** Nothing if the new body can take the kept one's place at once. */
export async function lossIn(
  context: ExtractionContext,
  page: PageRow,
  finalUrl: string,
  outcome: PageOutcome,
): Promise<Loss | undefined> {
  if (outcome.failed || page.factCount === 0) return undefined;
  if (page.role === 'catalogue' && context.crawl.isCatalogueSound) return undefined;
  if (outcome.noindex) return { kind: 'shrunk', diagnostic: NOINDEX };

  const { database } = context;
  const stored = await graphsOf(database, page);
  const graphs = outcome.outputs.flatMap(({ graph, ...source }): Graph[] =>
    graph === 'keep'
      ? stored.filter(({ extractor }) => extractor === source.extractor)
      : [{ ...source, ...graph }],
  );
  const formerUrl = (await bodiesOf(database, page)).kept?.finalUrl;
  const replacement = replacementOf(
    await keptContentOf(database, page, stored),
    contentOf(outcome, graphs),
    (await siblingsOf(context, page.origin)).filter((sibling) => sibling.finalUrl !== formerUrl),
    finalUrl === formerUrl ? undefined : finalUrl,
  );
  // An extractor that has been taken away is no loss of the page's.
  const comparable = stored.filter((old) =>
    outcome.outputs.some(({ extractor }) => extractor === old.extractor),
  );
  const diagnostic = shrinkageIn([
    ['stated facts', outcome.statedFactCount, page.statedFactCount],
    ['characters of text', outcome.textLength, page.textLength],
    ['facts', sizeOf(graphs), sizeOf(comparable)],
  ]);
  if (diagnostic) return { kind: 'shrunk', diagnostic, replacement };
  return replacement && { kind: 'replaced', replacement };
}

function shrinkageIn(measures: [what: string, now: number, before: number][]): Diagnostic | undefined {
  const [what, now, before] = measures.find((measure) => measure[1] < measure[2] / 2) ?? [];
  if (!what) return undefined;
  return {
    severity: 'warning',
    code: 'shrunk',
    message: `The page gives ${now} ${what}, where it gave ${before}.`,
  };
}

function sizeOf(graphs: readonly Graph[]): number {
  return graphs.reduce((sum, { size }) => sum + size, 0);
}

function contentOf({ title, text }: { title: string; text: string }, graphs: readonly Graph[]): Content {
  const objects = graphs
    .filter(({ extractor, layer }) => layer === 'stated' && extractor !== OWN_FACTS)
    .flatMap((graph) => unpackTriples(graph).map(([, , object]) => object));
  return { title, words: wordsOf(text), values: new Set(objects.filter(isLiteral)) };
}

function graphsOf(database: Database, { providerId, url }: PageKey): Promise<Graph[]> {
  return graphsAt(database, { providerId, url, scope: 'page' });
}

async function keptContentOf(
  database: Database,
  page: PageKey & Pick<PageRow, 'title'>,
  graphs: readonly Graph[],
): Promise<Content> {
  return contentOf({ title: page.title, text: (await readReading(database, page))?.text ?? '' }, graphs);
}

function siblingsOf({ crawl, database }: ExtractionContext, origin: string): Promise<Sibling[]> {
  const byOrigin = siblingsByCrawl.get(crawl) ?? new Map<string, Promise<Sibling[]>>();
  siblingsByCrawl.set(crawl, byOrigin);
  if (!byOrigin.has(origin)) {
    const reading = readSiblings(database, crawl.providerId, origin);
    byOrigin.set(origin, reading);
    // The task that asked gets the error, and the next one reads again.
    reading.catch(() => byOrigin.delete(origin));
  }
  return byOrigin.get(origin)!;
}

async function readSiblings(database: Database, providerId: string, origin: string): Promise<Sibling[]> {
  const pages = await pagesWithBodies(database, providerId)
    .select(['pages.providerId', 'pages.url', 'title', 'finalUrl'])
    .where((row) => row.and({ origin, newcomer: 0, role: 'listed' }))
    .where('aliasOf', 'is', null)
    .where('factCount', '>', 0)
    .orderBy('pages.rank')
    .limit(SIBLINGS)
    .execute();
  return Promise.all(
    pages.map(async (page) => ({
      ...(await keptContentOf(database, page, await graphsOf(database, page))),
      finalUrl: page.finalUrl,
    })),
  );
}
