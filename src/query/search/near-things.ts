/** The things that somebody may have meant by a name that none has. */

import type { Layer } from '../../rdf/layers.js';
import { nearestTo } from '../near-names.js';
import type { Parts } from './ranking.js';
import { rankedSearch } from './ranking.js';
import { wordsOf } from './words.js';

const MAX_COMPARED = 100;
/** The index knows no slips, but finds a word by its beginning. */
const BEGINNING_LENGTH = 3;

export async function thingsNear(
  parts: Parts,
  name: string,
  layers?: readonly Layer[],
): Promise<{ iri: string; label: string }[]> {
  const words = wordsOf(name);
  const beginning = words.at(-1)?.slice(0, BEGINNING_LENGTH) ?? '';
  for (const text of [words.join(' '), [...words.slice(0, -1), beginning].join(' '), beginning]) {
    const { hits } = await rankedSearch(parts, text, { kind: 'entity', layers, limit: MAX_COMPARED });
    const near = nearestTo(name, hits, ({ label }) => label);
    if (near.length > 0) return near.map(({ iri, label }) => ({ iri, label }));
  }
  return [];
}
