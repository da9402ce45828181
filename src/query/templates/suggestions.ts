/**
 * Finds values for a parameter in the data. They come from the first triple pattern that holds the
 * parameter, or holds the variable that a filter compares it with, narrowed by its subject's classes.
 */

import type { Suggestion } from '../../api/templates.js';
import { LABEL_PROPERTIES } from '../../rdf/labels.js';
import type { Term } from '../../rdf/term.js';
import { isIri, literal, valueOf } from '../../rdf/term.js';
import { rdf, xsd } from '../../rdf/vocabulary.js';
import type { Node } from '../nodes.js';
import { nameOf, nodesIn, variablesIn } from '../nodes.js';
import { labelsOf } from '../search/labels.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import type { QueryTree } from '../syntax.js';
import { isSearch, parseQuery } from '../syntax.js';
import type { Slot } from './slots.js';

export interface SuggestionOptions extends QueryOptions {
  /** Only values or labels that contain this, in any letter case. */
  readonly containing?: string;
  readonly limit?: number;
}

const COMPARISONS = new Set([
  '=',
  '!=',
  '<',
  '<=',
  '>',
  '>=',
  'in',
  'notin',
  'sameterm',
  'contains',
  'strstarts',
  'strends',
  'regex',
]);

/** The patterns that a parameter's values come from, and their variable. */
interface Source {
  readonly variable: string;
  readonly triples: readonly Node[];
  readonly context: QueryTree['context'];
}

export async function suggestValues(
  sparql: Sparql,
  tree: QueryTree,
  slot: Slot,
  { containing = '', limit = 20, ...options }: SuggestionOptions,
): Promise<Suggestion[]> {
  const source = sourceOf(tree, slot.variable);
  if (!source) return [];
  const value = `?${source.variable}`;
  const contains = (text: string): string =>
    `CONTAINS(LCASE(STR(${text})), ${literal(containing.toLowerCase())})`;
  const isOfKind = `FILTER(${slot.type === 'iri' ? 'isIRI' : 'isLiteral'}(${value}))`;
  const hasLabel = `${value} ${LABEL_PROPERTIES.join('|')} ?___label FILTER(${contains('?___label')})`;
  const ways = containing ? [`FILTER(${contains(value)})`, ...(slot.type === 'iri' ? [hasLabel] : [])] : [''];
  const found = new Set<Term>();
  for (const way of ways) {
    const query = `SELECT DISTINCT ${value} { ${way} ${isOfKind} } ORDER BY STR(${value}) LIMIT ${limit}`;
    for (const term of await askWith(source, sparql, query, options)) found.add(term);
  }

  const terms = [...found].sort().slice(0, limit);
  const labels = await labelsOf(sparql, terms.filter(isIri), options);
  const suggestions = new Map(terms.map((term) => [spelledFor(slot, term), labels.get(term)]));
  return Array.from(suggestions, ([text, label]) => ({ value: text, label })).sort((one, other) =>
    (one.label ?? one.value).localeCompare(other.label ?? other.value, 'en', { numeric: true }),
  );
}

/** A parameter that takes a day is often compared with times, and would refuse one. */
function spelledFor({ datatype }: Slot, term: Term): string {
  return datatype === valueOf(xsd('date')) ? valueOf(term).replace(/T.*/, '') : valueOf(term);
}

/** Those of the terms that the data has in a parameter's place. */
export async function valuesInPlace(
  sparql: Sparql,
  tree: QueryTree,
  slot: Slot,
  terms: readonly Term[],
  options?: QueryOptions,
): Promise<Term[]> {
  const source = sourceOf(tree, slot.variable);
  if (!source) return [];
  const value = `?${source.variable}`;
  return askWith(
    source,
    sparql,
    `SELECT DISTINCT ${value} { VALUES ${value} { ${terms.join(' ')} } }`,
    options,
  );
}

/** Whether a parameter stands for a class or a property. Nothing if it stands for a thing. */
export function termRoleOf(tree: QueryTree, slot: Slot): 'class' | 'property' | undefined {
  const source = sourceOf(tree, slot.variable);
  if (!source) return undefined;
  const { predicate, object } = source.triples[0] as Record<string, Node>;
  if (nameOf(predicate) === source.variable) return 'property';
  return predicate!.value === valueOf(rdf('type')) && nameOf(object) === source.variable
    ? 'class'
    : undefined;
}

/** Runs a query with the source's patterns before its own. */
async function askWith(
  source: Source,
  sparql: Sparql,
  query: string,
  options?: QueryOptions,
): Promise<Term[]> {
  const frame = parseQuery(query);
  const triples = { type: 'pattern', subType: 'bgp', triples: source.triples, loc: frame.loc };
  const where = { ...frame.where, patterns: [triples, ...frame.where!.patterns] };
  const { rows } = await sparql.select({ ...frame, context: source.context, where } as QueryTree, options);
  return rows.map((row) => row[source.variable]!);
}

function sourceOf(tree: QueryTree, parameter: string): Source | undefined {
  const nodes = [...nodesIn(tree.where)];
  const triples = nodes.filter((node) => node.type === 'triple' && !isSearch(node, tree));
  const compared = nodes
    .filter((node) => COMPARISONS.has(node.operator as string))
    .map(variablesIn)
    .filter((variables) => variables.includes(parameter));

  for (const variable of [parameter, ...compared.flat()]) {
    const triple = triples.find(({ subject, predicate, object }) =>
      [subject, predicate, object].map(nameOf).includes(variable),
    );
    if (!triple) continue;
    const subject = nameOf(triple.subject);
    const classes = triples.filter(
      (other) => subject && nameOf(other.subject) === subject && namesClass(other),
    );
    const { subject: from, object: to } = triple as Record<string, Node>;
    const flat = { ...triple, subject: from!.identifier ?? from, object: to!.identifier ?? to };
    return { variable, triples: [flat, ...classes.slice(0, 1)], context: tree.context };
  }
  return undefined;
}

function namesClass(triple: Node): boolean {
  const { predicate, object } = triple as Record<string, Node>;
  return predicate!.value === valueOf(rdf('type')) && object!.subType === 'namedNode';
}
