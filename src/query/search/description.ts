/** What the knowledge base says of one entity, and who says it. */

import type { Description, Fact, FactValue } from '../../api/search.js';
import { layerOfMark, Mark, marksOf } from '../../graph/marks.js';
import type { IdTriple, Snapshot } from '../../graph/snapshot.js';
import { tripleOfIds } from '../../knowledge/edition.js';
import { Problem } from '../../problems/problem.js';
import { LAYERS } from '../../rdf/layers.js';
import { toLine } from '../../rdf/lines.js';
import { readIri, requireIri } from '../../rdf/read-iri.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri, Term } from '../../rdf/term.js';
import { datatypeOf, isIri, isLiteral, languageOf, localNameOf, valueOf } from '../../rdf/term.js';
import { rdf, xsd } from '../../rdf/vocabulary.js';
import type { Database } from '../../store/database.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import { readLabels } from './labels.js';
import { sourcesOf } from './sources.js';

export interface DescribeOptions extends QueryOptions {
  /** Only the facts with this property. */
  readonly property?: string;
  /** The most facts in each direction. */
  readonly limit?: number;
}

const MAX_TYPES = 100;
/** Up to this many, the choice of facts does not depend on the order in which they came. A hub's are too many to sort. */
const SORTED_ROWS = 1000;

export async function describeEntity(
  { database, sparql }: { database: Database; sparql: Sparql },
  name: string,
  options: DescribeOptions,
): Promise<Description> {
  const { snapshot, release } = await sparql.pin();
  try {
    return await describe(database, snapshot, name, options);
  } finally {
    release();
  }
}

async function describe(
  database: Database,
  snapshot: Snapshot,
  name: string,
  { property, limit = 200, layers = LAYERS }: DescribeOptions,
): Promise<Description> {
  const { terms } = snapshot;
  const marks = marksOf(layers);
  const { id, entity } = findEntity(snapshot, name);
  const predicate = property ? terms.find(requireIri(property)) : undefined;
  const outgoing = firstMatches(snapshot, [id, predicate, undefined], limit + 1, marks);
  const incoming = firstMatches(snapshot, [undefined, predicate, id], limit + 1, marks);
  if (outgoing.length + incoming.length === 0 && !property) throw unknownEntity(name);
  const typed = firstMatches(snapshot, [id, terms.find(rdf('type')), undefined], MAX_TYPES, marks);
  const types = typed.map((ids) => terms.termOf(ids[2])).filter(isIri);

  const labels = readLabels(snapshot, [entity, ...types], marks);
  const listed = async (found: readonly IdTriple[], position: 0 | 2): Promise<Fact[]> =>
    [...(await factsOf(database, snapshot, found.slice(0, limit), position, marks)).values()].sort(
      inReadingOrder,
    );
  return {
    ...named(entity, labels),
    types: types.map((type) => named(type, labels)),
    facts: await listed(outgoing, 2),
    incoming: await listed(incoming, 0),
    hasMoreFacts: outgoing.length > limit,
    hasMoreIncoming: incoming.length > limit,
  };
}

/** Under the IRI that represents it. Its id is 0 if the graph lacks it. */
export function findEntity(snapshot: Snapshot, name: string): { id: number; entity: Iri } {
  // Pages link to any scheme, so an unknown prefix is a fault only if nothing has such an IRI.
  const asked = readIri(name) ?? requireIri(name);
  const id = snapshot.representativeOf(snapshot.terms.find(asked));
  return { id, entity: id === 0 ? asked : (snapshot.terms.termOf(id) as Iri) };
}

export function unknownEntity(name: string): Problem {
  return new Problem(
    'not-found',
    `Nothing is known of ${requireIri(name)}. Search for its name to find its IRI.`,
  );
}

/** With labels and sources. `position` is that of the term that counts as the value. */
export async function factsOf(
  database: Database,
  snapshot: Snapshot,
  found: readonly IdTriple[],
  position: 0 | 2,
  marks: number,
): Promise<Map<IdTriple, Fact>> {
  const triples = found.map((ids) => tripleOfIds(snapshot, ids));
  const labels = readLabels(snapshot, triples.flat().filter(isIri), marks);
  const sources = await sourcesOf(database, snapshot, found, marks);
  return new Map(
    found.map((ids, place) => {
      const triple = triples[place]!;
      const fact: Fact = {
        property: named(triple[1], labels),
        value: valueFor(triple[position], labels),
        triple: toLine(triple),
        layer: layerOfMark(ids[3])!,
        isGuess: isGuessed(ids[3]),
        ...sources.get(ids)!,
      };
      return [ids, fact];
    }),
  );
}

/** Whether a triple is mined, or follows only with the help of one that is. */
export function isGuessed(mark: number): boolean {
  return mark === Mark.mined || mark === Mark.inferredFromMined;
}

/** Layer by layer, so that where the limit cuts, inferences and guesses go first. */
function firstMatches(
  snapshot: Snapshot,
  [subject, predicate, object]: readonly (number | undefined)[],
  limit: number,
  marks: number,
): IdTriple[] {
  const found: IdTriple[] = [];
  for (const ofLayer of [Mark.stated, Mark.mined, Mark.inferred | Mark.inferredFromMined]) {
    if (found.length === limit) break;
    const matches: { ids: IdTriple; line: string }[] = [];
    for (const ids of snapshot.match(subject, predicate, object, marks & ofLayer)) {
      if (matches.push({ ids, line: toLine(tripleOfIds(snapshot, ids)) }) >= Math.max(limit, SORTED_ROWS)) {
        break;
      }
    }
    matches.sort((one, other) => (one.line < other.line ? -1 : 1));
    found.push(...matches.slice(0, limit - found.length).map(({ ids }) => ids));
  }
  return found;
}

function named(term: Iri, labels: ReadonlyMap<Term, string>): { iri: string; label: string } {
  return { iri: valueOf(term), label: labels.get(term) ?? shortNameOf(term) };
}

export function valueFor(term: Term, labels: ReadonlyMap<Term, string>): FactValue {
  const value = valueOf(term);
  if (!isLiteral(term)) return { type: isIri(term) ? 'uri' : 'bnode', value, label: labels.get(term) };
  const language = languageOf(term);
  const datatype = language || datatypeOf(term) === xsd('string') ? undefined : valueOf(datatypeOf(term));
  return { type: 'literal', value, language, datatype };
}

/** A web address is best shown whole, a vocabulary's term by its last part. */
export function shortNameOf(term: Iri): string {
  const isTerm = shortForm(term) !== term || term.startsWith('<urn:');
  return (isTerm && localNameOf(term)) || valueOf(term);
}

function inReadingOrder(one: Fact, other: Fact): number {
  return (
    one.property.label.localeCompare(other.property.label, 'en') ||
    LAYERS.indexOf(one.layer) - LAYERS.indexOf(other.layer) ||
    (one.triple < other.triple ? -1 : 1)
  );
}
