/** What a crawl asks of the extraction workers, and what it gets back. All of it is plain data. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import type { PackedGraph } from '../../rdf/packed-graph.js';
import type { Lesson } from '../extractor.js';
import type { MetadataLink } from '../metadata-links.js';
import type { PageInput } from '../page.js';

/** Everything besides the page that decides what one provider's pages yield. */
export interface Profile {
  /** Changes whenever the rest, or an extractor's version, does. */
  readonly fingerprint: string;
  /** The same for all that decides the site pass. */
  readonly sitePassDigest: string;
  readonly extractors: readonly string[];
  /** For those, and for the ones that they need. */
  readonly recipes: readonly Recipe[];
  readonly ontologies: readonly OntologyOutline[];
  /** The ontology in which bare names resolve. */
  readonly homeOntology: string;
  /** By extractor. */
  readonly lessons: Readonly<Record<string, readonly Lesson[]>>;
  /** The operator's SHACL shapes, as Turtle. */
  readonly shapes: string;
}

export interface Recipe {
  readonly name: string;
  /** The extractor and all that it needs. */
  readonly steps: readonly string[];
  /** Changes with any part of the profile that decides this extractor's output. */
  readonly digest: string;
}

/** What each extractor learned about one site, by extractor. */
export type SiteModels = Readonly<Record<string, unknown>>;

export interface PageJob {
  /** Nothing that the page names, such as a JSON-LD context, may be fetched. */
  readonly isOffline?: boolean;
  readonly page: PageInput;
  /** The URL under which the index lists the page, where that redirected. */
  readonly listedUrl?: string;
  /** For a page of a catalogue: the address after which all of its pages name their blank nodes. */
  readonly catalogueUrl?: string;
  readonly models: SiteModels;
  /** A site pass will follow. Without one, the page is taken for a site of its own. */
  readonly isInCrawl?: boolean;
  /** The page's stored graphs, by extractor. */
  readonly previous: Readonly<Record<string, PackedGraph>>;
  /** The `summaries` of the page's last outcome, which stand in for those of an extractor that fails or is current. */
  readonly previousSummaries?: Uint8Array;
  /** By extractor, for those that would give what is stored. */
  readonly current?: Readonly<Record<string, Notes>>;
}

/** What an extractor gave for a page besides its graph and summary. */
export interface Notes {
  readonly diagnostics: readonly Diagnostic[];
  readonly text?: string;
  /** As JSON. */
  readonly view?: string;
}

export interface LearnJob {
  readonly origin: string;
  readonly sample: readonly Pick<PageJob, 'page' | 'previous'>[];
  readonly previousModels: SiteModels;
}

export interface SiteJob {
  readonly origin: string;
  readonly models: SiteModels;
  /** In URL order; each page's `summaries` as its outcome gave them. */
  readonly pages: readonly { readonly url: string; readonly summaries: Uint8Array }[];
}

export interface ExtractorOutput {
  readonly extractor: string;
  readonly layer: 'stated' | 'mined';
  /** Repaired, with IRIs in place of blank nodes; or `keep` to leave the stored graph as it is. */
  readonly graph: PackedGraph | 'keep';
}

export interface PageOutcome {
  /** The page's IRI: its final URL, repaired where that is no valid IRI. */
  readonly iri: string;
  /** The page could not be read at all. As after a failed fetch, only the diagnostics count. */
  readonly failed: boolean;
  /** An extractor fell short for a reason that may pass, so extract the page again even if it is unchanged. */
  readonly provisional: boolean;
  /** One for each chosen extractor, and one named `page` with the page's own type and title. */
  readonly outputs: readonly ExtractorOutput[];
  readonly diagnostics: readonly Diagnostic[];
  readonly title: string;
  /** The main text where an extractor gave one, for search. */
  readonly text: string;
  readonly textBy?: string;
  /** The length of the visible text, and the stated facts besides the page's own type and title. */
  readonly textLength: number;
  readonly statedFactCount: number;
  /** A robots `meta` tag asks that the page not be indexed. */
  readonly noindex: boolean;
  /** The http(s) links that robots may follow, resolved and without fragments. */
  readonly links: readonly string[];
  readonly metadataLinks: readonly MetadataLink[];
  /** Packed, and opaque to the crawl; nothing when no extractor has a site pass. */
  readonly summaries: Uint8Array | undefined;
  /** By extractor, as JSON: a crawl only stores them. */
  readonly views: Readonly<Record<string, string>>;
}

export function viewsOf({ views }: PageOutcome): Record<string, unknown> {
  return Object.fromEntries(Object.entries(views).map(([extractor, json]) => [extractor, JSON.parse(json)]));
}

export interface LearnOutcome {
  readonly models: SiteModels;
  readonly diagnostics: readonly Diagnostic[];
}

export interface PageOutput extends ExtractorOutput {
  readonly url: string;
  readonly graph: PackedGraph;
}

export interface SiteOutcome {
  /** The graphs of single pages that only the site pass can give. */
  readonly pageOutputs?: readonly PageOutput[];
  /** By extractor, as JSON. */
  readonly views?: Readonly<Record<string, string>>;
  readonly outputs: readonly ExtractorOutput[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ExtractorDescription {
  readonly name: string;
  readonly version: number;
  readonly needs: readonly string[];
  readonly learns: boolean;
  readonly hasSitePass: boolean;
  readonly readsOntology: boolean;
}
