/** A meta-path: the properties and classes along a way through the graph (Sun, Han, Yan, Yu and Wu, 2011). */

import type { MetaPath } from '../../api/paths.js';
import { Problem } from '../../problems/problem.js';
import { requireIri } from '../../rdf/read-iri.js';
import type { Iri, Term } from '../../rdf/term.js';
import { localNameOf, valueOf } from '../../rdf/term.js';

export interface Step {
  readonly property: Iri;
  readonly isInverse: boolean;
  /** The class of what the step leads to; any, if missing. */
  readonly type?: Iri;
}

export type Labels = ReadonlyMap<Term, string>;

/** There and back, a path has twice as many. */
const MAX_STEPS = 4;
const ANY_CLASS = '*';

/** Reads `schema:author * ^schema:author schema:Book`. The last class may be left out. */
export function readSteps(text: string): Step[] {
  const words = text.match(/\S+/g) ?? [];
  if (words.length === 0 || words.length > 2 * MAX_STEPS) {
    throw new Problem('invalid', `A path has 1 to ${MAX_STEPS} steps, each a property and a class.`);
  }
  return words.flatMap((word, place) => {
    if (place % 2 === 1) return [];
    const type = words[place + 1] ?? ANY_CLASS;
    const property = requireIri(word.replace(/^\^/, ''));
    return {
      property,
      isInverse: word.startsWith('^'),
      type: type === ANY_CLASS ? undefined : requireIri(type),
    };
  });
}

export function writeSteps(steps: readonly Step[]): string {
  return steps
    .map(({ property, isInverse, type }) => `${isInverse ? '^' : ''}${property} ${type ?? ANY_CLASS}`)
    .join(' ');
}

export function termsIn(steps: readonly Step[]): Iri[] {
  return steps.flatMap(({ property, type }) => (type ? [property, type] : [property]));
}

export function named(term: Iri, labels: Labels): { iri: string; label: string } {
  return { iri: valueOf(term), label: labels.get(term) ?? (localNameOf(term) || valueOf(term)) };
}

export function showSteps(start: Iri | undefined, steps: readonly Step[], labels: Labels): MetaPath {
  const nameOf = (type: Iri | undefined): string => (type ? named(type, labels).label : 'anything');
  const arrows = steps.map(({ property, isInverse, type }) =>
    isInverse ? `←${nameOf(property)}– ${nameOf(type)}` : `–${nameOf(property)}→ ${nameOf(type)}`,
  );
  return {
    path: writeSteps(steps),
    description: [nameOf(start), ...arrows].join(' '),
    steps: steps.map(({ property, isInverse, type }) => ({
      property: named(property, labels),
      isInverse,
      type: type && named(type, labels),
    })),
  };
}
