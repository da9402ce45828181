import { afterAll, expect, onTestFinished, test } from 'vitest';
import { folderOf, people, serverOf, sharedServer, siteOf } from '../crawl/harvest.js';
import { runCommand, spawnServer } from '../support/command.js';
import type { TestServer } from '../support/server.js';
import { startServer } from '../support/server.js';
import { startSite } from '../support/site.js';
import { startSmtp } from '../support/smtp.js';

const PATIENCE = { timeout: 60_000 };
const smtp = await startSmtp();
afterAll(() => smtp.close());
const server = sharedServer({ ...smtp.settings, publicUrl: 'https://kb.example/' });
const site = await startSite(people('Ann'));
afterAll(() => site.close());

type Api = Pick<TestServer, 'call' | 'admin'>;

/** As a visitor does. Its id is its name. */
async function register(name: string, fields: object = {}, api: Api = server) {
  const json = { name, email: `${name}@example.org`, index: site.index, extractors: ['embedded'], ...fields };
  const { id, token } = (await api.call('POST', '/api/providers', { json })).json;
  const path = `/api/providers/${id}`;
  return {
    id,
    token,
    change: (change: object) => api.call('PATCH', path, { token, json: change }),
    approve: (change = {}) => api.admin('PATCH', path, { json: { status: 'active', ...change } }),
  };
}

let markers = 0;

/** Mail goes in order, so once a new one has come, all that could be sent before it has. */
async function untilSent(api: Api = server, through = smtp) {
  const name = `marker-${++markers}`;
  await (await register(name, {}, api)).approve();
  await expect.poll(() => through.subjectsFor(`${name}@example.org`), PATIENCE).toHaveLength(1);
}

test('a provider hears once of its approval, of failing crawls and of a held removal, and nothing before', async () => {
  const own = await siteOf(people('Ann', 'Bob', 'Cy'));
  const subjects = () => untilSent().then(() => smtp.subjectsFor('lab@example.org'));
  const lab = await register('lab', { index: own.index });
  expect(await subjects()).toEqual([]);

  await lab.approve();
  await lab.approve();
  const crawlTwice = async () => [(await server.crawl('lab')).status, (await server.crawl('lab')).status];
  await crawlTwice();
  own.pages['/index.txt'] = 500;
  expect(await crawlTwice()).toEqual(['failed', 'failed']);
  own.pages['/index.txt'] = ['Ann', 'Bob', 'Cy'].map((name) => `${own.origin}/${name}`).join('\n');
  Object.assign(own.pages, { '/Ann': 404, '/Bob': 404, '/Cy': 404 });
  expect(await crawlTwice()).toEqual(['partial', 'partial']);

  expect(await subjects()).toEqual([
    'Ontoloom: lab is approved',
    'Ontoloom: lab cannot be crawled',
    'Ontoloom: lab has a removal to confirm',
  ]);
  const failing = smtp.received.find(({ subject }) => subject.includes('lab cannot'))!;
  expect(failing.body).toMatch(/500[^]*https:\/\/kb\.example\/app\/provider\?id=lab/);
  expect(JSON.stringify(smtp.received)).not.toContain(lab.token);
});

test('an address that a provider sets later gets nothing until the operator approves it', async () => {
  const own = await siteOf(people('Ann'));
  const moved = await register('moved', { index: own.index });
  const seen = { index: own.index, discover: false, render: false, email: 'moved@example.org' };
  await moved.change({ email: 'swapped@example.org' });
  await expect(moved.approve({ seen })).rejects.toThrow('409');
  await moved.approve();
  await server.crawl('moved');
  await untilSent();

  await moved.change({ email: 'stranger@example.org' });
  own.pages['/index.txt'] = 500;
  await server.crawl('moved');
  await untilSent();
  expect(smtp.subjectsFor('stranger@example.org')).toEqual([]);

  await moved.approve();
  await untilSent();
  expect(smtp.subjectsFor('stranger@example.org')).toEqual(['Ontoloom: moved cannot be crawled']);
});

test("a provider's words stay text, and its address one address", async () => {
  const name = '<b>Odd</b> Bcc: eve@example.org';
  await (await register(name, { email: 'odd@example.org' })).approve();
  await (await register('list', { email: 'root,eve@example.org' })).approve();
  await untilSent();
  const mail = smtp.received.find(({ body }) => body.includes(name))!;
  expect(mail.to).toEqual(['odd@example.org']);
  expect(smtp.recipientsTried).not.toContain('eve@example.org');
  expect(mail.headers).toMatch(/^Content-Type: text\/plain/m);
  expect(mail.headers).not.toMatch(/Bcc:|<b>/);
});

test('a mail that is put off comes later, one that is refused is given up, and neither holds up others', async () => {
  smtp.trouble.recipients = { 'later@example.org': 451, 'never@example.org': 550 };
  for (const name of ['later', 'never']) await (await register(name)).approve();
  await untilSent();
  smtp.trouble.recipients = {};
  await expect.poll(() => smtp.subjectsFor('later@example.org'), PATIENCE).toHaveLength(1);
  expect(smtp.recipientsTried.filter((address) => address === 'never@example.org')).toHaveLength(1);
});

test('an outage holds up no crawl, and its mail comes once, in order, after a restart', async () => {
  const own = await startSmtp();
  onTestFinished(() => own.close());
  const options = { ...own.settings, data: folderOf() };
  own.trouble.greeting = 'never';
  const first = await startServer(options);
  await (await register('patient', { index: `${site.origin}/missing.txt` }, first)).approve();
  await expect.poll(() => own.state.connections, PATIENCE).toBe(1);
  expect(await first.crawl('patient')).toMatchObject({ status: 'failed' });
  await first.close();

  own.trouble.greeting = 'refused';
  const second = await serverOf(options);
  await expect.poll(() => own.state.connections, PATIENCE).toBeGreaterThan(1);
  await second.crawl('patient');
  own.trouble.greeting = 'given';
  await untilSent(second, own);
  expect(own.subjectsFor('patient@example.org')).toEqual([
    'Ontoloom: patient is approved',
    'Ontoloom: patient cannot be crawled',
  ]);
});

test('the password is in no log or error', async () => {
  const env = { ONTOLOOM_SMTP_URL: smtp.urlWith('sesame'), ONTOLOOM_MAIL_FROM: 'kb@example.org' };
  const words = ['serve', '--data', folderOf()];
  const spawned = await spawnServer(words, { env });
  onTestFinished(() => spawned.stop().then(() => undefined));
  await (await register('locked-out', {}, spawned)).approve();
  await expect.poll(() => spawned.output.stderr, PATIENCE).toContain('refused the name and password (535)');
  expect(spawned.output.stderr).not.toContain('sesame');

  const mistyped = await runCommand(words, {
    env: { ...env, ONTOLOOM_SMTP_URL: 'stmp://kb:sesame@127.0.0.1' },
  });
  expect(mistyped.stderr).toContain('not "stmp://kb:…@127.0.0.1"');
});
