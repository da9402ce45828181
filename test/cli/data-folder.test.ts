import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ontoloom } from 'ontoloom';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runCommand, spawnServer } from '../support/command.js';
import { temporaryFolder } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const LAST_NAMES = 'SELECT ?name { ?person a ka:Person ; ka:lastName ?name }';

let site: Site;
beforeAll(async () => {
  site = await startSite({ '/holt': '<b onto="page:Researcher[lastName=body]">Holt</b>' });
});
afterAll(() => site.close());

async function serve(data: string, env = {}) {
  const server = await spawnServer(['serve', '--data', data, '--allow-host', site.host], { env });
  onTestFinished(() => server.stop('SIGKILL').then(() => {}));
  return server;
}

test('commands go through the server that holds the folder, and work alone once it is killed', async () => {
  const data = temporaryFolder();
  const server = await serve(data);
  const registration = ['provider', 'add', site.index, '--name', 'Lab', '--email', 'lab@example.org'];
  const added = await runCommand([...registration, '--data', data, '--json']);
  await server.crawl(JSON.parse(added.stdout).id);
  expect((await runCommand(['query', LAST_NAMES, '--data', data])).stdout).toContain('Holt');

  const second = await runCommand(['serve', '--data', data, '--port', '0']);
  expect([second.code, second.stderr]).toEqual([1, expect.stringContaining('holds the data folder')]);

  await server.stop('SIGKILL');
  const file = join(data, 'all.ttl');
  expect((await runCommand(['export', '--data', data, '--output', file])).code).toBe(0);
  expect(readFileSync(file, 'utf8')).toContain('ka:lastName "Holt"');
});

test('a backup made while the server runs restores the facts and the tokens', async () => {
  const data = temporaryFolder();
  const server = await serve(data);
  const { id, token } = await server.harvest(site.index);
  const backup = join(temporaryFolder(), 'backup');
  expect((await runCommand(['backup', backup, '--data', data])).code).toBe(0);
  expect((await runCommand(['backup', backup, '--data', data])).stderr).toContain('is not empty');
  await server.admin('DELETE', `/api/providers/${id}`);
  expect((await server.stop()).code).toBe(0);

  const restored = await serve(backup);
  expect(await restored.select(LAST_NAMES)).toEqual([{ name: 'Holt' }]);
  expect((await restored.call('GET', `/api/providers/${id}`, { token })).status).toBe(200);
});

test('the first start makes an admin token and shows it once', async () => {
  const data = temporaryFolder();
  const first = await serve(data, { ONTOLOOM_ADMIN_TOKEN: '' });
  const token = /ol_\S+/.exec((await first.stop()).stdout)?.[0];
  const second = await serve(data, { ONTOLOOM_ADMIN_TOKEN: '' });
  expect(second.output.stdout).not.toContain('ol_');
  expect((await second.call('GET', '/api/me', { token })).json.role).toBe('admin');
});

test('a command says so when a program holds the folder, or when there is none', async () => {
  const loom = await Ontoloom.open({ data: temporaryFolder() });
  onTestFinished(() => loom.close());
  expect((await runCommand(['export', '--data', loom.settings.data])).stderr).toContain(
    'holds the data folder',
  );

  const mistyped = join(loom.settings.data, 'typo');
  const { code, stderr } = await runCommand(['export', '--data', mistyped]);
  expect([code, stderr, existsSync(mistyped)]).toEqual([1, expect.stringContaining('no data folder'), false]);
});

test('bad usage ends with the code 2', async () => {
  const results = await Promise.all([runCommand(['fly']), runCommand(['serve', '--port', 'eighty'])]);
  expect(results.map((result) => result.code)).toEqual([2, 2]);
});
