import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { BareDataset } from '../support/bare-dataset.js';
import { serveBareDataset } from '../support/bare-dataset.js';

let server: BareDataset;
beforeAll(async () => void (server = await serveBareDataset()));
afterAll(() => server.close());

const quad = fc
  .tuple(
    fc.constantFrom('<u:a>', '<u:b>', '<u:g1>'),
    fc.constantFrom('<u:p>', '<u:q>'),
    fc.constantFrom('<u:a>', '<u:b>', '<u:g2>'),
    fc.constantFrom('<u:g1>', '<u:g2>', '<u:g3>'),
  )
  .map((terms) => `${terms.join(' ')} .`);

async function answerOf(pattern: string) {
  const { rows } = await server.sparql.select(`SELECT * { ${pattern} }`);
  return rows.map((row) => JSON.stringify(Object.entries(row).sort(([a], [b]) => a.localeCompare(b)))).sort();
}

it.each([
  'SELECT ?s { ?s <u:p> ?o }',
  'SELECT DISTINCT ?s { ?s ?p ?o }',
  'SELECT * { ?s <u:p> ?o }',
  'SELECT (COUNT(*) AS ?n) { ?s <u:p> ?o }',
  'SELECT (COUNT(*) AS ?n) { ?s <u:p> ?o } HAVING (COUNT(*) < 2)',
  'SELECT ?s (COUNT(?o) AS ?n) { ?s ?p ?o } GROUP BY ?s',
  'SELECT ?s ?o { ?s <u:p> ?o } ORDER BY ?s ?o LIMIT 1',
  'SELECT (MAX(?n) AS ?most) { SELECT (COUNT(*) AS ?n) { ?s <u:p> ?o } GROUP BY ?s }',
  '?s <u:q> ?x { SELECT ?s { ?s <u:p> ?g } }',
  '?s <u:p> ?o MINUS { ?a <u:q> ?b }',
  '?s <u:p> ?o MINUS { ?s <u:q> ?b }',
  '?s <u:p> ?o MINUS { SELECT ?s { ?s <u:q> ?b } }',
  '?s <u:p> ?o FILTER NOT EXISTS { SELECT ?s { ?s <u:q> ?b } }',
  '?g ?p ?o',
  'VALUES ?s { <u:a> } ?s ?p ?o',
  'VALUES ?s { <u:a> } OPTIONAL { ?s <u:p> ?o }',
  '?s <u:p> ?o OPTIONAL { ?s <u:q> ?g }',
  '?s <u:p> ?o FILTER(!BOUND(?g))',
  'VALUES (?g ?t) { (UNDEF 1) (<u:g1> 2) }',
  '?s <u:p> ?o GRAPH ?h { SELECT (COUNT(*) AS ?n) { ?a <u:q> ?b } }',
])('evaluates GRAPH ?g { %s } in each graph by itself', async (pattern) => {
  const property = fc.asyncProperty(fc.array(quad, { minLength: 1, maxLength: 12 }), async (quads) => {
    server.replace(quads);
    const graphs = [...new Set(quads.map((line) => line.split(' ')[3]))];
    const byDefinition = graphs.map(
      (graph) => `{ { GRAPH ${graph} { ${pattern} } } VALUES ?g { ${graph} } }`,
    );
    expect(await answerOf(`GRAPH ?g { ${pattern} }`)).toEqual(await answerOf(byDefinition.join(' UNION ')));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
