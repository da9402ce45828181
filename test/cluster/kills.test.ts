import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { spawnServer } from '../support/command.js';
import { temporaryFolder } from '../support/server.js';
import { createDatabase, startPostgres, startValkey } from '../support/services.js';
import { startSite } from '../support/site.js';
import { startMirror } from '../support/virtuoso.js';
import { spawnWorker } from '../support/worker.js';

const PAGES = 60;
const PATIENT = { timeout: 200_000, interval: 20 };

/** Each page says `p7v3` in its title and in its data, which go to two graphs. */
const MARKS = `SELECT ?title ?name {
  { GRAPH ?g { ?page dcterms:title ?title } } UNION { GRAPH ?g { ?thing schema:alternateName ?name } } }`;

let version = 0;
let site, postgres, valkey, virtuoso, server, worker, env, providerId;
const data = temporaryFolder();
const serve = () => spawnServer(['serve', '--data', data, '--allow-host', '127.0.0.1'], { env });

beforeAll(async () => {
  const pageOf = (page: number) => (_request, response) => {
    const mark = `p${page}v${version}`;
    const item = JSON.stringify({ '@context': 'https://schema.org', '@type': 'Thing', alternateName: mark });
    setTimeout(
      () => response.end(`<title>${mark}</title><script type="application/ld+json">${item}</script>`),
      100,
    );
  };
  site = await startSite(
    Object.fromEntries(Array.from({ length: PAGES }, (_, page) => [`/${page}`, pageOf(page)])),
  );
  [postgres, valkey, virtuoso] = await Promise.all([startPostgres(), startValkey(), startMirror()]);
  env = {
    ONTOLOOM_DATABASE_URL: await createDatabase(postgres.url),
    ONTOLOOM_QUEUE_URL: valkey.url,
    ONTOLOOM_SPARQL_ENDPOINT: virtuoso.endpoint,
    ONTOLOOM_EXTRACTION_WORKERS: '2',
  };
  [server, worker] = await Promise.all([serve(), spawnWorker(env)]);
  providerId = (await server.harvest(site.index, { extractors: ['embedded'] })).id;
});

afterAll(async () => {
  const ends = await Promise.all([server?.stop(), worker?.stop()]);
  await Promise.all([site, postgres, valkey, virtuoso].map((service) => service?.close()));
  rmSync(data, { recursive: true });
  expect(ends).toMatchObject([{ code: 0 }, { code: 0 }]);
});

/** The pages' marks, after a check that each page is there once and whole. */
async function marks(): Promise<string[]> {
  const rows = await server.select(MARKS);
  const [titles, names] = ['title', 'name'].map((column) => rows.flatMap((row) => row[column] ?? []).sort());
  expect(names).toEqual(titles);
  expect(titles).toHaveLength(PAGES);
  return titles;
}

const restart = (service: () => { kill(): Promise<void>; restart(): Promise<void> }) => async () => {
  await service().kill();
  await sleep(1500);
  await service().restart();
};

test.each([
  ['a worker', async () => void (await worker.stop('SIGKILL'), (worker = await spawnWorker(env)))],
  ['the server', async () => void (await server.stop('SIGKILL'), (server = await serve()))],
  ['PostgreSQL', restart(() => postgres)],
  ['Virtuoso', restart(() => virtuoso)],
  ['the queue', restart(() => valkey)],
])(
  'killing %s in mid-crawl loses nothing, shows no half page, and the crawl completes',
  async (_victim, kill) => {
    version++;
    site.requests.length = 0;
    const { id } = await server.admin('POST', `/api/providers/${providerId}/crawls`);
    await expect.poll(() => site.requests.length, PATIENT).toBeGreaterThan(PAGES * 0.7);
    await kill();

    let crawl;
    do {
      await marks();
      crawl = await server.admin('GET', `/api/crawls/${id}`);
      await sleep(100);
    } while (crawl.status === 'running');
    expect(crawl).toMatchObject({ status: 'done', pages: PAGES, outcomes: { changed: PAGES } });
    expect((await marks()).filter((mark) => !mark.endsWith(`v${version}`))).toEqual([]);
    const mirrored =
      'SELECT ?name { GRAPH ?g { ?thing <https://schema.org/alternateName> ?name } FILTER(STRENDS(STR(?g), ":merged")) }';
    await expect
      .poll(async () => (await virtuoso.select(mirrored)).map(({ name }) => name).sort(), PATIENT)
      .toEqual(await marks());
  },
);
