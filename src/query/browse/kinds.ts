/** The kinds of thing that the sites describe. */

import type { Kinds } from '../../api/browse.js';
import { KIND_ROLES } from '../../api/browse.js';
import { Problem } from '../../problems/problem.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri } from '../../rdf/term.js';
import { localNameOf, valueOf } from '../../rdf/term.js';
import { schema } from '../../rdf/vocabulary.js';
import { didYouMean, nearestTo } from '../near-names.js';
import type { Vocabulary } from './vocabulary.js';
import { isMachinery } from './vocabulary.js';

/** A class that is nearly all one subclass tells less than that subclass, which takes its place. */
const NEARLY_ALL = 0.9;

type Item = Kinds['items'][number];

/** `counts` has the number of each class's members. */
export function kindsAmong(counts: ReadonlyMap<Iri, number>, vocabulary: Vocabulary): Item[] {
  const kinds = new Map<Iri, Item>();
  for (const [type, count] of counts) {
    if (isMachinery(type) || type === schema('Thing')) continue;
    const inUse = [...vocabulary.above(type)].filter((each) => counts.has(each));
    if (!vocabulary.hasWiderNamesake(type, inUse)) kinds.set(type, { ...vocabulary.kindOf(type), count });
  }

  const widerThan = (type: Iri): Iri[] =>
    [...vocabulary.above(type)].filter((each) => kinds.has(each) && vocabulary.isNarrower(type, each));
  const widestFirst = [...kinds].sort(
    ([one], [other]) => vocabulary.above(one).size - vocabulary.above(other).size,
  );
  for (const [type, kind] of widestFirst) {
    const wider = widerThan(type);
    const [nearest] = vocabulary
      .narrowestOf(wider)
      .sort((one, other) => counts.get(other)! - counts.get(one)!);
    kind.broader = nearest && valueOf(nearest);
    if (kind.role !== 'narrower' && kind.role !== 'supporting') continue;
    const mains = wider.map((each) => kinds.get(each)!).filter(({ role }) => role === 'main');
    const displaced = mains.filter((main) => kind.count >= NEARLY_ALL * main.count && isDisplaceable(main));
    for (const main of displaced) main.role = 'general';
    if (kind.role === 'narrower' && displaced.length === mains.length) kind.role = 'main';
  }
  // What stood under a displaced kind now stands alone.
  for (const [type, kind] of widestFirst) {
    if (kind.role === 'narrower' && !widerThan(type).some((each) => kinds.get(each)!.role === 'main')) {
      kind.role = 'main';
    }
  }
  return [...kinds.values()].sort(
    (one, other) =>
      KIND_ROLES.indexOf(one.role) - KIND_ROLES.indexOf(other.role) ||
      other.count - one.count ||
      (one.iri < other.iri ? -1 : 1),
  );
}

/** Any class that has members, also one that `kinds` leaves out. */
export function onlyKind(
  type: Iri,
  kinds: readonly Item[],
  counts: ReadonlyMap<Iri, number>,
  vocabulary: Vocabulary,
): Item {
  const count = counts.get(type);
  if (count) return kinds.find((kind) => kind.iri === valueOf(type)) ?? { ...vocabulary.kindOf(type), count };
  const near = nearestTo(localNameOf(type), [...counts.keys()], localNameOf).map((each) => shortForm(each));
  throw new Problem(
    'not-found',
    `No site describes anything of the class ${shortForm(type)}.${didYouMean(near)}`,
  );
}

/** People look for these by their own names, even where all the people are researchers. */
const EVERYDAY_KINDS = new Set(
  ['Person', 'Organization', 'Place', 'Event', 'Product'].map(schema).map(valueOf),
);

function isDisplaceable(kind: Item): boolean {
  return !EVERYDAY_KINDS.has(kind.iri);
}
