import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { folderOf, people, person, siteOf } from '../crawl/harvest.js';
import { spawnServer } from '../support/command.js';
import { ADMIN_TOKEN } from '../support/server.js';

const KILLS = 50;
const PAGES = 80;
/** About as long as a crawl of these pages takes, so that kills fall into all its steps. */
const LONGEST_LIFE_MS = 900;
const EXTRACTORS = ['embedded'];

async function serve(data: string) {
  const env = { ONTOLOOM_EXTRACTION_WORKERS: '2' };
  const server = await spawnServer(['serve', '--data', data, '--allow-host', '127.0.0.1'], { env });
  onTestFinished(async () => {
    await server.stop('SIGKILL');
  });
  return server;
}

/** Each page says `p7v3` in its title and in its data, which go to two graphs. Gives the versions by page. */
async function versionsIn(server: Awaited<ReturnType<typeof serve>>) {
  const { text } = await server.call('GET', '/api/export?layers=stated', { token: ADMIN_TOKEN });
  const marksAfter = (property: string) =>
    Array.from(text.matchAll(new RegExp(`/${property}> "(p\\d+v\\d+)"`, 'g')), ([, mark]) => mark).sort();
  const marks = marksAfter('title');
  expect(marksAfter('alternateName')).toEqual(marks);
  const versions = new Map(marks.map((mark) => [mark.split('v')[0], Number(mark.split('v')[1])]));
  expect(versions.size).toBe(marks.length);
  return versions;
}

test(
  `${KILLS} kills at random moments lose nothing that was acknowledged, and leave no page half written`,
  { timeout: 900_000 },
  async () => {
    let version = 0;
    const pageOf = (page: number) => (_request, response) => {
      const mark = `p${page}v${version}`;
      const data = JSON.stringify({
        '@context': 'https://schema.org',
        '@type': 'Thing',
        alternateName: mark,
      });
      setTimeout(
        () => response.end(`<title>${mark}</title><script type="application/ld+json">${data}</script>`),
        10,
      );
    };
    const site = await siteOf(
      Object.fromEntries(Array.from({ length: PAGES }, (_, page) => [`/${page}`, pageOf(page)])),
    );
    const data = folderOf();
    let server = await serve(data);
    const json = { name: 'Site', email: 'owner@example.org', index: site.index, extractors: EXTRACTORS };
    const { id } = await server.admin('POST', '/api/providers', { json });
    const path = `/api/providers/${id}`;
    let interrupted = 0;

    for (const lifeMs of fc.sample(fc.noBias(fc.nat(LONGEST_LIFE_MS)), { seed: 1, numRuns: KILLS })) {
      version++;
      const crawl = await server.admin('POST', `${path}/crawls`);
      await sleep(lifeMs);
      const [{ pages }, { status }] = await Promise.all([
        server.admin('GET', `${path}/pages`),
        server.admin('GET', `/api/crawls/${crawl.id}`),
        server.admin('PATCH', path, { json: { name: `Site ${version}` } }),
      ]);
      await server.stop('SIGKILL');
      if (status === 'running') interrupted++;

      server = await serve(data);
      expect(await server.admin('GET', path)).toMatchObject({ name: `Site ${version}` });
      expect((await server.admin('GET', `/api/crawls/${crawl.id}`)).status).toMatch(
        status === 'done' ? 'done' : /running|done/,
      );
      const versions = await versionsIn(server);
      for (const { title } of pages.filter((page) => page.factCount > 0)) {
        const [page, acknowledged] = title.split('v');
        expect(versions.get(page)).toBeGreaterThanOrEqual(Number(acknowledged));
      }
    }

    expect(interrupted).toBeGreaterThan(KILLS / 5);
    expect(await server.crawl(id)).toMatchObject({ status: 'done', pages: PAGES });
    await server.crawl(id);
    expect([...(await versionsIn(server)).values()]).toEqual(Array(PAGES).fill(version));
    expect(await server.select('SELECT DISTINCT ?mark { ?thing schema:alternateName ?mark }')).toHaveLength(
      PAGES,
    );
  },
);

test('a full disk stops a crawl with a clear error, loses nothing, and the next crawl completes', async () => {
  const site = await siteOf(people('Ann'));
  const server = await serve(folderOf());
  const { id } = await server.harvest(site.index, { extractors: EXTRACTORS });
  const limitFilesTo = (bytes: number | string) =>
    execFileSync('prlimit', [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
  const names = async () =>
    (await server.select('SELECT ?name { ?who schema:jobTitle [] ; schema:name ?name }')).map(
      ({ name }) => name,
    );

  for (let page = 0; page < 60; page++) {
    site.pages[`/${page}`] = person(`N${page}`, `<!--${randomBytes(100_000).toString('base64')}-->`);
  }
  limitFilesTo(3_000_000);
  expect(await server.crawl(id)).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(/disk .* is full/),
  });
  expect(await names()).toContain('Ann');

  limitFilesTo('unlimited');
  await expect.poll(async () => (await server.crawl(id)).status, { timeout: 60_000 }).toBe('done');
  expect(await names()).toHaveLength(61);
});
