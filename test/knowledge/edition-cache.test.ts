import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Triple } from 'ontoloom';
import { ka, literal, rdf, schema, xsd } from 'ontoloom';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { EditionCache } from '../../dist/knowledge/edition-cache.js';
import { termOf, triplesOf } from '../reason/words.js';
import { openKnowledge } from '../support/knowledge.js';
import { temporaryFolder } from '../support/server.js';

const ann = termOf('ann') as Triple[0];
const FACTS: Triple[] = [
  [ann, rdf('type'), ka('PhDStudent')],
  [ann, schema('price'), literal('19.90', xsd('decimal'))],
];

/** Each test has a copy of it. */
const original = temporaryFolder();
let data = original;
let file: string;
let expected: string[];

type Base = Awaited<ReturnType<typeof openKnowledge>>;

async function session<Result>(work: (base: Base) => Promise<Result>, options = {}) {
  const base = await openKnowledge({ data, ...options });
  try {
    return await work(base);
  } finally {
    await base.close();
  }
}

const everything = async (base: Base) => (await base.exported({ shape: 'quads' })).sort();
const isCacheUsed = async (base: Base) => (await new EditionCache(base).read()) !== undefined;

beforeAll(async () => {
  expected = await session(async (base) => {
    await base.put('a', [...FACTS, [ann, schema('name'), literal('Withdrawn Name')]]);
    await base.knowledge.counts();
    await base.put('a', FACTS);
    return everything(base);
  });
});
afterAll(() => rmSync(original, { recursive: true }));

beforeEach(() => {
  data = temporaryFolder();
  file = join(data, 'graph.cache');
  cpSync(original, data, { recursive: true });
});
afterEach(() => rmSync(data, { recursive: true }));

test('after a clean stop the first snapshot comes from disk, whole, and the follower takes over', async () => {
  expect(readFileSync(file).includes('Withdrawn')).toBe(false);
  await session(async (base) => {
    const first = await base.knowledge.pin();
    expect(await everything(base)).toEqual(expected);
    expect(await base.knowledge.why([ann, rdf('type'), schema('Person')])).toBeDefined();
    // The follower's own dictionary has a seed of its own.
    expect(base.knowledge.snapshots.current!.data.terms.seed).not.toBe(first.snapshot.data.terms.seed);
    first.release();
    expect(await everything(base)).toEqual(expected);
  });
});

test('a commit while the follower still loads is seen, and deletes the file', async () => {
  await session(async (base) => {
    (await base.knowledge.pin()).release();
    await base.put('a', []);
    expect(existsSync(file)).toBe(false);
    expect((await everything(base)).join()).not.toContain(ann);
  });
});

test('a damaged or shortened file is not used', async () => {
  const good = readFileSync(file);
  const flipped = (at: number) => good.map((byte, place) => (place === at ? byte ^ 1 : byte));
  const damaged = [0, 3, 20, good.length >> 1, good.length - 200].map(flipped);
  await session(async (base) => {
    for (const bytes of [...damaged, good.subarray(0, -1), good.subarray(0, 5), Buffer.alloc(0)]) {
      writeFileSync(file, bytes);
      expect(await isCacheUsed(base)).toBe(false);
    }
    writeFileSync(file, damaged[3]);
    expect(await everything(base)).toEqual(expected);
  });
});

test('a file that a crash left behind the log, or from another history with the same number, is not used', async () => {
  const backup = temporaryFolder();
  cpSync(data, backup, { recursive: true });
  const commit = (facts: string) => async (base: Base) => {
    await base.put('b', triplesOf(facts));
    await base.knowledge.counts();
  };
  await session(commit('bob knows eve'));
  const ofOtherHistory = readFileSync(file);
  const behind = readFileSync(join(backup, 'graph.cache'));
  rmSync(data, { recursive: true });
  cpSync(backup, data, { recursive: true });
  rmSync(backup, { recursive: true });
  await session(commit('bob knows cy'));

  for (const bytes of [behind, ofOtherHistory]) {
    writeFileSync(file, bytes);
    const { snapshot } = await session((base) => base.knowledge.pin());
    expect(['cy', 'eve'].map((name) => snapshot.terms.find(termOf(name)) !== 0)).toEqual([true, false]);
  }
});

test('a setting that shapes the graph makes the file useless, and no other does', async () => {
  expect(await session(isCacheUsed, { crawlDelayMs: 7 })).toBe(true);
  expect(await session(isCacheUsed, { maxSameIndividuals: 7 })).toBe(false);
});
