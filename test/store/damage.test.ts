import { cpSync, mkdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { Ontoloom } from 'ontoloom';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { runCommand, spawnServer } from '../support/command.js';
import { startServer, temporaryFolder, TEST_SETTINGS } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const NAMES = 'SELECT ?name { [] ka:lastName ?name } ORDER BY ?name';
const EVERYONE = [{ name: 'Holt' }, { name: 'Marsh' }];
const pageOf = (name: string) =>
  `<title>${name}</title><p><b onto="page:Researcher[lastName=body]">${name}</b> studies old looms and the cloth that they made.</p>`;

const fileOf = (data: string) => join(data, 'ontoloom.sqlite');

let site: Site;
let harvested: { data: string; id: string };

beforeAll(async () => {
  site = await startSite({ '/holt': pageOf('Holt'), '/marsh': pageOf('Marsh') });
  const data = temporaryFolder();
  const server = await startServer({ data });
  const { id } = await server.harvest(site.index, { schedule: 'manual' });
  await server.close();
  harvested = { data, id };
});
afterAll(() => site.close());

/** A copy of its own for each test. */
function harvestedFolder() {
  const data = temporaryFolder();
  cpSync(harvested.data, data, { recursive: true });
  site.pages['/holt'] = pageOf('Holt');
  site.requests.length = 0;
  return data;
}

const overwritten = (value: Buffer) => Buffer.from(value).fill(0xa5, 8, Math.min(72, value.length));
/** Still unpacks. */
const altered = (value: Buffer) =>
  deflateRawSync(inflateRawSync(value).toString().replace('"Holt"', '"Bolt"'));

function damage(data: string, table: string, column: string, change = overwritten) {
  const connection = new Sqlite(fileOf(data));
  connection.function('change', (value) => change(value as Buffer));
  const update = `update ${table} set ${column} = change(${column}) where url like '%/holt' and ${column} is not null`;
  const { changes } = connection.prepare(update).run();
  connection.close();
  expect(changes).toBeGreaterThan(0);
}

describe('a damaged value', () => {
  test.each([
    ['graphs', 'triples', overwritten],
    ['graphs', 'triples', altered],
    ['page_readings', 'reading', overwritten],
    ['page_readings', 'summaries', overwritten],
    ['graph_changes', 'added', overwritten],
    ['page_bodies', 'body', overwritten],
  ])('in %s.%s stops a backup, and a server names it and makes it again', async (table, column, change) => {
    const data = harvestedFolder();
    damage(data, table, column, change);
    const backup = join(temporaryFolder(), 'backup');
    const refusal = await runCommand(['backup', backup, '--data', data]);
    expect([refusal.code, refusal.stderr]).toEqual([1, expect.stringContaining(`${site.origin}/holt`)]);

    const server = await spawnServer(['serve', '--data', data, '--allow-host', site.host]);
    onTestFinished(() => server.stop().then(() => {}));
    const meanwhile = await server.select(NAMES);
    expect(meanwhile).toContainEqual({ name: 'Marsh' });
    expect(meanwhile).not.toContainEqual({ name: 'Bolt' });
    await expect.poll(() => server.output.stderr).toContain(`${site.origin}/holt`);
    await expect.poll(() => server.select(NAMES)).toEqual(EVERYONE);
    await expect.poll(() => site.requests.includes('/holt')).toBe(table === 'page_bodies');
    await expect.poll(() => server.admin('POST', '/api/check')).toEqual({ damage: [] });
    expect((await runCommand(['backup', backup, '--data', data])).code).toBe(0);
  });

  test('is mended by a command that meets it, with no server', async () => {
    const data = harvestedFolder();
    damage(data, 'graphs', 'triples');
    // From its cache of the graph, the command would not read the damaged value.
    rmSync(join(data, 'graph.cache'), { force: true });
    const first = await runCommand(['query', NAMES, '--data', data]);
    expect([first.stdout, first.stderr]).toEqual([
      expect.stringContaining('Marsh'),
      expect.stringContaining(`${site.origin}/holt`),
    ]);
    expect((await runCommand(['query', NAMES, '--data', data])).stdout).toContain('Holt');
  });

  test('keeps no other page from being extracted again, and a lost body costs no fact while its site is down', async () => {
    const data = harvestedFolder();
    damage(data, 'page_bodies', 'body');
    site.pages['/holt'] = 503;
    const loom = await Ontoloom.open({ ...TEST_SETTINGS, data, logLevel: 'silent' });
    onTestFinished(() => loom.close());
    await loom.providers.change(harvested.id, { extractors: ['embedded'] });
    expect((await loom.sparql.select(NAMES)).rows).toEqual([{ name: '"Holt"' }]);

    site.pages['/holt'] = pageOf('Holt');
    await loom.check();
    await loom.crawls.run(harvested.id);
    expect((await loom.sparql.select(NAMES)).rows).toEqual([]);
  });
});

describe('a folder without a whole database is refused', () => {
  const open = (data: string) => Ontoloom.open({ ...TEST_SETTINGS, data }).then((loom) => loom.close());

  test.each([
    ['has zero bytes', () => 0, 'zero bytes'],
    ['is cut in half', (size: number) => size / 2, 'cut short'],
    ['lacks its last bytes', (size: number) => size - 100, 'cut short'],
  ])('when the file %s', async (_how, lengthOf, words) => {
    const data = temporaryFolder();
    await open(data);
    truncateSync(fileOf(data), lengthOf(statSync(fileOf(data)).size));
    await expect(open(data)).rejects.toThrow(words);
    const backup = await runCommand(['backup', temporaryFolder(), '--data', data]);
    expect([backup.code, backup.stderr]).toEqual([1, expect.stringContaining(words)]);
  });

  test("when the file is another program's", async () => {
    const data = temporaryFolder();
    new Sqlite(fileOf(data)).exec('create table notes (text)').close();
    await expect(open(data)).rejects.toThrow('holds no knowledge base');
  });

  test('when it is a backup that was killed, which can then be made again', async () => {
    const data = temporaryFolder();
    await open(data);
    const backup = join(temporaryFolder(), 'backup');
    mkdirSync(backup);
    writeFileSync(`${fileOf(backup)}.unfinished`, 'SQLite format 3');
    await expect(open(backup)).rejects.toThrow('unfinished backup');
    const query = await runCommand(['query', NAMES, '--data', backup]);
    expect([query.code, query.stderr]).toEqual([1, expect.stringContaining('unfinished backup')]);

    expect((await runCommand(['backup', backup, '--data', data])).code).toBe(0);
    await open(backup);
  });

  test('when a command only reads, and the folder is empty', async () => {
    const { code, stderr } = await runCommand(['export', '--data', temporaryFolder()]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('no knowledge base')]);
  });
});
