/** Verifies a wrapper on a site's sample before each crawl's page pass, and repairs what it can. */

import type { Diagnostic } from '../../../problems/diagnostic.js';
import type { Triple } from '../../../rdf/term.js';
import type { Page } from '../../page.js';
import type { Mapping } from '../definition/mapping.js';
import { fitsUrl } from '../definition/url-pattern.js';
import type { Field, Wrapper } from '../definition/wrapper.js';
import { partsOf, RECORDS } from '../definition/wrapper.js';
import { spaced } from '../learn/statistics.js';
import { shareTemplate } from '../learn/template.js';
import type { Item } from '../read/item.js';
import { filledCount, textsOf, valuesOf } from '../read/item.js';
import { hasLandmark, readPage } from '../read/read-page.js';
import { Scope } from '../read/scope.js';
import { readingWithinTime } from '../read/time-limit.js';
import type { Health } from './health.js';
import { repairedWrapper } from './health.js';
import { KnownFacts } from './known-facts.js';
import { relearn } from './repair.js';
import type { Taught } from './taught.js';
import { isStampedBy } from './taught.js';
import { faultOf, MIN_PAGES_FOR_TREND, QUOTED_LENGTH, resemblanceTo } from './verify.js';

interface SamplePage {
  readonly page: Page;
  readonly previous: readonly Triple[];
}

const SPECIMENS_PER_FIELD = 12;
const MAX_SPECIMEN_LENGTH = 200;
const PAGES_TO_TELL_TEMPLATE = 3;
const REPAIR_LIMIT_MS = 20_000;

export function checkUp(
  taught: Taught,
  sample: readonly SamplePage[],
  earlier: Health,
): { health: Health; diagnostics: Diagnostic[] } {
  const { wrapper, mapping } = taught;
  const pages = sample
    .filter(({ page }) => fitsUrl(wrapper, page.url))
    .map(({ page, previous }) => ({ scope: new Scope(page, wrapper.locale), previous }));
  const current = repairedWrapper(wrapper, earlier);
  const fitting = pages.map(({ scope }) => partsRead(current, mapping, scope)).filter(filledCount);
  const known = pages
    .filter(({ scope, previous }) => isStampedBy(taught, scope.page.url, previous))
    .map(({ scope, previous }) => ({
      scope,
      before: new KnownFacts(wrapper, mapping, previous, scope.page.url).parts(),
      now: partsRead({ ...current, pages: {} }, mapping, scope),
    }));
  const kin = pages
    .map(({ scope }) => scope)
    .filter((scope) =>
      spaced(known, PAGES_TO_TELL_TEMPLATE).some((page) => shareTemplate(page.scope, scope)),
    );

  const repairs: Record<string, Field> = { ...earlier.repairs };
  const broken: Record<string, string> = {};
  const diagnostics: Diagnostic[] = [];
  for (const [name, field] of Object.entries(partsOf(current))) {
    const comparisons = known.map(({ scope, before, now }) => ({
      scope,
      before: valuesOf(before, name),
      now: valuesOf(now, name),
    }));
    const isKnown = comparisons.some(({ before }) => before.length > 0);
    const fault = isKnown ? faultOf(field, comparisons) : faultAmongStrangers(name, fitting, earlier);
    if (fault === undefined) continue;
    const repaired = isKnown ? relearn(name, field, comparisons, kin, REPAIR_LIMIT_MS) : undefined;
    if (repaired) repairs[name] = repaired;
    else broken[name] = fault;
    diagnostics.push(findingOf(wrapper, name, fault, repaired));
  }

  const lacking = readingWithinTime(wrapper, () => known.filter(({ scope }) => !hasLandmark(wrapper, scope)));
  const landmarkLost = known.length > 0 ? lacking.length > known.length / 2 : earlier.landmarkLost;
  if (landmarkLost && !earlier.landmarkLost) {
    const message = `The pages of the wrapper ${wrapper.name} no longer have "${wrapper.pages?.has}". Those with most of its fields are now taken to fit.`;
    diagnostics.push({ severity: 'warning', code: 'wrapper-repaired', message });
  }
  const health: Health = {
    digest: taught.digest,
    watched: Math.max(known.length, fitting.length) >= MIN_PAGES_FOR_TREND,
    specimens: Object.keys(earlier.specimens).length > 0 ? earlier.specimens : specimensOf(fitting),
    repairs,
    broken,
    ...(landmarkLost && { landmarkLost }),
  };
  return { health, diagnostics };
}

/** Reads a page, and spells the values as its facts would. */
function partsRead(wrapper: Wrapper, mapping: Mapping, scope: Scope): Item {
  const { triples } = readPage(wrapper, mapping, scope);
  return new KnownFacts(wrapper, mapping, triples, scope.page.url).parts();
}

function specimensOf(items: readonly Item[]): Health['specimens'] {
  const names = new Set(items.flatMap((item) => Object.keys(item)));
  const entries = [...names].map((name) => {
    const texts = new Set(
      items.flatMap((item) => textsOf(item, name)).map((text) => text.slice(0, MAX_SPECIMEN_LENGTH)),
    );
    return [name, spaced([...texts], SPECIMENS_PER_FIELD)] as const;
  });
  return Object.fromEntries(entries.filter(([, texts]) => texts.length > 0));
}

/** With no old values to compare, a broken field stays broken, and a working one must look as it did. */
function faultAmongStrangers(
  name: string,
  items: readonly Item[],
  { broken, specimens }: Health,
): string | undefined {
  const found = items.flatMap((item) => textsOf(item, name));
  const known = textsOf(specimens, name);
  if (found.length < MIN_PAGES_FOR_TREND || known.length < MIN_PAGES_FOR_TREND) {
    return Object.hasOwn(broken, name) ? broken[name] : undefined;
  }
  return resemblanceTo(known)(found)
    ? undefined
    : `finds values of another kind, such as "${found[0]?.slice(0, QUOTED_LENGTH)}"`;
}

function findingOf(
  { name: wrapperName }: Wrapper,
  part: string,
  fault: string,
  repaired: Field | undefined,
): Diagnostic {
  const subject = `${part === RECORDS ? 'The list' : `The field ${part}`} of the wrapper ${wrapperName} ${fault}.`;
  return repaired
    ? {
        severity: 'warning',
        code: 'wrapper-repaired',
        message: `${subject} It was learned again from its old values, as ${JSON.stringify(repaired)}.`,
      }
    : {
        severity: 'error',
        code: 'wrapper-broken',
        message: `${subject} It keeps its old facts and gets no new ones until you teach it again or change the wrapper.`,
      };
}
