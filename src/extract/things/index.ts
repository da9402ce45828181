/**
 * The `things` extractor: the people, papers, events and other things that plain pages describe.
 * The page pass only outlines each page. The site pass judges groups of like pages and entries, and then reads them.
 */

import type { Element } from 'domhandler';
import { embeddedExtractor } from '../embedded/index.js';
import type { Extractor } from '../extractor.js';
import { Survey } from './groups.js';
import { LonePage } from './lone-page.js';
import { readOutline } from './outline-reader.js';
import type { Outline } from './outline.js';
import { PageGraph } from './page-graph.js';
import type { Lines } from './page-reading.js';
import { PageReading } from './page-reading.js';
import { thingsOn } from './page-things.js';
import { Plans } from './plans.js';
import { Translations } from './translations.js';
import type { Understanding } from './understanding.js';
import { overridesIn } from './understanding.js';

export interface ThingsFindings {
  /** Whether most of a block's lines are read as things, as far as this page alone can show. */
  isUnderstood(element: Element): boolean;
  /** A block's lines, by which to ask the site pass about it. */
  linesOf(element: Element): Lines | undefined;
}

/** By each page's address. */
export type SiteReading = ReadonlyMap<string, PageReading>;

export const thingsExtractor: Extractor<ThingsFindings, Outline, unknown, SiteReading> = {
  name: 'things',
  version: 2,
  ignoresOntology: true,
  needs: [embeddedExtractor.name],
  describesPagesInSitePass: true,

  page(page, context) {
    if (page.kind !== 'html') return { triples: [] };
    const markup = context.isChosen(embeddedExtractor) ? context.findingsOf(embeddedExtractor) : undefined;
    const read = readOutline(page, markup);
    return { triples: [], summary: read.outline, findings: new LonePage(page.url, read, context.lessons) };
  },

  site(summaries, { lessons, describePage }) {
    const survey = new Survey();
    for (const { url, summary } of summaries) {
      survey.addPage({ url, outline: summary });
      survey.addLists({ url, outline: summary });
    }
    const overrides = overridesIn(lessons);
    const plans = new Plans(survey, overrides);
    const findings = new Map<string, PageReading>();
    const translations = new Translations(survey);
    for (const { url, summary } of summaries) {
      const source = { url, outline: summary };
      const graph = new PageGraph(source, survey, plans);
      const things = thingsOn(source, survey, plans);
      const originals = translations.originalsOf(source, things);
      for (const found of things) graph.add(found, originals.get(found));
      describePage(url, { triples: graph.triples });
      if (things.length > 0) findings.set(url, new PageReading(summary, things));
    }
    const groups = [...plans.byGroup.values()].map(({ group }) => group);
    const view: Understanding = {
      groups: groups
        .filter(({ id, kind, count }) => kind === null || count > 0 || overrides.has(id))
        .sort((one, other) => other.count - one.count || other.size - one.size),
    };
    return { triples: [], view, findings };
  },
};
