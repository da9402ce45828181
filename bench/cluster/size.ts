/** Stores a made-up community's pages in PostgreSQL, reasons, fills Virtuoso, asks every shipped template, and starts again. */

import { deepStrictEqual } from 'node:assert';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { Ontoloom } from 'ontoloom';
import { listen } from 'ontoloom/server';
import { openDatabase } from '../../dist/store/database.js';
import { ADMIN_TOKEN, apiAt, temporaryFolder, TEST_SETTINGS } from '../../test/support/server.js';
import { createDatabase, startPostgres } from '../../test/support/services.js';
import { startWritableVirtuoso } from '../../test/support/virtuoso.js';
import { cpuSeconds } from '../cpu-time.js';
import { usageOf } from '../process-tree.js';
import { storeCommunity } from './community.js';

/** Virtuoso's buffers for each million stated quads. */
const BUFFER_MEGABYTES = 200;

/** Up to this many quads, the embedded engine checks each answer. */
const MOST_CHECKED = 1_000_000;

/** Values for the templates that need some. */
const PARAMETERS: Record<string, string> = {
  'fact-source': 'subject=https://journal.example/article/1',
  instances: 'class=https://schema.org/Person',
  'page-facts': 'url=https://journal.example/page/1',
  'researcher-email': 'lastName=m%C3%BCller 7',
};

/** Templates with their optional values, and the widest questions of the web app. */
const OTHER_PATHS = [
  'templates/articles?title=question 17',
  'templates/articles?page=40',
  'templates/events?from=2025-06-01',
  'templates/people?name=son 12',
  'templates/products?maxPrice=20',
  'templates/publications?author=https://journal.example/researcher/7',
  'summary',
  'describe?iri=https://journal.example/article/1',
].map((path) => `/api/${path}`);
const FRESHNESS = `SELECT ?provider (COUNT(*) AS ?pages) (MAX(?time) AS ?changed) {
  ?graph ol:extractor "embedded" ; prov:wasAttributedTo ?provider ; prov:generatedAtTime ?time
} GROUP BY ?provider`;

export async function measureSize(quads: number): Promise<void> {
  const megabytes = Math.max(256, Math.ceil(quads / 1e6) * BUFFER_MEGABYTES);
  const [postgres, virtuoso] = await Promise.all([startPostgres(), startWritableVirtuoso({ megabytes })]);
  const data = temporaryFolder();
  const databaseUrl = await createDatabase(postgres.url);
  const options = { ...TEST_SETTINGS, data, databaseUrl, sparqlEndpoint: virtuoso.endpoint };

  /** Memory is resident memory at the end. PostgreSQL's counts its shared buffers once for each process. */
  async function timed<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const cpuOfServices = () => usageOf(postgres.pid()).cpuSeconds + usageOf(virtuoso.pid()).cpuSeconds;
    const [start, cpu, servicesCpu] = [performance.now(), cpuSeconds(), cpuOfServices()];
    const result = await work();
    console.log(
      `${name}: ${((performance.now() - start) / 1000).toFixed(2)} s`,
      `(CPU: Ontoloom ${(cpuSeconds() - cpu).toFixed(1)} s, services ${(cpuOfServices() - servicesCpu).toFixed(1)} s);`,
      `MB: Ontoloom ${Math.round(process.memoryUsage.rss() / 1e6)},`,
      `PostgreSQL ${Math.round(usageOf(postgres.pid()).megabytes)}, Virtuoso ${Math.round(usageOf(virtuoso.pid()).megabytes)}`,
    );
    return result;
  }

  let loom: Ontoloom | undefined;
  try {
    await timed('Store the pages', () => storeCommunity(data, quads, databaseUrl));
    loom = await Ontoloom.open(options);
    await timed('Load and reason', () => loom!.reasoning.contradictions());
    await timed('Fill Virtuoso', () => loom!.sparql.start());

    console.log((await loom.metrics.metrics()).match(/^ontoloom_\w*(?:triples|quads).*/gm)?.join('\n'));
    const server = await listen(loom);
    const api = apiAt(server.url);
    const templates = (await loom.templates.list()).map(
      ({ name }) => `/api/templates/${name}?${PARAMETERS[name] ?? ''}`,
    );
    const answers = new Map<string, unknown>();
    for (const path of [
      ...templates,
      ...OTHER_PATHS,
      `/sparql?${new URLSearchParams({ query: FRESHNESS })}`,
    ]) {
      const { status, json } = await timed(path.slice(0, 60), () =>
        api.call('GET', path, { token: ADMIN_TOKEN }),
      );
      const rows = (json.results?.bindings ?? json).length;
      if (status !== 200 || rows !== undefined) {
        console.log(status === 200 ? `  ${rows} rows` : `  FAILED: ${json.detail}`);
      }
      if (status !== 200) process.exitCode = 1;
      if (rows !== undefined) answers.set(path, json);
    }
    await server.close();
    await loom.close();

    if (quads <= MOST_CHECKED) {
      loom = await Ontoloom.open({ ...options, sparqlEndpoint: '', queryTimeoutMs: 120_000 });
      const embedded = await listen(loom);
      for (const [path, json] of answers) {
        deepStrictEqual(
          json,
          (await apiAt(embedded.url).call('GET', path, { token: ADMIN_TOKEN })).json,
          path,
        );
      }
      console.log(`The embedded engine gives the same ${answers.size} answers.`);
      await embedded.close();
      await loom.close();
    }

    await timed('Start again, and resume the feed', async () => {
      loom = await Ontoloom.open(options);
      await loom.templates.put('later', 'ASK {}');
      await loom.sparql.start();
    });
    await virtuoso.sql('checkpoint;');
    const database = await openDatabase(loom.settings);
    const { rows } = await sql<{
      bytes: number;
    }>`select pg_database_size(current_database()) as bytes`.execute(database);
    await database.destroy();
    console.log(
      `On disk: PostgreSQL ${Math.round(rows[0].bytes / 1e6)} MB,`,
      `Virtuoso ${Math.round(statSync(join(virtuoso.folder, 'virtuoso.db')).size / 1e6)} MB.`,
      `Ontoloom's peak memory: ${Math.round(process.resourceUsage().maxRSS / 1000)} MB.`,
    );
  } finally {
    await loom?.close();
    await Promise.all([postgres.close(), virtuoso.close()]);
    rmSync(data, { recursive: true });
  }
}
