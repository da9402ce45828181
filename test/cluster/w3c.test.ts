/**
 * The W3C evaluation tests that need only a default graph and that the embedded engine passes, on Virtuoso.
 * w3c-failures.txt lists those in which Virtuoso still departs from the standard.
 */
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { canonicalTerm } from '../../dist/knowledge/canonical-literal.js';
import { givesGraph } from '../../dist/query/engine.js';
import perform from '../../dist/query/external/query-thread.js';
import { RemoteStore } from '../../dist/query/external/remote-store.js';
import { prepare } from '../../dist/query/prepare.js';
import { loadSettings } from '../../dist/settings/settings.js';
import { KNOWN_FAILURES } from '../conformance/sparql/known-failures.js';
import type { Entry } from '../conformance/sparql/manifest.js';
import { entriesOf, fileOf, quadsOf } from '../conformance/sparql/manifest.js';
import { expectSameAnswer, readAnswer, readGraph } from '../conformance/sparql/results.js';
import { STATED } from '../support/bare-dataset.js';
import { TEST_SETTINGS } from '../support/server.js';
import { startWritableVirtuoso } from '../support/virtuoso.js';

const JSON_RESULTS = 'application/sparql-results+json';
const RESULT_TYPES = { '.srx': 'application/sparql-results+xml', '.srj': JSON_RESULTS };

const textOf = (address: string) => readFileSync(fileOf(address), 'utf8');

function isChosen({ name, entry }: { name: string; entry: Entry }) {
  if (!entry.one('type').value.endsWith('QueryEvaluationTest') || name in KNOWN_FAILURES) return false;
  const action = entry.one('action');
  return action.all('graphData').length === 0 && !/(?:FROM|GRAPH)\s/i.test(textOf(action.one('query').value));
}

test('Virtuoso passes all but the listed tests', async () => {
  const virtuoso = await startWritableVirtuoso();
  onTestFinished(() => virtuoso.close());
  const settings = await loadSettings({ ...TEST_SETTINGS, sparqlEndpoint: virtuoso.endpoint });
  const store = new RemoteStore(virtuoso.endpoint, pino());
  const { signal } = new AbortController();
  await store.setMark({ number: 0, id: '', isWhole: true }, signal);

  async function evaluate(entry: Entry) {
    const [query, result] = [entry.one('action').one('query').value, entry.one('result').value];
    const data = entry
      .one('action')
      .all('data')
      .flatMap(({ value }) => quadsOf(value));
    const lines = data.map(({ subject, predicate, object }) =>
      [subject.toString(), predicate.toString(), canonicalTerm(object.toString()), STATED, '.'].join(' '),
    );
    await fetch(virtuoso.endpoint, {
      method: 'POST',
      body: new URLSearchParams({ update: `CLEAR SILENT GRAPH ${STATED}` }),
    });
    await store.change('INSERT', lines, signal);

    const prepared = prepare(`BASE <${query}> ${textOf(query)}`, { maxRows: settings.maxQueryRows });
    const mediaType = givesGraph(prepared.form) ? 'application/n-triples' : JSON_RESULTS;
    const outcome = await perform({
      job: { ...prepared, mediaType, layers: ['stated'] },
      settings,
      isVirtuoso: true,
    });
    if ('error' in outcome) throw new Error('refused');
    const resultType = RESULT_TYPES[extname(result)];
    const expected = resultType ? readAnswer(textOf(result), resultType) : readGraph(quadsOf(result));
    expectSameAnswer(readAnswer(outcome.answer, mediaType), expected, {
      isOrdered: /ORDER\s+BY[^}]*$/i.test(textOf(query)),
      isLax: entry.all('resultCardinality').length > 0,
    });
  }

  const entries = ['sparql10/manifest.ttl', 'sparql11/manifest-sparql11-query.ttl']
    .flatMap((manifest) => entriesOf(manifest))
    .filter(isChosen);
  const failures: string[] = [];
  for (const { name, entry } of entries) {
    await evaluate(entry).catch(({ message }) =>
      failures.push(`${message === 'refused' ? message : 'differs'} ${name}`),
    );
  }
  const summary = `${entries.length - failures.length} of ${entries.length} pass`;
  await expect([summary, ...failures, ''].join('\n')).toMatchFileSnapshot('w3c-failures.txt');
});
