/** What the knowledge base holds: its classes and properties, with their counts and labels. */

import type { Summary } from '../api/sparql.js';
import type { Layer } from '../rdf/layers.js';
import { LAYERS } from '../rdf/layers.js';
import type { Iri } from '../rdf/term.js';
import { isIri, isLiteral, languageOf, localNameOf, valueOf } from '../rdf/term.js';
import { PREFIXES } from '../rdf/vocabulary.js';
import type { Table } from './answers.js';

type Select = (query: string, layers?: readonly Layer[]) => Promise<Table>;
type Counts = Map<Iri, number>;

export const CLASSES = 'SELECT ?term (COUNT(*) AS ?count) { ?s a ?term } GROUP BY ?term';
export const PROPERTIES = 'SELECT ?term (COUNT(*) AS ?count) { ?s ?term ?o } GROUP BY ?term';
const TRIPLES = 'SELECT (COUNT(*) AS ?count) { ?s ?p ?o }';

export async function summarize(select: Select, layers: readonly Layer[], limit: number): Promise<Summary> {
  const classes = countsIn(await select(CLASSES, layers));
  const properties = countsIn(await select(PROPERTIES, layers));
  const total = [...properties.values()].reduce((sum, count) => sum + count, 0);
  const byLayer: Record<string, number> = {};
  let rest = total;
  // Which inferences count depends on the other layers, so they come last and are what is left.
  for (const layer of LAYERS.filter((each) => layers.includes(each))) {
    byLayer[layer] =
      layer === 'inferred' ? rest : Number(valueOf((await select(TRIPLES, [layer])).rows[0]!.count!));
    rest -= byLayer[layer];
  }
  return {
    triples: total,
    layers: byLayer,
    classCount: classes.size,
    propertyCount: properties.size,
    classes: await listCommonest(select, classes, limit),
    properties: await listCommonest(select, properties, limit),
    prefixes: PREFIXES,
  };
}

export function countsIn({ rows }: Table): Counts {
  const counts: Counts = new Map();
  for (const { term, count } of rows) {
    if (term && count && isIri(term)) counts.set(term, Number(valueOf(count)));
  }
  return counts;
}

async function listCommonest(select: Select, counts: Counts, limit: number): Promise<Summary['classes']> {
  const commonest = [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).slice(0, limit);
  const terms = commonest.map(([term]) => term).join(' ');
  const { rows } = await select(
    `SELECT ?term ?label { VALUES ?term { ${terms} } ?term rdfs:label ?label } ORDER BY ?label`,
  );
  const labels = new Map<string, string>();
  for (const { term, label } of rows) {
    if (!term || !label || !isLiteral(label)) continue;
    if (!labels.has(term) || languageOf(label)?.startsWith('en')) labels.set(term, valueOf(label));
  }
  return commonest.map(([term, count]) => ({
    iri: valueOf(term),
    label: labels.get(term) ?? localNameOf(term),
    count,
  }));
}
