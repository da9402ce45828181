/** How a provider's things differ from what they were at a commit. The work follows the things that the log touches. */

import type { Iri } from '../../rdf/term.js';
import type { Database } from '../../store/database.js';
import type { ListedDifference, ThingDifference } from '../../store/thing-changes.js';
import type { LogReader } from '../follower/log-reader.js';
import { MAX_LISTS } from './bounds.js';
import { Comparison } from './comparison.js';
import { FactDelta, loggedChanges } from './fact-delta.js';
import { ProviderFacts } from './provider-facts.js';
import { Rereading } from './rereading.js';

export interface Differences {
  /** The last commit that they cover. */
  readonly logNumber: number;
  /** In reading order. */
  readonly listed: readonly ListedDifference[];
  /** The IRIs under which earlier changes may have what is now withdrawn, each with its thing's IRI now. */
  readonly revised: ReadonlyMap<Iri, Iri>;
}

const READING_ORDER = ['new', 'changed', 'gone'];

/** The reader must not move on meanwhile. */
export async function differencesSince(
  database: Database,
  { intake, merged, version }: LogReader,
  providerId: string,
  logNumber: number,
): Promise<Differences> {
  const logged = loggedChanges(database, providerId, logNumber).where('commitNumber', '<=', version);
  const delta = new FactDelta(providerId, await logged.execute(), intake);
  const now = new ProviderFacts(merged.snapshot!, providerId);
  const differences = await new Comparison(delta, now, new Rereading(database, providerId)).differences();
  const revised = new Map<Iri, Iri>();
  for (const { change, thing } of differences) if (change !== 'new') revised.set(thing, thing);
  for (const [former, thing] of delta.formerSubjects) revised.set(former, thing);
  const listsOf = ({ classes }: ThingDifference): Iri[] => {
    const own = classes.map(({ type }) => type);
    return [...new Set([...own, ...own.flatMap((type) => [...now.above(type)])])].slice(0, MAX_LISTS);
  };
  return {
    logNumber: version,
    listed: differences.sort(inReadingOrder).map((difference) => [difference, listsOf(difference)]),
    revised,
  };
}

/** What has most to say comes first: a paper before its authors. */
function inReadingOrder(one: ThingDifference, other: ThingDifference): number {
  const sizeOf = ({ added, removed }: ThingDifference): number => added.values.length + removed.values.length;
  return (
    READING_ORDER.indexOf(one.change) - READING_ORDER.indexOf(other.change) ||
    sizeOf(other) - sizeOf(one) ||
    ((one.label ?? one.thing) < (other.label ?? other.thing) ? -1 : 1)
  );
}
