/** Takes one page through the extractors. Those whose stored output is still current do not run. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { Problem } from '../../problems/problem.js';
import { packGraph } from '../../rdf/packed-graph.js';
import type { Triple } from '../../rdf/term.js';
import type { Extractor, Facts, PageResult } from '../extractor.js';
import { metadataLinksIn } from '../metadata-links.js';
import type { Page } from '../page.js';
import type { Supervisor } from './attempt.js';
import { attempt, Findings, isKeep } from './attempt.js';
import { OWN_FACTS, SHAPES } from './catalogue.js';
import { finishGraph } from './finish-graph.js';
import type { Notes, PageJob, PageOutcome } from './jobs.js';
import type { Pipeline } from './pipeline.js';
import { failureOf, reportOf, unreadPage } from './report.js';
import { describeAlone } from './site-passes.js';
import { packSummaries, triplesOf, unpackSummary } from './stored.js';
import { ownFacts, surveyOf } from './survey.js';

/** What one extractor adds to a page's outcome. */
interface Part extends Notes {
  readonly extractor: Extractor;
  /** Nothing where the stored graph and summary stay. */
  readonly made?: Pick<ReturnType<typeof finishGraph>, 'triples' | 'evidence'> & {
    readonly summary: unknown;
  };
  readonly provisional?: boolean;
}

export async function passPage(
  pipeline: Pipeline,
  job: PageJob,
  supervisor: Supervisor,
): Promise<PageOutcome> {
  supervisor.begin(OWN_FACTS);
  const page = await pipeline.read(job.page);
  if (page instanceof Problem) return unreadPage(job.page.url, failureOf(page));
  return new PagePass(pipeline, job, supervisor, page).outcome();
}

class PagePass {
  readonly #findings = new Findings();
  readonly #siteFindings = new Findings();

  constructor(
    private readonly pipeline: Pipeline,
    private readonly job: PageJob,
    private readonly supervisor: Supervisor,
    private readonly page: Page,
  ) {}

  async outcome(): Promise<PageOutcome> {
    const { job, page, pipeline } = this;
    const survey = surveyOf(page);
    const own = finishGraph({ triples: ownFacts(page, survey, job.listedUrl) }, page.url, Infinity);
    const parts = await this.#parts(this.#reusable());
    const chosen = parts.filter(({ extractor }) => pipeline.isChosen(extractor));
    const stated = chosen.filter(({ extractor }) => extractor.layer === 'stated');
    const violations = await this.#checkShapes(own.triples, stated);

    this.supervisor.begin(OWN_FACTS);
    // The site pass will replace such a graph, unless the page gives it nothing to read.
    const isLeftToSitePass = ({ extractor, made }: Part): boolean =>
      job.isInCrawl === true && extractor.describesPagesInSitePass === true && made?.summary !== undefined;
    const outputs = chosen.map((part) => ({
      extractor: part.extractor.name,
      layer: part.extractor.layer ?? 'mined',
      graph:
        part.made && !isLeftToSitePass(part)
          ? packGraph(part.made.triples, part.made.evidence)
          : ('keep' as const),
    }));
    const statedSizes = outputs
      .filter(({ layer }) => layer === 'stated')
      .map(({ extractor, graph }) => (graph === 'keep' ? this.#storedSize(extractor) : graph.size));
    const withText = chosen.find(({ text }) => text);
    return {
      iri: page.url,
      failed: false,
      provisional: parts.some(({ provisional }) => provisional),
      outputs: [{ extractor: OWN_FACTS, layer: 'stated', graph: packGraph(own.triples) }, ...outputs],
      diagnostics: [
        ...parts.flatMap(({ diagnostics }) => diagnostics),
        ...reportOf(undefined, [...(page.pdf?.diagnostics ?? []), ...own.diagnostics, ...violations]),
      ],
      title: survey.title,
      text: withText?.text ?? survey.visibleText,
      textBy: withText?.extractor.name,
      textLength: survey.visibleText.length,
      statedFactCount: statedSizes.reduce((sum, size) => sum + size, 0),
      noindex: survey.noindex,
      links: survey.links,
      metadataLinks: metadataLinksIn(page, survey.links),
      summaries: this.#summariesOf(chosen),
      views: Object.fromEntries(
        chosen.flatMap(({ extractor, view }) => (view === undefined ? [] : [[extractor.name, view]])),
      ),
    };
  }

  /** What is current and not needed by an extractor that runs. */
  #reusable(): Map<string, Notes> {
    const reusable = new Map(Object.entries(this.job.current ?? {}));
    for (const { name, needs = [] } of this.pipeline.extractors.toReversed()) {
      if (!reusable.has(name)) for (const need of needs) reusable.delete(need);
    }
    const stored = Object.values(this.job.previous).reduce((sum, { size }) => sum + size, 0);
    if (this.#isNearLimit(stored)) reusable.clear();
    return reusable;
  }

  async #parts(reusable: ReadonlyMap<string, Notes>): Promise<Part[]> {
    const parts: Part[] = [];
    let count = 0;
    for (const extractor of this.pipeline.extractors) {
      const notes = reusable.get(extractor.name);
      const part: Part = notes ? { ...notes, extractor } : await this.#run(extractor, count);
      count += notes ? this.#storedSize(extractor.name) : (part.made?.triples.length ?? 0);
      parts.push(part);
    }
    return reusable.size > 0 && this.#isNearLimit(count) ? this.#parts(new Map()) : parts;
  }

  /** There, what one extractor gives depends on how much the others have given. */
  #isNearLimit(triples: number): boolean {
    return triples > this.pipeline.limits.maxPageTriples / 2;
  }

  async #run(extractor: Extractor, triplesSoFar: number): Promise<Part> {
    const { job, page, pipeline, supervisor } = this;
    const { name } = extractor;
    const triplesLeft = pipeline.limits.maxPageTriples - triplesSoFar;
    const part = await attempt(name, supervisor, async () => {
      const result = await extractor.page(page, {
        ...pipeline.contextOf(extractor, job.models),
        triplesLeft,
        loadDocument: supervisor.loadDocument,
        previousTriples: () => triplesOf(job.previous[name]),
        findingsOf: this.#findings.of,
      });
      if (isKeep(result)) return result;
      const facts = pipeline.isChosen(extractor) ? await this.#factsIn(result, extractor) : { triples: [] };
      const { diagnostics, ...graph } = finishGraph(facts, page.url, triplesLeft, job.catalogueUrl);
      const { text, provisional } = result;
      // These throw for what could be neither stored nor sent, while the extractor at fault is still known.
      const view = JSON.stringify(result.view);
      const summary: unknown =
        result.summary === undefined ? undefined : JSON.parse(JSON.stringify(result.summary));
      this.#findings.note(name, result.findings);
      return { made: { ...graph, summary }, diagnostics, text, view, provisional };
    });
    const diagnostics = reportOf(name, part.diagnostics);
    return 'keep' in part
      ? { extractor, diagnostics, provisional: true }
      : { ...part, extractor, diagnostics };
  }

  async #factsIn(result: PageResult, extractor: Extractor): Promise<Facts> {
    const { job, page, pipeline } = this;
    if (!extractor.describesPagesInSitePass || job.isInCrawl) return result;
    const context = pipeline.contextOf(extractor, job.models);
    return describeAlone(extractor, { url: page.url, summary: result.summary }, context, this.#siteFindings);
  }

  /** Only stated facts are checked, since a provider cannot mend a guess. */
  async #checkShapes(own: readonly Triple[], stated: readonly Part[]): Promise<readonly Diagnostic[]> {
    if (this.pipeline.profile.shapes.trim() === '') return [];
    const triples = stated.flatMap(
      ({ extractor, made }) => made?.triples ?? triplesOf(this.job.previous[extractor.name]),
    );
    const { diagnostics } = await attempt(SHAPES, this.supervisor, async () => ({
      diagnostics: await (await this.pipeline.shapeChecker()).check([...own, ...triples]),
    }));
    return diagnostics;
  }

  #summariesOf(parts: readonly Part[]): Uint8Array | undefined {
    const summaries = parts
      .filter(({ extractor }) => extractor.site !== undefined)
      .map(
        ({ extractor: { name }, made }) =>
          [name, made ? made.summary : unpackSummary(this.job.previousSummaries, name)] as const,
      );
    return packSummaries(Object.fromEntries(summaries));
  }

  #storedSize(extractor: string): number {
    return this.job.previous[extractor]?.size ?? 0;
  }
}
