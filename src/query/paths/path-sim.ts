/**
 * PathSim (Sun, Han, Yan, Yu and Wu, 2011): twice the number of ways between two entities along a path
 * and back, over the ways from each to itself. Peers come before hubs, which share much with everybody.
 */

import type { Iri } from '../../rdf/term.js';
import { isIri, valueOf } from '../../rdf/term.js';
import { owl } from '../../rdf/vocabulary.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import type { Step } from './steps.js';

/** The other entities that the path connects and that share a class with this one, the most similar first. */
export async function pathSim(
  sparql: Sparql,
  entity: Iri,
  steps: readonly Step[],
  options: QueryOptions,
): Promise<{ entity: Iri; score: number }[]> {
  const { rows } = await sparql.select(
    `SELECT ?peer ?end (COUNT(*) AS ?count) {
       { SELECT DISTINCT ?peer {
           ${patternOf(entity, steps, 'own', '?shared')} ${patternOf('?peer', steps, 'their', '?shared')}
           FILTER(EXISTS { ${entity} a ?type . ?peer a ?type FILTER(?type != ${owl('NamedIndividual')}) }
             || NOT EXISTS { ${entity} a ?type FILTER(?type != ${owl('NamedIndividual')}) })
       } }
       ${patternOf('?peer', steps, 'via', '?end')}
     } GROUP BY ?peer ?end`,
    options,
  );
  const ways = rows.map(({ peer, end, count }) => ({
    peer: peer as Iri,
    end,
    count: Number(valueOf(count!)),
  }));
  const own = new Map(ways.filter(({ peer }) => peer === entity).map(({ end, count }) => [end, count]));
  const totals = new Map<Iri, { toEntity: number; toItself: number }>();
  for (const { peer, end, count } of ways) {
    const { toEntity, toItself } = totals.get(peer) ?? { toEntity: 0, toItself: 0 };
    totals.set(peer, { toEntity: toEntity + count * (own.get(end) ?? 0), toItself: toItself + count ** 2 });
  }
  return [...totals]
    .filter(([peer]) => peer !== entity && isIri(peer))
    .map(([peer, { toEntity, toItself }]) => ({
      entity: peer,
      score: (2 * toEntity) / (toItself + totals.get(entity)!.toItself),
    }))
    .sort((one, other) => other.score - one.score || (one.entity < other.entity ? -1 : 1));
}

function patternOf(start: string, steps: readonly Step[], stem: string, end: string): string {
  const nodes = [start, ...steps.slice(1).map((_step, place) => `?${stem}${place}`), end];
  return steps
    .map(({ property, isInverse, type }, place) => {
      const [from, to] = [nodes[place], nodes[place + 1]];
      return `${isInverse ? `${to} ${property} ${from}` : `${from} ${property} ${to}`} . ${type ? `${to} a ${type} .` : ''}`;
    })
    .join(' ');
}
