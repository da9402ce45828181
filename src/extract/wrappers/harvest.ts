/** Runs a provider's wrappers. Whatever goes wrong with one costs that one only, and its old facts stay. */
import type { Diagnostic } from '../../diagnostic.js';
import { messageOf } from '../../problem.js';
import type { OntologyTerms } from '../../rdf/ontology-terms.js';
import type { Triple } from '../../rdf/term.js';
import type { Learned, Lesson, PageContext, PageResult, SiteContext } from '../extractor.js';
import type { Page } from '../page.js';
import type { Taught } from './check-up.js';
import { checkUp } from './check-up.js';
import { factsOf } from './facts.js';
import type { Health, SiteHealth } from './health.js';
import { digestOf, workingWrapper } from './health.js';
import { KnownFacts, triplesOfWrapper } from './known-facts.js';
import { mappingOf } from './mapping.js';
import { fitsUrl, readPage } from './read.js';
import { Scope } from './scope.js';
import { parseWrapper } from './syntax.js';
import { READING_LIMIT_MS, withinTime } from './time-limit.js';
import { isDisplaced } from './verify.js';
import type { Item } from './wrapper.js';
import { textsIn } from './wrapper.js';

/** The extractor's view: what each wrapper read, as the page writes it. */
export type WrappersView = Readonly<Record<string, readonly Item[]>>;

const taughtByLesson = new WeakMap<Lesson, { ontology: OntologyTerms; taught: Taught }>();

function load(lesson: Lesson, ontology: OntologyTerms): Taught {
  const cached = taughtByLesson.get(lesson);
  if (cached?.ontology === ontology) return cached.taught;
  const wrapper = { ...parseWrapper(lesson.text), name: lesson.name };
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
    const earlier = healthIn(context.model, lesson);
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
      const fresh = { digest: digestOf(lesson.text), settled: false, specimens: {}, repairs: {}, broken: {} };
      return [lesson.name, { ...(earlier ?? fresh), halted: messageOf(error) }];
    }
  });
  return { model: Object.fromEntries(entries), diagnostics };
}

export function harvestPage(page: Page, context: PageContext<SiteHealth>): PageResult {
  let scope: Scope | undefined;
  const results = context.lessons.map((lesson): Harvest => {
    const oldFacts = (): Triple[] => triplesOfWrapper(lesson.name, context.previousTriples());
    if (context.model?.[lesson.name]?.halted) return { triples: oldFacts() };
    try {
      const taught = load(lesson, context.ontology);
      if (!fitsUrl(taught.wrapper, page.url)) return { triples: [] };
      scope ??= new Scope(page);
      return harvest(taught, scope, healthIn(context.model, lesson), context);
    } catch (error) {
      return { triples: oldFacts(), diagnostics: [failureOf(lesson, error)], failed: true };
    }
  });
  const read = context.lessons.flatMap(({ name }, index) =>
    results[index]?.items?.length ? [[name, results[index].items]] : [],
  );
  return {
    triples: results.flatMap(({ triples }) => triples),
    diagnostics: results.flatMap(({ diagnostics = [] }) => diagnostics),
    provisional: results.some(({ failed }) => failed),
    view: read.length > 0 ? (Object.fromEntries(read) as WrappersView) : undefined,
  };
}

interface Harvest {
  readonly failed?: true;
  readonly triples: readonly Triple[];
  readonly items?: readonly Item[];
  readonly diagnostics?: readonly Diagnostic[];
}

function harvest(
  { wrapper, mapping }: Taught,
  scope: Scope,
  health: Health | undefined,
  context: PageContext,
): Harvest {
  const working = health ? workingWrapper(wrapper, health) : wrapper;
  const items = working ? withinTime(READING_LIMIT_MS, wrapper.name, () => readPage(working, scope)) : [];
  const facts = factsOf(wrapper, mapping, items, scope.page);
  const broken = Object.keys(health?.broken ?? {});
  if (!health?.settled || (items.length > 0 && broken.length === 0)) return { ...facts, items };

  const previous = context.previousTriples();
  const known = new KnownFacts(wrapper, mapping, previous, scope.page.url);
  const warning = (code: string, message: string): Diagnostic => ({ severity: 'warning', code, message });
  // The sample cannot show a redesign that reached only a few pages.
  if (working && items.length === 0 && isDisplaced({ scope, before: textsIn(known.parts()), now: [] })) {
    const message = `The wrapper ${wrapper.name} no longer reads this page, which still shows its values. The old facts stay.`;
    return {
      triples: triplesOfWrapper(wrapper.name, previous),
      diagnostics: [warning('wrapper-broken', message)],
    };
  }
  const kept = known.triplesOf(broken);
  const message = `The wrapper ${wrapper.name} is broken for ${broken.join(', ')}. Those facts are from an earlier crawl.`;
  const diagnostics =
    kept.length > 0 ? [...facts.diagnostics, warning('wrapper-broken', message)] : facts.diagnostics;
  return { triples: [...facts.triples, ...kept], items, diagnostics };
}

function healthIn(model: SiteHealth | undefined, lesson: Lesson): Health | undefined {
  const health = model?.[lesson.name];
  return health?.digest === (taughtByLesson.get(lesson)?.taught.digest ?? digestOf(lesson.text))
    ? health
    : undefined;
}

function failureOf({ name }: Lesson, error: unknown): Diagnostic {
  return {
    severity: 'error',
    code: 'wrapper-failed',
    message: `${name}: ${messageOf(error)} Its old facts stay.`,
  };
}
