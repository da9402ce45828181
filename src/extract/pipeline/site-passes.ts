/** The two passes over a whole site: learning its models from a sample, and making its graphs from summaries. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { Problem } from '../../problems/problem.js';
import { packGraph } from '../../rdf/packed-graph.js';
import { pageIriOf } from '../addresses.js';
import type { Extractor, Facts, PageSummary, SiteContext } from '../extractor.js';
import type { Supervisor } from './attempt.js';
import { attempt, Findings, isKeep } from './attempt.js';
import { OWN_FACTS } from './catalogue.js';
import { finishGraph } from './finish-graph.js';
import type { ExtractorOutput, LearnJob, LearnOutcome, PageOutput, SiteJob, SiteOutcome } from './jobs.js';
import type { Pipeline } from './pipeline.js';
import { reportOf } from './report.js';
import { triplesOf, unpackSummary } from './stored.js';

export async function learnSite(
  pipeline: Pipeline,
  job: LearnJob,
  supervisor: Supervisor,
): Promise<LearnOutcome> {
  const learners = pipeline.extractors.filter((extractor) => extractor.learn !== undefined);
  const diagnostics: Diagnostic[] = [];
  const models: Record<string, unknown> = {};
  supervisor.begin(OWN_FACTS);
  // The page pass says why a page cannot be read.
  const sample = (learners.length > 0 ? job.sample : []).flatMap(({ page, previous }) => {
    const parsed = pipeline.parse(page);
    return parsed instanceof Problem ? [] : [{ page: parsed, previous }];
  });
  const pages = sample.map(({ page }) => page);
  for (const extractor of learners) {
    const { name } = extractor;
    const context: SiteContext = {
      ...pipeline.contextOf(extractor, job.previousModels),
      origin: job.origin,
      previousTriples: (url) => triplesOf(sample.find(({ page }) => page.url === url)?.previous[name]),
    };
    const learned = await attempt(name, supervisor, async () => extractor.learn!(pages, context));
    diagnostics.push(...reportOf(name, learned.diagnostics));
    const model = 'keep' in learned ? context.model : learned.model;
    if (model !== undefined) models[name] = model;
  }
  return { models, diagnostics };
}

export async function passSite(
  pipeline: Pipeline,
  job: SiteJob,
  supervisor: Supervisor,
): Promise<SiteOutcome> {
  const diagnostics: Diagnostic[] = [];
  const outputs: ExtractorOutput[] = [];
  const pageOutputs: PageOutput[] = [];
  const views: Record<string, string> = {};
  const findings = new Findings();
  const maxTriples = pipeline.limits.maxPageTriples * Math.max(job.pages.length, 1);
  for (const extractor of pipeline.extractors) {
    if (!extractor.site || !pipeline.isChosen(extractor)) continue;
    const { name, layer = 'mined' } = extractor;
    const described: PageOutput[] = [];
    const describePage = (url: string, facts: Facts): void => {
      if (facts.triples.length > pipeline.limits.maxPageTriples) {
        diagnostics.push(...reportOf(name, [tooManyTriples(url)]));
        return;
      }
      const { triples, evidence } = finishGraph(facts, pageIriOf(url), Infinity);
      described.push({ url, extractor: name, layer, graph: packGraph(triples, evidence) });
    };
    const context = {
      ...pipeline.contextOf(extractor, job.models),
      origin: job.origin,
      describePage,
      findingsOf: findings.of,
      previousTriples: () => [],
    };
    const result = await attempt(name, supervisor, async () => {
      const facts = await extractor.site!({ [Symbol.iterator]: () => summariesOf(job, name) }, context);
      if (isKeep(facts)) return facts;
      const graph = finishGraph(facts, `${job.origin}/`, maxTriples);
      for (const output of described) pageOutputs.push(output);
      findings.note(name, facts.findings);
      if (facts.view !== undefined) views[name] = JSON.stringify(facts.view);
      return graph;
    });
    diagnostics.push(...reportOf(name, result.diagnostics));
    const graph = isKeep(result) ? 'keep' : packGraph(result.triples, result.evidence);
    outputs.push({ extractor: name, layer, graph });
  }
  return { outputs, pageOutputs, views, diagnostics };
}

function tooManyTriples(url: string): Diagnostic {
  const message = `${url} gave more triples than a page may, so its earlier ones stay. Split the page, or ask the operator to raise maxPageTriples.`;
  return { severity: 'warning', code: 'over-limit', message };
}

/** What an extractor's site pass says of a page that has no others beside it. */
export async function describeAlone(
  extractor: Extractor,
  page: PageSummary<unknown>,
  context: Omit<SiteContext, 'origin' | 'previousTriples'>,
  findings: Findings,
): Promise<Facts> {
  let described: Facts = { triples: [] };
  const result = await extractor.site?.(page.summary === undefined ? [] : [page], {
    ...context,
    origin: new URL(page.url).origin,
    previousTriples: () => [],
    isAlone: true,
    findingsOf: findings.of,
    describePage: (_url, facts) => (described = facts),
  });
  if (!isKeep(result)) findings.note(extractor.name, result?.findings);
  return described;
}

function* summariesOf(job: SiteJob, name: string): Generator<PageSummary<unknown>> {
  for (const { url, summaries } of job.pages) {
    const summary = unpackSummary(summaries, name);
    if (summary !== undefined) yield { url, summary };
  }
}
