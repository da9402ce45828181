/** Extracts pages without a data folder. It imports little, since `ontoloom extract` starts from here. */

import { Fetcher } from '../crawl/fetching/fetcher.js';
import { withLinkedContext } from '../crawl/fetching/header-links.js';
import { requireSuccess } from '../crawl/fetching/reply.js';
import { pageIriOf } from '../extract/addresses.js';
import type { Lesson } from '../extract/extractor.js';
import type { PageInput } from '../extract/page.js';
import type { Profile } from '../extract/pipeline/jobs.js';
import { viewsOf } from '../extract/pipeline/jobs.js';
import { ExtractionPool } from '../extract/workers/pool.js';
import { outlineOf, parseOntologies } from '../knowledge/installed-ontologies.js';
import type { Diagnostic } from '../problems/diagnostic.js';
import { Problem, requireKnown } from '../problems/problem.js';
import type { Evidence } from '../rdf/packed-graph.js';
import { unpackEvidence, unpackTriples } from '../rdf/packed-graph.js';
import type { Triple } from '../rdf/term.js';
import type { Options, Settings } from '../settings/settings.js';
import { loadSettings } from '../settings/settings.js';
import { documentFiles } from '../store/document-files.js';

export { mediaTypeOfName } from '../extract/page-format.js';

export interface ExtractOptions extends Options {
  /** All of them by default. */
  readonly extractors?: readonly string[];
  /** The ontology in which bare names resolve: `ka`, `schema` or one in `ontologiesFolder`. */
  readonly ontology?: string;
  /** By extractor: its wrappers, models or patterns. */
  readonly lessons?: Readonly<Record<string, readonly Lesson[]>>;
}

export interface ExtractedGraph {
  /** The page's own type and title come from `page`. */
  readonly extractor: string;
  readonly layer: 'stated' | 'mined';
  readonly triples: Triple[];
  readonly evidence: Evidence[];
}

export interface ExtractedPage {
  readonly url: string;
  readonly title: string;
  readonly text: string;
  /** None for an extractor that failed; the diagnostics say why. */
  readonly graphs: ExtractedGraph[];
  readonly diagnostics: readonly Diagnostic[];
  readonly views: Readonly<Record<string, unknown>>;
}

/** For many pages: keeps its workers, ontologies and models between them. */
export class PageExtractor {
  readonly #fetcher: Fetcher;
  readonly #pool: ExtractionPool;
  #profile!: Profile;

  private constructor(settings: Settings) {
    this.#fetcher = new Fetcher(settings);
    this.#pool = new ExtractionPool({ settings, loadDocument: (url) => this.#fetcher.loadDocument(url) });
  }

  static async open({
    extractors,
    ontology,
    lessons,
    ...options
  }: ExtractOptions = {}): Promise<PageExtractor> {
    const settings = await loadSettings(options);
    const extractor = new PageExtractor(settings);
    try {
      // The first worker starts up while this process reads the ontologies.
      const [installed, ontologies] = await Promise.all([
        extractor.#pool.extractors(),
        parseOntologies(documentFiles('ontology', settings)),
      ]);
      requireKnown('extractor', extractors ?? [], installed);
      if (ontology !== undefined) requireKnown('ontology', [ontology], ontologies);
      extractor.#profile = await extractor.#pool.profile({
        extractors,
        lessons,
        ontologies: ontologies.map(outlineOf),
        homeOntology: ontology,
        shapes: documentFiles('shapes', settings)
          .map(({ text }) => text)
          .join('\n'),
      });
      return extractor;
    } catch (error) {
      await extractor.close();
      throw error;
    }
  }

  /** A URL is fetched through the address guard. What cannot be read at all is a problem. */
  async extract(source: PageInput | string): Promise<ExtractedPage> {
    const page = typeof source === 'string' ? await this.#fetch(source) : source;
    const outcome = await this.#pool.page(
      { page: { ...page, url: pageIriOf(page.url) }, models: {}, previous: {} },
      this.#profile,
    );
    const { iri: url, title, text, diagnostics } = outcome;
    if (outcome.failed) throw new Problem('invalid', diagnostics.map(({ message }) => message).join(' '));
    const graphs = outcome.outputs.flatMap(({ graph, ...output }) =>
      graph === 'keep' ? [] : [{ ...output, triples: unpackTriples(graph), evidence: unpackEvidence(graph) }],
    );
    return { url, title, text, graphs, diagnostics, views: viewsOf(outcome) };
  }

  async close(): Promise<void> {
    this.#fetcher.close();
    await this.#pool.close();
  }

  async #fetch(url: string): Promise<PageInput> {
    const served = requireSuccess(await this.#fetcher.get(pageIriOf(url)));
    const reply = await withLinkedContext(served, (context) => this.#fetcher.loadDocument(context));
    return { url: reply.url, body: reply.body, contentType: reply.headers['content-type'] };
  }
}

/** Extracts one page: a body that you have, or the one at a URL. */
export async function extractPage(
  source: PageInput | string,
  options?: ExtractOptions,
): Promise<ExtractedPage> {
  const extractor = await PageExtractor.open(options);
  return extractor.extract(source).finally(() => extractor.close());
}
