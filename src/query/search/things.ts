/** The index holds mentions. This makes one hit of all that are one thing. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { marksOf } from '../../graph/marks.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { tripleOfIds } from '../../knowledge/edition.js';
import { LABEL_PROPERTIES, labelsIn } from '../../rdf/labels.js';
import type { Layer } from '../../rdf/layers.js';
import { LAYERS } from '../../rdf/layers.js';
import { iri, valueOf } from '../../rdf/term.js';
import { fromIndexed } from '../../store/search/full-text.js';
import type { Sparql } from '../sparql.js';
import type { FoundEntity } from './corrected-entities.js';
import { readLabels } from './labels.js';

export interface FoundThing extends Omit<FoundEntity, 'labels'> {
  readonly names: readonly string[];
  /** Its facts, and the links to it. */
  readonly factCount: number;
}

export async function thingsAmong(
  sparql: Sparql,
  mentions: readonly FoundEntity[],
  layers: readonly Layer[],
  matches: (name: string) => boolean,
): Promise<FoundThing[]> {
  if (mentions.length === 0) return [];
  const { snapshot, release } = await sparql.pin();
  const marks = marksOf(layers);
  const hiddenById = new Map<number, Set<string>>();
  function inLayers(labels: string, id: number): string {
    if (snapshot.count(id, undefined, undefined, marks) === 0) return '';
    const hidden = getOrInsert(hiddenById, id, () => namesOutside(snapshot, id, marks));
    return labels
      .split('\n')
      .filter((label) => !hidden.has(fromIndexed(label)))
      .join('\n');
  }
  try {
    const byThing = new Map<string, { id: number; found: FoundEntity[] }>();
    for (const mention of mentions) {
      const id = snapshot.representativeOf(snapshot.terms.find(iri(mention.iri)));
      const labels = layers.length < LAYERS.length ? inLayers(mention.labels, id) : mention.labels;
      if (labels === '' || (labels !== mention.labels && !matches(fromIndexed(labels)))) continue;
      const thing = id === 0 ? mention.iri : valueOf(snapshot.terms.termOf(id));
      getOrInsert(byThing, thing, () => ({ id, found: [] })).found.push({ ...mention, labels });
    }
    return Array.from(byThing, ([thing, { id, found }]) => {
      // The page and name that are shown are those of the mention that represents it.
      const placeOf = (mention: FoundEntity): string => `${Number(mention.iri !== thing)} ${mention.url}`;
      found.sort((one, other) => (placeOf(one) < placeOf(other) ? -1 : 1));
      const own = found[0]!.iri === thing ? [] : readLabels(snapshot, [iri(thing)], marks).values();
      return {
        ...found[0]!,
        iri: thing,
        type: found.find(({ type }) => type)?.type ?? null,
        names: [...new Set([...own, ...found.flatMap(({ labels }) => fromIndexed(labels).split('\n'))])],
        relevance: found.reduce((best, { relevance }) => Math.max(best, relevance), 0),
        factCount: snapshot.count(id) + snapshot.count(undefined, undefined, id),
      };
    });
  } finally {
    release();
  }
}

/** The names that a thing has only in other layers. */
function namesOutside(snapshot: Snapshot, id: number, marks: number): Set<string> {
  const namesIn = (chosen?: number): string[] => {
    const facts = LABEL_PROPERTIES.flatMap((property) => [
      ...snapshot.match(id, snapshot.terms.find(property), undefined, chosen),
    ]);
    return [...labelsIn(facts.map((ids) => tripleOfIds(snapshot, ids))).values()].flat();
  };
  const shown = new Set(namesIn(marks));
  return new Set(namesIn().filter((name) => !shown.has(name)));
}
