/** The ways between two entities, searched from both ends so that each goes half as deep. */

import type { Iri } from '../../rdf/term.js';
import type { Link, Neighbours } from './neighbours.js';
import { MAX_LINKS } from './neighbours.js';

export type Way = readonly Link[];

/** Enough to tell which kinds of way there are. */
const MAX_WAYS = 10_000;
const MAX_HALF_WAYS = 200_000;

export async function waysBetween(
  neighbours: Neighbours,
  { from, to, maxLength }: { from: Iri; to: Iri; maxLength: number },
): Promise<{ ways: Way[]; isComplete: boolean }> {
  const outward = await halvesFrom(neighbours, from, to, Math.ceil(maxLength / 2));
  const inward = await halvesFrom(neighbours, to, from, Math.floor(maxLength / 2));
  const ways: Way[] = [];
  for (let length = 1; length <= maxLength; length++) {
    for (const [middle, heads] of outward.byLength[Math.ceil(length / 2)]!) {
      const tails = inward.byLength[Math.floor(length / 2)]!.get(middle) ?? [];
      for (const way of joined(heads, tails)) {
        if (ways.push(way) === MAX_WAYS) return { ways, isComplete: false };
      }
    }
  }
  return { ways, isComplete: outward.isComplete && inward.isComplete };
}

/** The ways from one end, by their length and where they lead. None goes on past the other end. */
async function halvesFrom(
  neighbours: Neighbours,
  start: Iri,
  end: Iri,
  maxLength: number,
): Promise<{ byLength: Map<Iri, Way[]>[]; isComplete: boolean }> {
  const byLength = [new Map<Iri, Way[]>([[start, [[]]]])];
  let isComplete = true;
  while (byLength.length <= maxLength) {
    const shorter = byLength.at(-1)!;
    const links = await neighbours.linksOf([...shorter.keys()].filter((entity) => entity !== end));
    const longer = new Map<Iri, Way[]>();
    let count = 0;
    for (const link of links.filter(({ from, to }) => to !== start && to !== from)) {
      const ways = longer.get(link.to) ?? [];
      for (const way of shorter.get(link.from)!) ways.push([...way, link]);
      longer.set(link.to, ways);
      count += shorter.get(link.from)!.length;
      if (count >= MAX_HALF_WAYS) break;
    }
    isComplete &&= links.length < MAX_LINKS && count < MAX_HALF_WAYS;
    byLength.push(longer);
  }
  return { byLength, isComplete };
}

/** Those that pass no entity twice. */
function* joined(heads: readonly Way[], tails: readonly Way[]): Generator<Way> {
  for (const tail of tails) {
    const back = tail
      .toReversed()
      .map((link) => ({ ...link, from: link.to, to: link.from, isInverse: !link.isInverse }));
    for (const head of heads) {
      const way = [...head, ...back];
      if (new Set([way[0]!.from, ...way.map((link) => link.to)]).size > way.length) yield way;
    }
  }
}
