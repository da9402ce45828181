import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { Ontoloom } from 'ontoloom';
import { expect, onTestFinished, test } from 'vitest';
import { loadSettings } from '../../dist/settings/settings.js';
import { openDatabase } from '../../dist/store/database.js';
import { MIGRATIONS } from '../../dist/store/migrate.js';
import { PAGE_INDEX } from '../../dist/store/migrations/search.js';
import { findMatches } from '../../dist/store/search/full-text.js';
import { temporaryFolder, TEST_SETTINGS } from '../support/server.js';
import { newDatabase } from './services.js';

/** Some words are far commoner than others. */
const WORDS = ['graph', 'graphs', 'web', 'Müller', 'ontology', 'onto', '2020', 'rare', 'ΟΔΟΣ', 'ｗｅｂ'];
const word = fc.oneof(
  ...WORDS.map((text, place) => ({ arbitrary: fc.constant(text), weight: 2 ** (10 - place) })),
);
const textOf = (maxLength: number) =>
  fc.array(word, { maxLength, size: 'max' }).map((words) => `${words.join(', ')} end.`);
const PAGES = fc.sample(fc.record({ title: textOf(4), anchors: textOf(3), text: textOf(60) }), {
  seed: 1,
  numRuns: 80,
});

async function indexIn(databaseUrl: string) {
  const options = { ...TEST_SETTINGS, data: temporaryFolder(), databaseUrl };
  const loom = await Ontoloom.open(options);
  const registration = { name: 'One', email: 'one@example.org', index: 'https://example.org/' };
  const { id: providerId } = await loom.providers.register(registration, 'provider');
  await loom.close();
  const database = await openDatabase(await loadSettings(options));
  onTestFinished(async () => {
    await database.destroy();
    rmSync(options.data, { recursive: true });
  });
  const rows = PAGES.map((page, number) => ({ ...page, providerId, url: `${number}`, iri: `${number}` }));
  await database.insertInto('searchPages').values(rows).execute();
  return database;
}

test('PostgreSQL gives each match the relevance that SQLite gives it', async () => {
  const databases = [await indexIn(''), await indexIn(await newDatabase())];
  const query = fc.record({
    phrases: fc.uniqueArray(fc.constantFrom(...WORDS, 'web muller', 'οδος', 'ont'), {
      minLength: 1,
      maxLength: 3,
    }),
    needs: fc.constantFrom('all' as const, 'any' as const, 'beginning' as const),
    column: fc.constantFrom(undefined, 'title'),
  });
  let count = 0;
  for (const sample of fc.sample(query, { seed: 1, numRuns: 60 })) {
    const [sqlite, postgres] = await Promise.all(
      databases.map(async (database) => {
        const matches = await findMatches(database, PAGE_INDEX, sample, { limit: 100 });
        return Object.fromEntries(matches.map(({ id, relevance }) => [id, relevance.toPrecision(6)]));
      }),
    );
    expect(postgres, JSON.stringify(sample)).toEqual(sqlite);
    count += Object.keys(sqlite).length;
  }
  expect(count).toBeGreaterThan(500);
});

test('rows that were indexed before words were counted get their counts', async () => {
  const database = await indexIn(await newDatabase());
  const counts = () => findMatches(database, PAGE_INDEX, { phrases: ['rare'], needs: 'all' }, { limit: 100 });
  const before = await counts();
  for (const table of ['searchPages', 'searchEntities', 'searchGrids']) {
    await database.schema.alterTable(table).dropColumn('wordCount').execute();
  }
  await Object.entries(MIGRATIONS)
    .find(([name]) => name.endsWith('word-counts'))![1]
    .up(database);
  expect(await counts()).toEqual(before);
});
