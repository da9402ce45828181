import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { runCommand } from '../support/command.js';
import { startInstitute } from '../support/institute.js';
import { ADMIN_TOKEN, rowsOf, temporaryFolder } from '../support/server.js';

const SPARQL = 'SELECT ?N { ?s a ka:PhDStudent; ka:lastName ?N }';
const FLOGIC = '// Students\nFORALL N <- S:PhDStudent[lastName->>N].';

const cwd = temporaryFolder();
let server;

beforeAll(async () => {
  server = await startInstitute();
  writeFileSync(join(cwd, 'students.rq'), `\uFEFF${SPARQL}\r\n`, 'utf16le');
});
afterAll(async () => {
  await server.close();
  rmSync(cwd, { recursive: true });
});

const ontoloom = (words, input?) =>
  runCommand([...words, '--server', server.url], { cwd, input, env: { ONTOLOOM_TOKEN: ADMIN_TOKEN } });

it.each([
  ['SPARQL in an argument', ['query', SPARQL], undefined],
  ['F-logic on standard input', ['query'], FLOGIC],
  ['a file', ['query', 'students.rq'], undefined],
])('query prints a table for %s', async (_what, words, input) => {
  expect(await ontoloom(words, input)).toMatchObject({ code: 0, stdout: 'N\nOkafor\n' });
});

it('query prints other formats, graphs and the SPARQL of F-logic', async () => {
  expect(rowsOf(JSON.parse((await ontoloom(['query', FLOGIC, '--json'])).stdout))).toEqual([{ N: 'Okafor' }]);
  expect((await ontoloom(['query', SPARQL, '--format', 'csv'])).stdout).toBe('N\r\nOkafor\r\n');
  expect((await ontoloom(['query', 'CONSTRUCT WHERE { ?s ka:lastName ?n }'])).stdout).toMatch(
    /lastName>? "Okafor"/,
  );
  expect((await ontoloom(['query', FLOGIC, '--show-sparql'])).stdout).toContain('SELECT DISTINCT ?N');
});

it('query ends with code 2 and the place of a mistake', async () => {
  expect(await ontoloom(['query', 'FORALL R <- R:Reseacher.'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('column 15'),
  });
});

it.each([
  [['query', 'SELECT * { ?s schema:autor ?o }'], 's  o\n', 'Did you mean ka:author or schema:author?'],
  [['query', 'SELECT * { ?s ol:serach "loom" }'], 's\n', 'ol:serach'],
  [['changes', '--class', 'schema:Persn'], 'No changes.\n', 'Did you mean'],
])('%j says why it found nothing', async (words, stdout, reason) => {
  expect(await ontoloom(words)).toMatchObject({ code: 0, stdout, stderr: expect.stringContaining(reason) });
});

it('a bad option is refused without a word of HTTP', async () => {
  expect(await ontoloom(['changes', '--since', 'yesterday'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('A value is not valid. since: must be a day'),
  });
});

it('describe names the things that a thing is linked with', async () => {
  expect((await ontoloom(['describe', 'ka:PhDStudent'])).stdout).toMatch(/← type .* Ben Okafor <http/);
});

it('template puts, lists, runs and deletes one', async () => {
  await ontoloom(
    ['template', 'put', 'own/years', '-'],
    '#+ pagination: 1\nSELECT ?y { ?s ka:year ?y FILTER(?y > ?_after_integer) } ORDER BY ?y',
  );
  expect((await ontoloom(['template', 'list'])).stdout).toMatch(/own\/years +after/);
  expect(await ontoloom(['template', 'run', 'own/years', 'after=1995'])).toMatchObject({
    stdout: 'y\n1998\n',
    stderr: expect.stringContaining('--page 2'),
  });
  expect((await ontoloom(['template', 'delete', 'own/years'])).code).toBe(0);
});

it('template prints the JSON of a transform', async () => {
  expect(JSON.parse((await ontoloom(['template', 'run', 'collaborators'])).stdout)).toMatchObject([
    { lastName: 'Núñez' },
    { lastName: 'Okafor' },
  ]);
});

it('search and describe print what they find', async () => {
  expect((await ontoloom(['search', 'loom', 'press'])).stdout).toMatch(
    /^Loom Press\n {2}https:\/\/press.example\//,
  );
  expect((await ontoloom(['describe', 'https://press.example/'])).stdout).toMatch(
    /name +stated +Loom Press +\S+\/news and 1 more/,
  );
});
