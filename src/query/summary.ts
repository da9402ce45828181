/** What the knowledge base holds: its classes and properties, with their counts and labels. */

import type { Summary } from '../api/sparql.js';
import type { Layer } from '../rdf/layers.js';
import type { Iri } from '../rdf/term.js';
import { isIri, isLiteral, languageOf, localNameOf, valueOf } from '../rdf/term.js';
import { PREFIXES } from '../rdf/vocabulary.js';
import type { Table } from './answers.js';

type Select = (query: string, layers?: readonly Layer[]) => Promise<Table>;
type Counts = Map<Iri, number>;

const CLASSES = 'SELECT ?term (COUNT(*) AS ?count) { ?s a ?term } GROUP BY ?term';
const PROPERTIES = 'SELECT ?term (COUNT(*) AS ?count) { ?s ?term ?o } GROUP BY ?term';

/** The layers share no triple, so each is counted by itself, within a time limit of its own. */
export async function summarize(select: Select, layers: readonly Layer[], limit: number): Promise<Summary> {
  const classes: Counts = new Map();
  const properties: Counts = new Map();
  const triples: Record<string, number> = {};
  for (const layer of layers) {
    addCounts(classes, await select(CLASSES, [layer]));
    triples[layer] = addCounts(properties, await select(PROPERTIES, [layer]));
  }
  return {
    triples: Object.values(triples).reduce((sum, count) => sum + count, 0),
    layers: triples,
    classCount: classes.size,
    propertyCount: properties.size,
    classes: await listCommonest(select, classes, limit),
    properties: await listCommonest(select, properties, limit),
    prefixes: PREFIXES,
  };
}

/** Gives the sum of what was added. */
function addCounts(counts: Counts, { rows }: Table): number {
  let sum = 0;
  for (const { term, count } of rows) {
    if (!term || !count || !isIri(term)) continue;
    counts.set(term, (counts.get(term) ?? 0) + Number(valueOf(count)));
    sum += Number(valueOf(count));
  }
  return sum;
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
