/** The cells of things that a query has chosen. They are read from the indexes, which know each fact's layer. */

import type { Cell, ThingRow } from '../../api/browse.js';
import { Mark } from '../../graph/marks.js';
import type { IdTriple } from '../../graph/snapshot.js';
import type { Iri, Term } from '../../rdf/term.js';
import { isIri, valueOf } from '../../rdf/term.js';
import { ol, rdf, schema } from '../../rdf/vocabulary.js';
import { isGuessed, shortNameOf, valueFor } from '../search/description.js';
import { readLabels } from '../search/labels.js';
import type { View } from './view.js';
import type { Vocabulary } from './vocabulary.js';

/** Up to so many values are put in order before the first few are taken. */
const MAX_SORTED_VALUES = 200;
const ONE_TO_A_WORK = [schema('datePublished'), schema('isPartOf')];

export function rowsOf(
  things: readonly Term[],
  view: View,
  vocabulary: Vocabulary,
  most: number,
): ThingRow[] {
  const { snapshot, marks } = vocabulary;
  const properties = view.columns.map(({ property }) => vocabulary.idOf(property));
  const found = things.map((thing) => {
    const id = vocabulary.idOf(thing);
    const cells = properties.map((property) => ({
      count: snapshot.count(id, property, undefined, marksShown(id, property, vocabulary)),
      facts: valuesOf(id, property, vocabulary, most),
    }));
    return { thing, id, cells };
  });
  const termOf = (fact: IdTriple): Term => snapshot.terms.termOf(fact[2]);
  const linked = found.flatMap(({ cells }) => cells.flatMap(({ facts }) => facts.map(termOf)));
  const labels = readLabels(snapshot, [...things, ...linked].filter(isIri), marks);
  const [type, kind] = [vocabulary.idOf(rdf('type')), view.kind && vocabulary.idOf(view.kind)];

  return found.map(({ thing, id, cells }) => ({
    iri: valueOf(thing),
    label: labels.get(thing) ?? (isIri(thing) ? shortNameOf(thing) : ''),
    isGuess: kind ? isGuessed(snapshot.markOf(id, type, kind)) : false,
    cells: cells.map(({ count, facts }): Cell => ({
      count,
      values: facts.map((fact) => ({ ...valueFor(termOf(fact), labels), isGuess: isGuessed(fact[3]) })),
    })),
  }));
}

/** At most `most` of a subject's facts with one property: authors in their order, and else sure ones first. */
export function valuesOf(
  subject: number,
  property: number,
  vocabulary: Vocabulary,
  most: number,
): IdTriple[] {
  const { snapshot } = vocabulary;
  const facts: IdTriple[] = [];
  for (const fact of snapshot.match(
    subject,
    property,
    undefined,
    marksShown(subject, property, vocabulary),
  )) {
    if (facts.push(fact) >= Math.max(most, MAX_SORTED_VALUES)) break;
  }
  if (facts.length < 2) return facts;
  const listed = property === vocabulary.idOf(schema('author')) ? authorsOf(subject, vocabulary) : new Map();
  const keyed = facts.map((fact) => ({
    fact,
    place: listed.get(fact[2]) ?? listed.size + Number(isGuessed(fact[3])),
    text: snapshot.terms.termOf(fact[2]),
  }));
  keyed.sort((one, other) => one.place - other.place || (one.text < other.text ? -1 : 1));
  return keyed.slice(0, most).map(({ fact }) => fact);
}

/** A work has one date and one venue. Where they are stated, those guessed from its citation only repeat them. */
export function marksShown(subject: number, property: number, vocabulary: Vocabulary): number {
  const { snapshot, marks } = vocabulary;
  const sure = marks & (Mark.stated | Mark.inferred);
  const has = (wanted: number, among: number): boolean =>
    wanted !== 0 && snapshot.count(subject, wanted, undefined, among) > 0;
  const isSettled =
    has(property, sure) &&
    has(vocabulary.idOf(ol('authorList')), marks) &&
    ONE_TO_A_WORK.some((each) => vocabulary.overlap(snapshot.terms.termOf(property) as Iri, each));
  return isSettled ? sure : marks;
}

/** The place of each in the work's list of authors. A stated list comes before a citation's, which may be cut short. */
function authorsOf(work: number, vocabulary: Vocabulary): Map<number, number> {
  const follow = (subject: number, property: Iri): number => {
    const facts = [
      ...vocabulary.snapshot.match(subject, vocabulary.idOf(property), undefined, vocabulary.marks),
    ];
    return (facts.find((fact) => !isGuessed(fact[3])) ?? facts[0])?.[2] ?? 0;
  };
  const places = new Map<number, number>();
  let node = follow(work, ol('authorList'));
  for (let step = 0; node !== 0 && step < MAX_SORTED_VALUES; step++) {
    const author = follow(node, rdf('first'));
    if (!places.has(author)) places.set(author, places.size);
    node = follow(node, rdf('rest'));
  }
  return places;
}
