/** For a longer search, set CASES, and SEED to any number. */

import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { givesGraph } from '../../dist/query/engine.js';
import { prepare } from '../../dist/query/prepare.js';
import { mend } from '../../dist/query/replicas/mend.js';
import { QuadStore } from '../../dist/query/replicas/quad-store.js';
import { LAYERS } from '../../dist/rdf/layers.js';
import { startBareVirtuoso } from './bare-virtuoso.js';
import { graph, intricateQuery, plainQuery } from './random-cases.js';

const CASES = Number(process.env.CASES ?? 240);
const SEED = Number(process.env.SEED ?? 1);
const QUERIES_PER_GRAPH = 40;

let virtuoso: Awaited<ReturnType<typeof startBareVirtuoso>>;
beforeAll(async () => void (virtuoso = await startBareVirtuoso()));
afterAll(() => virtuoso.close());

function storeOf(lines: string[]) {
  const store = new QuadStore();
  store.add(lines.map((line) => `${line}\n`).join(''));
  return store;
}

/** Gives how many answers had rows. With `isBehind`, Virtuoso lacks some changes and the query is told of them. */
async function compare(queries: fc.Arbitrary<string>, count: number, isBehind = false) {
  const texts = fc.sample(queries, { seed: SEED, numRuns: count, unbiased: true });
  const graphs = fc.sample(graph, { seed: SEED, numRuns: count / QUERIES_PER_GRAPH + 1, unbiased: true });
  const differences: object[] = [];
  let filled = 0;
  for (const [place, lines] of graphs.slice(1).entries()) {
    const held = isBehind ? [...new Set([...lines.slice(20), ...graphs[place].slice(0, 20)])] : lines;
    const added = lines.filter((line) => !held.includes(line));
    const unsent = isBehind ? { added, removed: held.filter((line) => !lines.includes(line)) } : undefined;
    await virtuoso.replace(held);
    const stores = [lines, lines.toReversed(), lines.toSorted()].map(storeOf);

    for (const text of texts.splice(0, QUERIES_PER_GRAPH)) {
      const query = prepare(text, { maxRows: 100_000 });
      const mediaType = givesGraph(query.form) ? 'application/n-triples' : 'text/tab-separated-values';
      const job = { ...query, mediaType, layers: LAYERS };
      const read = (answer: string) =>
        /ORDER BY[^}]*$/.test(text) ? answer.split('\n') : answer.split('\n').sort();
      const outcomeOf = (answer: Promise<string>) => answer.then(read, (error: Error) => [error.message]);
      const [expected, ...others] = await Promise.all(
        stores.map((store) => outcomeOf(mend(job).then((mended) => store.query({ ...job, text: mended })))),
      );
      // The standard leaves the order of unlike values open, and the engine's then depends on how it was loaded.
      if (expected.length > 100_000 || others.some((other) => other.join() !== expected.join())) continue;
      if (expected.length > 2) filled++;
      const actual = await outcomeOf(virtuoso.answer(job, unsent));
      if (actual.join() !== expected.join()) differences.push({ text, expected, actual });
    }
    for (const store of stores) store.free();
  }
  expect(differences).toEqual([]);
  return filled;
}

test('queries on the allow-list give the embedded answers', async () => {
  const requests = vi.spyOn(globalThis, 'fetch');
  const filled = await compare(plainQuery, CASES);
  const listed = requests.mock.calls.filter(([, request]) =>
    String(request!.body as never).includes('%3Fc0'),
  );
  requests.mockRestore();
  expect(filled).toBeGreaterThan(CASES / 3);
  expect(listed.length).toBeGreaterThan(CASES / 5);
});

test('all other queries give the embedded answers', async () => {
  expect(await compare(intricateQuery, CASES)).toBeGreaterThan(CASES / 4);
});

test('changes that Virtuoso has not been sent are in the answers', async () => {
  expect(await compare(intricateQuery, CASES / 2, true)).toBeGreaterThan(CASES / 8);
});
