/** The hits of a query's `ol:search` patterns. */

import { setImmediate as letOthersIn } from 'node:timers/promises';
import type { SearchHit } from '../../api/search.js';
import { marksOf } from '../../graph/marks.js';
import { Problem } from '../../problems/problem.js';
import { LAYERS } from '../../rdf/layers.js';
import { iri, isIri, valueOf } from '../../rdf/term.js';
import { schema } from '../../rdf/vocabulary.js';
import type { Searched, TextSearch } from '../engine.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import type { Parts } from './ranking.js';
import { allMatches, bestOfEach } from './ranking.js';
import { MAX_WORDS, wordsOf } from './words.js';

/** Searches run outside the query threads, where the limit of time cannot stop them. */
const MAX_SEARCHES = 8;
const SCORE_DIGITS = 6;

export async function searchForQuery(
  parts: Parts,
  searches: readonly TextSearch[],
  options: QueryOptions,
): Promise<Searched[]> {
  if (searches.length > MAX_SEARCHES) {
    throw new Problem('too-large', `A query may have up to ${MAX_SEARCHES} different searches. Split it.`);
  }
  if (searches.some(({ words }) => wordsOf(words).length > MAX_WORDS)) {
    throw new Problem('too-large', `A search may have up to ${MAX_WORDS} words.`);
  }
  const searched: Searched[] = [];
  for (const { words, kind } of searches) {
    options.signal?.throwIfAborted();
    const found = await allMatches(parts, words, { kind, layers: options.layers });
    const hits = bestOfEach(kind ? found : await withThingsOfPages(parts.sparql, found, options));
    searched.push({
      words,
      kind,
      hits: hits.map((hit) => ({ iri: hit.iri, score: Number(hit.score.toPrecision(SCORE_DIGITS)) })),
    });
    await letOthersIn();
  }
  return searched;
}

/** The text of a thing's own page counts for the thing, so that it joins with the thing's facts. */
async function withThingsOfPages(
  sparql: Sparql,
  hits: readonly SearchHit[],
  { layers = LAYERS }: QueryOptions,
): Promise<SearchHit[]> {
  const { snapshot, release } = await sparql.pin();
  const { terms } = snapshot;
  const [isAbout, marks] = [terms.find(schema('mainEntityOfPage')), marksOf(layers)];
  try {
    return hits.flatMap((hit) => {
      if (hit.kind !== 'page') return hit;
      const page = terms.find(iri(hit.iri));
      const same = snapshot.representativeOf(page);
      const isAlias = same !== page && snapshot.count(same, undefined, undefined, marks) > 0;
      const subjects = Array.from(snapshot.match(undefined, isAbout, page, marks), ([subject]) => subject);
      const things = [...subjects, ...(isAlias ? [same] : [])].map((id) => terms.termOf(id)).filter(isIri);
      return [...(isAlias ? [] : [hit]), ...things.map((thing) => ({ ...hit, iri: valueOf(thing) }))];
    });
  } finally {
    release();
  }
}
