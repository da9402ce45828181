import { rmSync, writeFileSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { viewsOf } from '../../src/extract/pipeline/jobs.js';
import { ExtractionPool } from '../../src/extract/workers/pool.js';
import { unpackLines } from '../../src/rdf/packed-graph.js';

const folder = await mkdtemp(join(tmpdir(), 'ontoloom-'));
afterAll(() => rmSync(folder, { recursive: true }));

const PERSON = '<p itemscope itemtype="https://schema.org/Person">';
let modules = 0;

/** A pool with extractors of the operator's own, each given as the source of its default export. */
function poolWith(
  sources: string[],
  settings = {},
  loadDocument = (_url: string) => Promise.reject<object>(new Error('Offline.')),
) {
  const extractorModules = sources.map((source) => {
    const path = join(folder, `${modules++}.mjs`);
    writeFileSync(path, `export default ${source}`);
    return path;
  });
  const limits = {
    maxPageNesting: 2000,
    maxPageTriples: 100,
    extractionTimeoutMs: 60_000,
    extractionMemoryMb: 128,
  };
  const pool = new ExtractionPool({
    settings: { extractorModules, extractionWorkers: 1, ...limits, ...settings },
    loadDocument,
  });
  onTestFinished(() => pool.close());
  return pool;
}

const jobOf = (body: string, more = {}) => ({
  page: { url: 'https://a.org/', body },
  models: {},
  previous: {},
  ...more,
});
const graphsOf = ({ outputs }) =>
  Object.fromEntries(
    outputs.map(({ extractor, graph }) => [extractor, graph === 'keep' ? graph : unpackLines(graph.triples)]),
  );

describe('a faulty extractor costs its own output on one page', () => {
  test.each([
    ['throws', 'throw new Error("Oh.")', 'extractor-failed', {}],
    ['returns nothing', 'return', 'extractor-failed', {}],
    [
      'gives too many triples',
      'return { triples: Array(101).fill(["<a:s>", "<a:p>", "<a:o>"]) }',
      'over-limit',
      {},
    ],
    [
      'gives a view that is no JSON',
      'const view = {}; view.view = view; return { triples: [], view }',
      'extractor-failed',
      {},
    ],
    ['hangs', 'for (;;);', 'extraction-timeout', { extractionTimeoutMs: 2500 }],
    ['eats memory', 'for (const all = []; ; ) all.push(Array(1e4).fill(0.5))', 'extraction-memory', {}],
    [
      'eats memory in large bites',
      'for (const all = []; ; ) all.push(Array(1e7).fill(0))',
      'extraction-memory',
      {},
    ],
    [
      'eats memory outside the heap',
      'for (const all = []; ; ) if (all.length < 70) all.push(Buffer.alloc(1e7, 1))',
      'extraction-memory',
      {},
    ],
    ['ends its worker', 'process.exit(1)', 'extractor-failed', {}],
  ])('when it %s', async (_name, fault, code, settings) => {
    const source = `{ name: 'own', version: 1, page(page) { if (page.source.includes('bad')) { ${fault} } return { triples: [] } } }`;
    const pool = poolWith([source], settings);
    const profile = await pool.profile({ ontologies: [], extractors: ['own', 'embedded'] });
    const [bad, good] = await Promise.all([
      pool.page(jobOf(`${PERSON}bad`), profile),
      pool.page(jobOf(PERSON), profile),
    ]);
    expect(graphsOf(bad)).toMatchObject({ own: 'keep', embedded: [expect.stringContaining('Person')] });
    expect(bad.diagnostics).toMatchObject([{ severity: 'error', code, extractor: 'own' }]);
    expect(good).toMatchObject({ provisional: false, diagnostics: [] });
  });
});

test('waiting for a document does not count against the time limit', async () => {
  const source = `{ name: 'own', version: 1, page: async (_, context) => ({ triples: [], view: await context.loadDocument('https://b.org/') }) }`;
  const pool = poolWith([source], { extractionTimeoutMs: 2000 }, () => sleep(2500, { text: 'late' }));
  const outcome = await pool.page(jobOf(''), await pool.profile({ ontologies: [], extractors: ['own'] }));
  expect(viewsOf(outcome)).toEqual({ own: { text: 'late' } });
});

test('a document is fetched once for all pages, a failure is tried again, and a page may ask for only so many', async () => {
  const source = `{ name: 'own', version: 1, async page(page, context) {
    const replies = await Promise.allSettled(page.source.split(' ').map((url) => context.loadDocument(url)));
    return { triples: [], view: replies.filter(({ status }) => status === 'fulfilled').length } } }`;
  const requests: string[] = [];
  const pool = poolWith([source], {}, async (url) => {
    requests.push(url);
    if (url === 'down') throw new Error('Down.');
    return { url, text: '' };
  });
  const profile = await pool.profile({ ontologies: [], extractors: ['own'] });
  const loadedFor = async (urls: string) => viewsOf(await pool.page(jobOf(urls), profile)).own;
  expect([await loadedFor('up down up down'), await loadedFor('up down')]).toEqual([2, 1]);
  expect(requests).toEqual(['up', 'down', 'down']);
  expect(await loadedFor([...Array(30).keys()].join(' '))).toBe(20);
});

test('needs run first and stay out of the graph unless chosen; the three passes hand on their results', async () => {
  const pool = poolWith([
    `{ name: 'total', version: 1, needs: ['count'],
       learn: (sample) => ({ model: sample.length }),
       page: (_, context) => ({ triples: [], summary: context.findingsOf({ name: 'count' }) * context.model }),
       site: (summaries) => ({ triples: [...summaries].map(({ url, summary }) => ['<' + url + '>', '<a:p>', '"' + summary + '"']) }) }`,
    `{ name: 'count', version: 1, page: (page) => ({ triples: [['<a:s>', '<a:p>', '<a:o>']], findings: page.source.length }) }`,
  ]);
  const profile = await pool.profile({ ontologies: [], extractors: ['total'] });
  const origin = 'https://a.org';
  const { models } = await pool.learn(
    { origin, sample: [jobOf('a'), jobOf('b')], previousModels: {} },
    profile,
  );
  const outcome = await pool.page(jobOf('abc', { models }), profile);
  expect(Object.keys(graphsOf(outcome))).toEqual(['page', 'total']);
  const site = await pool.site(
    { origin, models, pages: [{ url: outcome.iri, summaries: outcome.summaries! }] },
    profile,
  );
  expect(graphsOf(site)).toEqual({ total: ['<https://a.org/> <a:p> "6" .'] });
});

test("an extractor may speak of its site's terms, but not of another site's or of provenance", async () => {
  const terms = ['site:a.org/thing/x', 'site:a.org.evil/thing/x', 'graph:p:own:1', 'vocab:extractor'];
  const triples = JSON.stringify(terms.map((term) => [`<urn:ontoloom:${term}>`, '<a:p>', '<a:o>']));
  const pool = poolWith([`{ name: 'own', version: 1, page: () => ({ triples: ${triples} }) }`]);
  const outcome = await pool.page(jobOf(''), await pool.profile({ ontologies: [], extractors: ['own'] }));
  expect(graphsOf(outcome).own).toEqual(['<urn:ontoloom:site:a.org/thing/x> <a:p> <a:o> .']);
  expect(outcome.diagnostics).toHaveLength(3);
});

test('the fingerprint changes with whatever decides the output, and with nothing else', async () => {
  const pool = poolWith([]);
  const choices = [
    {},
    { extractors: ['embedded'] },
    { homeOntology: 'schema' },
    { shapes: '#' },
    { lessons: { wrappers: [{ name: 'a', text: '' }] } },
    { ontologies: [{ name: 'ka', terms: [], prefixes: {} }] },
    { extractors: ['embedded'], lessons: { wrappers: [{ name: 'unused', text: '' }] } },
  ];
  const prints = await Promise.all(
    choices.map(async (choice) => (await pool.profile({ ontologies: [], ...choice })).fingerprint),
  );
  expect(new Set(prints).size).toBe(6);
  expect(prints.at(-1)).toBe(prints[1]);
});

test.each([
  ['{ name: "own" }', 'is no extractor'],
  ['{ name: "embedded", version: 1, page() {} }', 'is taken'],
  ['{ name: "own", version: 1, needs: ["own"], page() {} }', 'need each other'],
  ['{ name: "own", version: 1, needs: ["other"], page() {} }', 'no extractor "other"'],
  ['{', 'could not be loaded'],
])('the module %s is refused with its cause', async (source, cause) => {
  await expect(poolWith([source]).extractors()).rejects.toMatchObject({
    kind: 'invalid',
    message: expect.stringContaining(cause),
  });
});

test('a worker that dies while it lists the extractors does not fail the next request', async () => {
  const marker = JSON.stringify(join(folder, 'has-died'));
  const dieOnce = `await import('node:fs').then((fs) => fs.existsSync(${marker}) || process.exit(+fs.mkdirSync(${marker}) || 1))`;
  const pool = poolWith([`(${dieOnce}, { name: 'own', version: 1, page: () => ({ triples: [] }) })`]);
  await expect(pool.extractors()).rejects.toThrow('Its worker ended');
  expect(await pool.extractors()).toContainEqual(expect.objectContaining({ name: 'own' }));
});
