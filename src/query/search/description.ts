/** What the knowledge base says of one entity, and who says it. */

import type { Description, Fact, FactValue } from '../../api/search.js';
import { Problem } from '../../problem.js';
import type { Layer } from '../../rdf/layers.js';
import { LAYERS } from '../../rdf/layers.js';
import { toLine } from '../../rdf/lines.js';
import { readIri, requireIri } from '../../rdf/read-iri.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { datatypeOf, isIri, isLiteral, languageOf, localNameOf, valueOf } from '../../rdf/term.js';
import { rdf, xsd } from '../../rdf/vocabulary.js';
import type { Database } from '../../store/database.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import { labelsOf } from './labels.js';
import { sourcesOf } from './sources.js';

export interface DescribeOptions extends QueryOptions {
  /** Only the facts with this property. */
  readonly property?: string;
  /** The most facts in each direction. */
  readonly limit?: number;
}

interface Layered {
  readonly triple: Triple;
  readonly layer: Layer;
}

const MAX_TYPES = 100;
/** Up to this many, the same facts are chosen by every engine. To sort all of a hub's would take seconds. */
const SORTED_ROWS = 1000;

export async function describeEntity(
  parts: { database: Database; sparql: Sparql },
  name: string,
  { property, limit = 200, ...options }: DescribeOptions,
): Promise<Description> {
  const { sparql } = parts;
  // Pages link to any scheme, so an unknown prefix is a fault only if nothing has such an IRI.
  const entity = readIri(name) ?? requireIri(name);
  const predicate = property ? requireIri(property) : '?predicate';
  const outgoing = await match(sparql, [entity, predicate, '?object'], limit + 1, options);
  const incoming = await match(sparql, ['?subject', predicate, entity], limit + 1, options);
  if (outgoing.length + incoming.length === 0 && !property) {
    throw new Problem(
      'not-found',
      `Nothing is known of ${requireIri(name)}. Search for its name to find its IRI.`,
    );
  }
  const typed = await match(sparql, [entity, rdf('type'), '?object'], MAX_TYPES, options);
  const types = typed.map(({ triple }) => triple[2]).filter(isIri);

  const shown = [...outgoing.slice(0, limit), ...incoming.slice(0, limit)];
  const labels = await labelsOf(
    sparql,
    [entity, ...types, ...shown.flatMap(({ triple }) => triple).filter(isIri)],
    options,
  );
  const given = shown.filter(({ layer }) => layer !== 'inferred').map(({ triple }) => triple);
  const sources = await sourcesOf(parts, given, options);

  const named = (term: Iri): { iri: string; label: string } => ({
    iri: valueOf(term),
    label: labels.get(term) ?? shortNameOf(term),
  });
  const factsOf = (found: readonly Layered[], position: 0 | 2): Fact[] =>
    found
      .slice(0, limit)
      .map(({ triple, layer }) => ({
        property: named(triple[1]),
        value: valueFor(triple[position], labels),
        triple: toLine(triple),
        layer,
        ...(sources.get(toLine(triple)) ?? { sources: [], sourceCount: 0 }),
      }))
      .sort(inReadingOrder);
  return {
    ...named(entity),
    types: types.map(named),
    facts: factsOf(outgoing, 2),
    incoming: factsOf(incoming, 0),
    hasMoreFacts: outgoing.length > limit,
    hasMoreIncoming: incoming.length > limit,
  };
}

/** Layer by layer, so that where the limit cuts, guesses and inferences go first. */
async function match(
  sparql: Sparql,
  pattern: readonly string[],
  limit: number,
  options: QueryOptions,
): Promise<Layered[]> {
  const found: Layered[] = [];
  for (const layer of LAYERS.filter((each) => options.layers?.includes(each) ?? true)) {
    if (found.length === limit) break;
    const query = `SELECT * { ${pattern.join(' ')} } LIMIT ${Math.max(limit, SORTED_ROWS)}`;
    const { rows } = await sparql.select(query, { ...options, layers: [layer] });
    const triples = rows.map(
      (row) => pattern.map((part) => (part.startsWith('?') ? row[part.slice(1)] : part)) as unknown as Triple,
    );
    triples.sort((one, other) => (toLine(one) < toLine(other) ? -1 : 1));
    found.push(...triples.slice(0, limit - found.length).map((triple) => ({ triple, layer })));
  }
  return found;
}

function valueFor(term: Term, labels: ReadonlyMap<Term, string>): FactValue {
  const value = valueOf(term);
  if (!isLiteral(term)) return { type: isIri(term) ? 'uri' : 'bnode', value, label: labels.get(term) };
  const language = languageOf(term);
  const datatype = language || datatypeOf(term) === xsd('string') ? undefined : valueOf(datatypeOf(term));
  return { type: 'literal', value, language, datatype };
}

/** A web address is best shown whole, a vocabulary's term by its last part. */
function shortNameOf(term: Iri): string {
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
