/**
 * The one interface of built-in and user-written extractors. A crawl calls `learn` on a fixed sample of
 * each site, `page` on every page, then `site` on what the pages summed up. All three run in worker
 * processes, and must give the same result for the same input. A throw or a timeout means `keep`.
 */

import type { Diagnostic } from '../problems/diagnostic.js';
import type { LoadedDocument } from '../rdf/json-ld-contexts.js';
import type { OntologyTerms } from '../rdf/ontology-terms.js';
import type { Evidence } from '../rdf/packed-graph.js';
import type { Triple } from '../rdf/term.js';
import type { Page } from './page.js';

export type { LoadDocument, LoadedDocument } from '../rdf/json-ld-contexts.js';

export interface Extractor<Findings = unknown, Summary = unknown, Model = unknown, SiteFindings = unknown> {
  readonly name: string;
  /** Raise it when the output changes: kept pages are then extracted again. */
  readonly version: number;
  /** `stated` for what a page says in so many words, `mined` (the default) for guesses. */
  readonly layer?: 'stated' | 'mined';
  /** Extractors whose findings this one reads. They run first, even if the provider leaves them out. */
  readonly needs?: readonly string[];
  /** It never reads `context.ontology`, so it need not run again when an ontology changes. */
  readonly ignoresOntology?: boolean;
  /** A page's facts depend on the whole site, so `page` gives only a summary, and `site` calls `describePage`. */
  readonly describesPagesInSitePass?: boolean;
  /** Learns a site's model, as small JSON. When the model changes, the site is extracted again. */
  learn?(sample: readonly Page[], context: SiteContext<Model>): Awaitable<Learned<Model>>;
  page(page: Page, context: PageContext<Model>): Awaitable<PageResult<Findings, Summary> | Keep>;
  /** Reads the summaries in URL order, any number of times, and gives the site's own graph. */
  site?(
    summaries: Iterable<PageSummary<Summary>>,
    context: SitePassContext<Model>,
  ): Awaitable<SiteFacts<SiteFindings> | Keep>;
}

type Awaitable<Value> = Value | Promise<Value>;

export interface Facts {
  readonly triples: readonly Triple[];
  readonly evidence?: readonly Evidence[];
  readonly diagnostics?: readonly Diagnostic[];
}

export interface SiteFacts<Findings = unknown> extends Facts {
  /** JSON to show to the site's owner. */
  readonly view?: unknown;
  /** Handed to the site passes of the extractors that need this one, and never stored. */
  readonly findings?: Findings;
}

export interface PageResult<Findings = unknown, Summary = unknown> extends Facts {
  /** The page's text, for search. */
  readonly text?: string;
  /** Small JSON, kept for the site pass. */
  readonly summary?: Summary;
  /** JSON to show in previews and in the web app, such as the blocks kept or a table's grid. */
  readonly view?: unknown;
  /** Handed to the extractors that need this one, and never stored. */
  readonly findings?: Findings;
  /** Something was out of reach, so the next crawl extracts the page again even if it is unchanged. */
  readonly provisional?: boolean;
}

/** Leaves the earlier facts in place, as when a context that the page depends on is down. */
export interface Keep {
  readonly keep: true;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Learned<Model> {
  readonly model: Model | undefined;
  readonly diagnostics?: readonly Diagnostic[];
}

export interface PageSummary<Summary> {
  readonly url: string;
  readonly summary: Summary;
}

/** Something that an extractor was taught: a wrapper, a trained model, a set of patterns. */
export interface Lesson {
  readonly name: string;
  readonly text: string;
}

interface Context {
  /** Bare names resolve in the provider's ontology. */
  readonly ontology: OntologyTerms;
  /** This extractor's lessons. The array stays the same object until they change, so it can key a cache. */
  readonly lessons: readonly Lesson[];
  /** Whether the provider keeps that extractor's facts. One that is only needed gives none. */
  isChosen(extractor: Pick<Extractor, 'name'>): boolean;
}

export interface SiteContext<Model = unknown> extends Context {
  readonly origin: string;
  /** In `learn`, the model of the crawl before; in `site`, the current one. */
  readonly model: Model | undefined;
  /** What this extractor gave for a page before this crawl. In `learn`, for the sample's pages only. */
  previousTriples(url: string): readonly Triple[];
}

export interface SitePassContext<Model = unknown> extends SiteContext<Model> {
  /** Gives this extractor's graph of one page. See `describesPagesInSitePass`. */
  readonly describePage: (url: string, facts: Facts) => void;
  /** The one page is extracted on its own, and is no whole site. */
  readonly isAlone?: boolean;
  /** What the site pass of an extractor named in `needs` found; nothing if that one failed or is not chosen. */
  findingsOf<Findings>(extractor: Extractor<unknown, unknown, unknown, Findings>): Findings | undefined;
}

export interface PageContext<Model = unknown> extends Context {
  /** What `learn` made of the page's site; nothing for a page extracted on its own. */
  readonly model: Model | undefined;
  /** How many triples the extractor may give. With more, it gives none. */
  readonly triplesLeft: number;
  /** What this extractor gave for the page last time. */
  previousTriples(): readonly Triple[];
  /** The findings of an extractor named in `needs`; nothing if that one failed or had none. */
  findingsOf<Findings>(extractor: Extractor<Findings>): Findings | undefined;
  /** Fetches a document, such as a JSON-LD context, through the address guard and a cache. */
  loadDocument(url: string): Promise<LoadedDocument>;
}
