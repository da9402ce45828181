/** The W3C query evaluation tests that the embedded engine passes, on Virtuoso. */

import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { canonicalTerm } from '../../dist/knowledge/canonical-literal.js';
import { givesGraph } from '../../dist/query/engine.js';
import { prepare } from '../../dist/query/prepare.js';
import { KNOWN_FAILURES } from '../conformance/sparql/known-failures.js';
import { entriesOf, fileOf, quadsOf } from '../conformance/sparql/manifest.js';
import { expectSameAnswer, readAnswer, readGraph } from '../conformance/sparql/results.js';
import { STATED } from '../support/bare-dataset.js';
import { startBareVirtuoso } from './bare-virtuoso.js';

const JSON_RESULTS = 'application/sparql-results+json';
const RESULT_TYPES = { '.srx': 'application/sparql-results+xml', '.srj': JSON_RESULTS };

const ENTRIES = ['sparql10/manifest.ttl', 'sparql11/manifest-sparql11-query.ttl']
  .flatMap((manifest) => entriesOf(manifest))
  .filter(
    ({ name, entry }) => entry.one('type').value.endsWith('QueryEvaluationTest') && !(name in KNOWN_FAILURES),
  );

let virtuoso: Awaited<ReturnType<typeof startBareVirtuoso>>;
beforeAll(async () => void (virtuoso = await startBareVirtuoso()));
afterAll(() => virtuoso.close());

const textOf = (address: string) => readFileSync(fileOf(address), 'utf8');
const linesOf = (address: string, graph: string) =>
  quadsOf(address).map(({ subject, predicate, object }) =>
    [subject.toString(), predicate.toString(), canonicalTerm(object.toString()), graph, '.'].join(' '),
  );

test('the suites are there', () => {
  expect(ENTRIES.length).toBeGreaterThan(450);
});

test.each(ENTRIES)('$name', async ({ entry }) => {
  const action = entry.one('action');
  const [address, result] = [action.one('query').value, entry.one('result').value];
  const query = prepare(`BASE <${address}> ${textOf(address)}`, { maxRows: virtuoso.settings.maxQueryRows });
  const namedGraphs = new Set([
    ...action.all('graphData').map(({ value }) => value),
    ...Object.values<readonly string[]>({ ...query.dataset }).flat(),
  ]);
  await virtuoso.replace([
    ...action.all('data').flatMap(({ value }) => linesOf(value, STATED)),
    ...[...namedGraphs].flatMap((graph) => linesOf(graph, `<${graph}>`)),
  ]);

  const mediaType = givesGraph(query.form) ? 'application/n-triples' : JSON_RESULTS;
  const answer = await virtuoso.answer({ ...query, mediaType, layers: ['stated'] });
  const resultType = RESULT_TYPES[extname(result)];
  const expected = resultType ? readAnswer(textOf(result), resultType) : readGraph(quadsOf(result));
  expectSameAnswer(readAnswer(answer, mediaType), expected, {
    isOrdered: /ORDER\s+BY[^}]*$/i.test(textOf(address)),
    isLax: entry.all('resultCardinality').length > 0,
  });
});
