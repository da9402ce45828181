/** Runs a profile's extractors. One that fails costs only its own output, which becomes `keep`. */
import type { Diagnostic } from '../diagnostic.js';
import { messageOf, Problem } from '../problem.js';
import { OntologyTerms } from '../rdf/ontology-terms.js';
import type { PackedGraph } from '../rdf/packed-graph.js';
import { packGraph, packText, unpackText, unpackTriples } from '../rdf/packed-graph.js';
import type { Triple } from '../rdf/term.js';
import { OWN_FACTS, SHAPES } from './catalogue.js';
import type {
  Extractor,
  Facts,
  Keep,
  LoadDocument,
  PageResult,
  PageSummary,
  Rename,
  SiteContext,
} from './extractor.js';
import type { FinishedGraph } from './finish-graph.js';
import { finishGraph } from './finish-graph.js';
import type {
  ExtractorOutput,
  LearnJob,
  LearnOutcome,
  PageJob,
  PageOutcome,
  Profile,
  SiteJob,
  SiteOutcome,
} from './jobs.js';
import type { Page } from './page.js';
import { parsePage } from './page.js';
import { Report, stepFailure, unreadPage } from './report.js';
import type { Shapes } from './shapes.js';
import { ownFacts, surveyOf } from './survey.js';

export interface PageLimits {
  readonly maxPageNesting: number;
  readonly maxPageTriples: number;
}

/** The pipeline's line to whoever watches over it. */
export interface Supervisor {
  readonly loadDocument: LoadDocument;
  /** Extractors that had to be stopped in an earlier attempt at this job, each with the reason. */
  readonly stopped: Readonly<Record<string, Diagnostic>>;
  /** Announces the extractor that is about to run, or the pipeline's own work by `OWN_FACTS`. */
  begin(step: string): void;
}

type Results = Map<Extractor, (PageResult & FinishedGraph & { readonly view: string | undefined }) | Keep>;
type Summaries = Readonly<Record<string, unknown>>;

export class Pipeline {
  readonly #profile: Profile;
  readonly #extractors: readonly Extractor[];
  readonly #limits: PageLimits;
  readonly #ontology: OntologyTerms;
  #shapes: Promise<Shapes> | undefined;

  /** `extractors` are the chosen ones and their needs, in running order. */
  constructor(profile: Profile, extractors: readonly Extractor[], limits: PageLimits) {
    this.#profile = profile;
    this.#extractors = extractors;
    this.#limits = limits;
    this.#ontology = new OntologyTerms(profile.ontologies, profile.homeOntology);
  }

  async learn(job: LearnJob, supervisor: Supervisor): Promise<LearnOutcome> {
    const learners = this.#extractors.filter((extractor) => extractor.learn !== undefined);
    const report = new Report();
    const models: Record<string, unknown> = {};
    supervisor.begin(OWN_FACTS);
    // The page pass says why a page cannot be read.
    const sample = (learners.length > 0 ? job.sample : []).flatMap(({ page, previous }) => {
      const parsed = this.#parse(page);
      return parsed instanceof Problem ? [] : [{ page: parsed, previous }];
    });
    const pages = sample.map(({ page }) => page);
    for (const extractor of learners) {
      const { name } = extractor;
      const context: SiteContext = {
        ...this.#contextOf(name, job.previousModels),
        origin: job.origin,
        previousTriples: (url) => triplesOf(sample.find(({ page }) => page.url === url)?.previous[name]),
      };
      const learned = await attempt(name, supervisor, async () => extractor.learn!(pages, context));
      report.add(name, learned.diagnostics);
      const model = 'keep' in learned ? context.model : learned.model;
      if (model !== undefined) models[name] = model;
    }
    return { models, diagnostics: report.diagnostics };
  }

  async page(job: PageJob, supervisor: Supervisor): Promise<PageOutcome> {
    supervisor.begin(OWN_FACTS);
    const page = this.#parse(job.page);
    if (page instanceof Problem) return unreadPage(job.page.url, failureOf(page));
    const survey = surveyOf(page);
    const own = finishGraph({ triples: ownFacts(page, survey, job.listedUrl) }, page.url, Infinity);
    const results = await this.#runOn(page, job, supervisor);
    const violations = await this.#checkShapes(own.triples, results, supervisor);

    supervisor.begin(OWN_FACTS);
    const report = new Report();
    const chosen = [...results].filter(([extractor]) => this.#isChosen(extractor));
    const outputs = chosen.map(([extractor, result]) => outputOf(extractor, result));
    for (const [{ name }, result] of results) report.add(name, result.diagnostics);
    report.add(undefined, [...own.diagnostics, ...violations]);

    const given = chosen.flatMap(([{ name }, result]) => ('keep' in result ? [] : [{ ...result, name }]));
    const summaries = chosen.flatMap(([extractor, result]) => {
      if (!extractor.site) return [];
      const { name } = extractor;
      return [[name, 'keep' in result ? unpackSummaries(job.previousSummaries)[name] : result.summary]];
    });
    return {
      iri: page.url,
      failed: false,
      provisional: [...results.values()].some((result) => 'keep' in result || result.provisional),
      outputs: [{ extractor: OWN_FACTS, layer: 'stated', graph: packGraph(own.triples) }, ...outputs],
      diagnostics: report.diagnostics,
      title: survey.title,
      text: given.find((result) => result.text)?.text ?? survey.visibleText,
      textLength: survey.visibleText.length,
      statedFactCount: countStated(outputs, job.previous),
      noindex: survey.noindex,
      links: survey.links,
      summaries: summaries.length > 0 ? packText(JSON.stringify(Object.fromEntries(summaries))) : undefined,
      views: Object.fromEntries(
        given.flatMap(({ name, view }) => (view === undefined ? [] : [[name, view]])),
      ),
    };
  }

  async site(job: SiteJob, supervisor: Supervisor): Promise<SiteOutcome> {
    const report = new Report();
    const outputs: ExtractorOutput[] = [];
    const renames: Rename[] = [];
    for (const extractor of this.#extractors) {
      if (!extractor.site || !this.#isChosen(extractor)) continue;
      const { name } = extractor;
      const context = { ...this.#contextOf(name, job.models), origin: job.origin, previousTriples: () => [] };
      const result = await attempt(name, supervisor, async () => {
        const facts = await extractor.site!({ [Symbol.iterator]: () => summariesOf(job, name) }, context);
        const maxTriples = this.#limits.maxPageTriples * Math.max(job.pages.length, 1);
        if (isKeep(facts)) return facts;
        const graph = finishGraph(facts, `${job.origin}/`, maxTriples);
        for (const rename of facts.renames ?? []) renames.push(rename);
        return graph;
      });
      report.add(name, result.diagnostics);
      outputs.push(outputOf(extractor, result));
    }
    return { outputs, renames, diagnostics: report.diagnostics };
  }

  async #runOn(page: Page, job: PageJob, supervisor: Supervisor): Promise<Results> {
    const results: Results = new Map();
    const findings = new Map<string, unknown>();
    let triplesLeft = this.#limits.maxPageTriples;
    for (const extractor of this.#extractors) {
      const { name } = extractor;
      const outcome = await attempt(name, supervisor, async () => {
        const result = await extractor.page(page, {
          ...this.#contextOf(name, job.models),
          triplesLeft,
          loadDocument: supervisor.loadDocument,
          previousTriples: () => triplesOf(job.previous[name]),
          findingsOf: <Findings>(need: { name: string }) => findings.get(need.name) as Findings | undefined,
        });
        if (isKeep(result)) return result;
        const graph = finishGraph(
          this.#isChosen(extractor) ? result : { triples: [] },
          page.url,
          triplesLeft,
        );
        triplesLeft -= graph.triples.length;
        findings.set(name, result.findings);
        return { ...result, ...graph, summary: asJson(result.summary), view: JSON.stringify(result.view) };
      });
      results.set(extractor, outcome);
    }
    return results;
  }

  /** Only stated facts are checked, since a provider cannot mend a guess. */
  async #checkShapes(
    own: readonly Triple[],
    results: Results,
    supervisor: Supervisor,
  ): Promise<readonly Diagnostic[]> {
    if (this.#profile.shapes.trim() === '') return [];
    const stated = [...results].flatMap(([{ layer }, result]) =>
      layer === 'stated' && !isKeep(result) ? result.triples : [],
    );
    const { diagnostics } = await attempt(SHAPES, supervisor, async () => {
      this.#shapes ??= import('./shapes.js').then(({ Shapes }) =>
        Shapes.read(this.#profile.shapes, this.#ontology),
      );
      return { diagnostics: await (await this.#shapes).check([...own, ...stated]) };
    });
    return diagnostics;
  }

  #parse(input: PageJob['page']): Page | Problem {
    try {
      return parsePage(input, this.#limits.maxPageNesting);
    } catch (error) {
      if (error instanceof Problem) return error;
      throw error;
    }
  }

  #contextOf(name: string, models: PageJob['models']): Pick<SiteContext, 'ontology' | 'lessons' | 'model'> {
    return { ontology: this.#ontology, lessons: this.#profile.lessons[name] ?? [], model: models[name] };
  }

  #isChosen(extractor: Extractor): boolean {
    return this.#profile.extractors.includes(extractor.name);
  }
}

async function attempt<Result>(
  name: string,
  supervisor: Supervisor,
  work: () => Promise<Result>,
): Promise<Result | Keep> {
  if (Object.hasOwn(supervisor.stopped, name)) {
    return { keep: true, diagnostics: [supervisor.stopped[name]!] };
  }
  supervisor.begin(name);
  try {
    return await work();
  } catch (error) {
    const { code, message } = failureOf(error);
    return { keep: true, diagnostics: [stepFailure(name, code, message)] };
  }
}

function failureOf(error: unknown): Diagnostic {
  const code = error instanceof Problem ? error.kind : 'extractor-failed';
  return { severity: 'error', code, message: messageOf(error) };
}

/** Throws for what could be neither stored nor sent, while the extractor at fault is still known. */
function asJson(value: unknown): unknown {
  return value === undefined ? undefined : JSON.parse(JSON.stringify(value));
}

function isKeep(result: Facts | Keep | undefined): result is Keep {
  return (result as Partial<Keep> | undefined)?.keep === true;
}

function outputOf({ name, layer = 'mined' }: Extractor, result: FinishedGraph | Keep): ExtractorOutput {
  return {
    extractor: name,
    layer,
    graph: isKeep(result) ? 'keep' : packGraph(result.triples, result.evidence),
  };
}

function countStated(outputs: readonly ExtractorOutput[], previous: PageJob['previous']): number {
  return outputs
    .filter(({ layer }) => layer === 'stated')
    .reduce(
      (sum, { extractor, graph }) => sum + ((graph === 'keep' ? previous[extractor] : graph)?.size ?? 0),
      0,
    );
}

function triplesOf(graph: PackedGraph | undefined): Triple[] {
  return graph ? unpackTriples(graph) : [];
}

function unpackSummaries(packed: Uint8Array | undefined): Summaries {
  return packed ? (JSON.parse(unpackText(packed)) as Summaries) : {};
}

function* summariesOf(job: SiteJob, name: string): Generator<PageSummary<unknown>> {
  for (const { url, summaries } of job.pages) {
    const summary = unpackSummaries(summaries)[name];
    if (summary !== undefined) yield { url, summary };
  }
}
