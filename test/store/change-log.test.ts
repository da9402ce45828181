import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { packGraph, unpackLines } from '../../src/rdf/packed-graph.js';
import { iri, literal } from '../../src/rdf/term.js';
import { schema } from '../../src/rdf/vocabulary.js';
import { loadSettings } from '../../src/settings/settings.js';
import type { LogEntry } from '../../src/store/change-log.js';
import { ChangeLog } from '../../src/store/change-log.js';
import { openDatabase } from '../../src/store/database.js';
import { allGraphs } from '../../src/store/graphs.js';
import { migrate } from '../../src/store/migrate.js';
import { temporaryFolder } from '../support/server.js';

async function openLog() {
  const database = await openDatabase(await loadSettings({ data: temporaryFolder() }));
  onTestFinished(() => database.destroy());
  await migrate(database);
  return { database, log: new ChangeLog(database) };
}

const place = (page: string, source = page) =>
  ({
    providerId: 'p',
    scope: 'page',
    url: page,
    extractor: 'e',
    source: iri(`urn:${source}`),
    layer: 'stated',
  }) as const;
const graphOf = (...names: string[]) =>
  packGraph(names.map((name) => [iri('urn:s'), schema('name'), literal(name)]));

test('replaying the log gives the stored graphs', async () => {
  const { database, log } = await openLog();
  const page = fc.constantFrom('a', 'b', 'c');
  const write = fc.record({ page, source: page, names: fc.subarray(['w', 'x', 'y', 'z']) });
  for (const writes of fc.sample(fc.array(write, { maxLength: 3 }), { seed: 1, numRuns: 60 })) {
    await log.commit(async (commit) => {
      for (const { page, source, names } of writes) {
        await commit.putGraph(place(page, source), graphOf(...names));
      }
    });
  }

  const replayed = new Set<string>();
  for (const change of ((await log.readAfter(0, 1000)) as LogEntry[]).flatMap((entry) => entry.changes)) {
    const quadsOf = (packed) =>
      (packed ? unpackLines(packed) : []).map((line) => change.graph + change.source + line);
    for (const quad of quadsOf(change.removed)) expect(replayed.delete(quad)).toBe(true);
    for (const quad of quadsOf(change.added)) replayed.add(quad);
  }
  const stored = new Set<string>();
  for await (const graph of allGraphs(database)) {
    for (const line of unpackLines(graph.triples)) stored.add(graph.graph + graph.source + line);
  }
  expect(stored.size).toBeGreaterThan(0);
  expect(replayed).toEqual(stored);
});

test('an unchanged graph writes no entry', async () => {
  const { log } = await openLog();
  await log.commit((commit) => commit.putGraph(place('a'), graphOf('x', 'y')));
  await log.commit((commit) => commit.putGraph(place('a'), graphOf('y', 'x')));
  expect(await log.head()).toBe(1);
});

test('a commit that fails leaves neither graph nor entry', async () => {
  const { database, log } = await openLog();
  const failing = log.commit(async (commit) => {
    await commit.putGraph(place('a'), graphOf('x'));
    throw new Error('halfway');
  });
  await expect(failing).rejects.toThrow('halfway');
  expect(await log.head()).toBe(0);
  expect((await allGraphs(database).next()).done).toBe(true);
});

test('a follower behind the pruned part is told to start again', async () => {
  const { log } = await openLog();
  await log.commit((commit) => commit.putGraph(place('a'), graphOf('x')));
  await log.pruneBefore(new Date(Date.now() + 1000));
  expect(await log.readAfter(0, 10)).toBe('pruned');
  expect(await log.readAfter(1, 10)).toEqual([]);
});
