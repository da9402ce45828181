/** Runs one wrapper on one page, and watches for the redesigns that the site's sample cannot show. */

import type { Diagnostic } from '../../../problems/diagnostic.js';
import type { Triple } from '../../../rdf/term.js';
import type { Page } from '../../page.js';
import type { Field, Wrapper } from '../definition/wrapper.js';
import { fromParts, isRecordField, partsOf } from '../definition/wrapper.js';
import type { Item } from '../read/item.js';
import { textsIn, valuesOf } from '../read/item.js';
import type { PageReading } from '../read/read-page.js';
import { readPage } from '../read/read-page.js';
import { Scope } from '../read/scope.js';
import type { Health } from './health.js';
import { workingWrapper } from './health.js';
import { KnownFacts, triplesOfWrapper } from './known-facts.js';
import { relearn } from './repair.js';
import type { Taught } from './taught.js';
import { isStampedBy, stampOf } from './taught.js';
import { isDisplaced, isPlainlyBroken } from './verify.js';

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
  page: Page,
  health: Health | undefined,
  previous: readonly Triple[],
): Harvest {
  const { wrapper, mapping } = taught;
  const { url } = page;
  const scope = new Scope(page, wrapper.locale);
  const read = (version: Wrapper | undefined): PageReading =>
    version ? readPage(version, mapping, scope) : { items: [], triples: [], diagnostics: [] };
  const working = health ? workingWrapper(wrapper, health) : wrapper;
  const first = read(working);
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
    ? read(fromParts({ ...working, pages: repaired.length > 0 ? {} : working.pages }, parts))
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

function stamped(harvest: Harvest, taught: Taught, url: string): Harvest {
  return harvest.triples.length > 0
    ? { ...harvest, triples: [...harvest.triples, stampOf(taught, url)] }
    : harvest;
}
