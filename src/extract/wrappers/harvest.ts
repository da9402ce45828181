/** Runs a provider's wrappers. Whatever goes wrong with one costs that one only, and its old facts stay. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { messageOf } from '../../problems/problem.js';
import type { Triple } from '../../rdf/term.js';
import type { Learned, Lesson, PageContext, PageResult, SiteContext } from '../extractor.js';
import type { Page } from '../page.js';
import { fitsUrl } from './definition/url-pattern.js';
import { checkUp } from './upkeep/check-up.js';
import type { Harvest } from './upkeep/harvest-page.js';
import { harvestPage } from './upkeep/harvest-page.js';
import type { Health, SiteHealth } from './upkeep/health.js';
import { digestOf, freshHealth, healthIn } from './upkeep/health.js';
import { triplesOfWrapper } from './upkeep/known-facts.js';
import { taughtBy } from './upkeep/taught.js';

export function checkSite(pages: readonly Page[], context: SiteContext<SiteHealth>): Learned<SiteHealth> {
  const sample = pages.map((page) => ({ page, previous: context.previousTriples(page.url) }));
  const diagnostics: Diagnostic[] = [];
  const entries = context.lessons.map((lesson): [string, Health] => {
    const digest = digestOf(lesson.text);
    const earlier = healthIn(context.model, lesson.name, digest) ?? freshHealth(digest);
    try {
      const result = checkUp(taughtBy(lesson, context.ontology), sample, earlier);
      diagnostics.push(...result.diagnostics);
      return [lesson.name, result.health];
    } catch (error) {
      diagnostics.push(failureOf(lesson, error));
      return [lesson.name, { ...earlier, halted: messageOf(error) }];
    }
  });
  return { model: Object.fromEntries(entries), diagnostics };
}

/** The view holds what each wrapper read, as the page writes it. */
export function runWrappers(page: Page, context: PageContext<SiteHealth>): PageResult {
  let previous: readonly Triple[] | undefined;
  let provisional = false;
  const oldFacts = (): readonly Triple[] => (previous ??= context.previousTriples());
  const run = (lesson: Lesson): Harvest => {
    if (context.model?.[lesson.name]?.halted) return { triples: triplesOfWrapper(lesson.name, oldFacts()) };
    try {
      const taught = taughtBy(lesson, context.ontology);
      if (!fitsUrl(taught.wrapper, page.url)) return { triples: [] };
      return harvestPage(taught, page, healthIn(context.model, lesson.name, taught.digest), oldFacts());
    } catch (error) {
      provisional = true;
      return { triples: triplesOfWrapper(lesson.name, oldFacts()), diagnostics: [failureOf(lesson, error)] };
    }
  };
  const results = context.lessons.map((lesson) => ({ name: lesson.name, ...run(lesson) }));
  const read = results.flatMap(({ name, items }) => (items?.length ? [[name, items]] : []));
  return {
    triples: results.flatMap(({ triples }) => triples),
    diagnostics: results.flatMap(({ diagnostics = [] }) => diagnostics),
    provisional,
    view: read.length > 0 ? Object.fromEntries(read) : undefined,
  };
}

function failureOf({ name }: Lesson, error: unknown): Diagnostic {
  return {
    severity: 'error',
    code: 'wrapper-failed',
    message: `${name}: ${messageOf(error)} Its old facts stay.`,
  };
}
