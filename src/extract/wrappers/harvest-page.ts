/** Runs one wrapper on one page, and watches for the redesigns that the site's sample cannot show. */
import type { Diagnostic } from '../../diagnostic.js';
import type { Triple } from '../../rdf/term.js';
import { factsOf } from './facts.js';
import type { Health, Taught } from './health.js';
import { workingWrapper } from './health.js';
import { isStampedBy, KnownFacts, stampOf, triplesOfWrapper } from './known-facts.js';
import { readPage } from './read.js';
import { relearn } from './repair.js';
import type { Scope } from './scope.js';
import { readingWithinTime } from './time-limit.js';
import { isDisplaced, isPlainlyBroken } from './verify.js';
import type { Field, Item, Wrapper } from './wrapper.js';
import { fromParts, isRecordField, partsOf, textsIn, valuesOf } from './wrapper.js';

export interface Harvest {
  readonly triples: readonly Triple[];
  readonly items?: readonly Item[];
  readonly diagnostics?: readonly Diagnostic[];
}

/** Well within the time that a page gets. */
const REPAIR_LIMIT_MS = 4000;
/** A list this long holds enough examples to be learned again from its own page. */
const MIN_RECORDS_FOR_REPAIR = 3;

export function harvestPage(
  taught: Taught,
  scope: Scope,
  health: Health | undefined,
  previous: readonly Triple[],
): Harvest {
  const { wrapper, mapping } = taught;
  const { url } = scope.page;
  const working = health ? workingWrapper(wrapper, health) : wrapper;
  const first = read(taught, working, scope);
  if (!isStampedBy(taught, url, previous)) return stamped(first, taught, url);

  const known = new KnownFacts(wrapper, mapping, previous, url);
  const before = known.parts();
  const now = new KnownFacts(wrapper, mapping, first.triples, url).parts();
  const parts: Record<string, Field> = working ? { ...partsOf(working) } : {};
  const broken = Object.keys(health?.broken ?? {});
  const repaired: string[] = [];
  for (const [name, field] of Object.entries(parts)) {
    const comparison = { scope, before: valuesOf(before, name), now: valuesOf(now, name) };
    // Where the sample vouches for a field, one page that differs has been edited.
    if ((health?.watched && !isRecordField(field)) || !isPlainlyBroken(field, comparison)) continue;
    const isLongList = isRecordField(field) && comparison.before.length >= MIN_RECORDS_FOR_REPAIR;
    const repair = isLongList ? relearn(name, field, [comparison], [], REPAIR_LIMIT_MS) : undefined;
    if (repair) parts[name] = repair;
    else delete parts[name];
    (repair ? repaired : broken).push(name);
  }

  const isChanged = working !== undefined && repaired.length + broken.length > 0;
  const result = isChanged
    ? read(taught, fromParts({ ...working, pages: repaired.length > 0 ? {} : working.pages }, parts), scope)
    : first;
  if (working && result.items.length === 0 && isDisplaced({ scope, before: textsIn(before), now: [] })) {
    const message = `The wrapper ${wrapper.name} no longer reads this page, which still shows its values. The old facts stay.`;
    return {
      triples: triplesOfWrapper(wrapper.name, previous),
      diagnostics: [{ severity: 'warning', code: 'wrapper-broken', message }],
    };
  }
  const kept = known.triplesOf(broken);
  const diagnostics = [...result.diagnostics];
  if (kept.length > 0) {
    const message = `The wrapper ${wrapper.name} is broken for ${broken.join(', ')}. Those facts are from an earlier crawl.`;
    diagnostics.push({ severity: 'warning', code: 'wrapper-broken', message });
  }
  if (repaired.length > 0) {
    const message = `The wrapper ${wrapper.name} no longer finds ${repaired.join(', ')} on this page, which was read by its old values. Teach it again.`;
    diagnostics.push({ severity: 'warning', code: 'wrapper-repaired', message });
  }
  return stamped({ triples: [...result.triples, ...kept], items: result.items, diagnostics }, taught, url);
}

function read({ wrapper, mapping }: Taught, version: Wrapper | undefined, scope: Scope): Required<Harvest> {
  const hasFields = version !== undefined && Object.keys(version.fields).length > 0;
  const items = hasFields ? readingWithinTime(version, () => readPage(version, scope)) : [];
  return { ...factsOf(wrapper, mapping, items, scope.page), items };
}

function stamped(harvest: Harvest, taught: Taught, url: string): Harvest {
  return harvest.triples.length > 0
    ? { ...harvest, triples: [...harvest.triples, stampOf(taught, url)] }
    : harvest;
}
