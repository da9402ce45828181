/** Runs a provider's wrappers. Whatever goes wrong with one costs that one only, and its old facts stay. */
import type { Diagnostic } from '../../diagnostic.js';
import { messageOf } from '../../problem.js';
import type { OntologyTerms } from '../../rdf/ontology-terms.js';
import type { Triple } from '../../rdf/term.js';
import type { Learned, Lesson, PageContext, PageResult, SiteContext } from '../extractor.js';
import type { Page } from '../page.js';
import { checkUp } from './check-up.js';
import type { Harvest } from './harvest-page.js';
import { harvestPage } from './harvest-page.js';
import type { Health, SiteHealth, Taught } from './health.js';
import { digestOf } from './health.js';
import { triplesOfWrapper } from './known-facts.js';
import { mappingOf } from './mapping.js';
import { fitsUrl } from './read.js';
import { Scope } from './scope.js';
import { parseWrapper } from './syntax.js';

const taughtByLesson = new WeakMap<Lesson, { ontology: OntologyTerms; taught: Taught }>();

function load(lesson: Lesson, ontology: OntologyTerms): Taught {
  const cached = taughtByLesson.get(lesson);
  if (cached?.ontology === ontology) return cached.taught;
  const wrapper = parseWrapper(lesson.text);
  const taught = { wrapper, mapping: mappingOf(wrapper, ontology), digest: digestOf(lesson.text) };
  taughtByLesson.set(lesson, { ontology, taught });
  return taught;
}

export function checkSite(pages: readonly Page[], context: SiteContext<SiteHealth>): Learned<SiteHealth> {
  const sample = pages.map((page) => ({
    scope: new Scope(page),
    previous: context.previousTriples(page.url),
  }));
  const diagnostics: Diagnostic[] = [];
  const entries = context.lessons.map((lesson): [string, Health] => {
    const digest = digestOf(lesson.text);
    const earlier = healthIn(context.model, lesson, digest) ?? {
      digest,
      watched: false,
      specimens: {},
      repairs: {},
      broken: {},
    };
    try {
      const taught = load(lesson, context.ontology);
      const { locale } = taught.wrapper;
      const own = locale
        ? sample.map((page) => ({ ...page, scope: new Scope(page.scope.page, locale) }))
        : sample;
      const result = checkUp(taught, own, earlier);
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
  let scope: Scope | undefined;
  let previous: readonly Triple[] | undefined;
  let provisional = false;
  const oldFacts = (): readonly Triple[] => (previous ??= context.previousTriples());
  const run = (lesson: Lesson): Harvest => {
    if (context.model?.[lesson.name]?.halted) return { triples: triplesOfWrapper(lesson.name, oldFacts()) };
    try {
      const taught = load(lesson, context.ontology);
      if (!fitsUrl(taught.wrapper, page.url)) return { triples: [] };
      scope ??= new Scope(page);
      const { locale } = taught.wrapper;
      return harvestPage(
        taught,
        locale ? new Scope(page, locale) : scope,
        healthIn(context.model, lesson, taught.digest),
        oldFacts(),
      );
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

function healthIn(model: SiteHealth | undefined, { name }: Lesson, digest: string): Health | undefined {
  return model?.[name]?.digest === digest ? model[name] : undefined;
}

function failureOf({ name }: Lesson, error: unknown): Diagnostic {
  return {
    severity: 'error',
    code: 'wrapper-failed',
    message: `${name}: ${messageOf(error)} Its old facts stay.`,
  };
}
