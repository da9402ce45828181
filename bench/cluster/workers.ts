/** The same slow sites, harvested from nothing by one worker and by two, each in a process of its own. */

import { deepStrictEqual } from 'node:assert';
import { rmSync } from 'node:fs';
import { spawnServer } from '../../test/support/command.js';
import { temporaryFolder } from '../../test/support/server.js';
import { createDatabase, startPostgres, startValkey } from '../../test/support/services.js';
import type { Site } from '../../test/support/site.js';
import { startSite } from '../../test/support/site.js';
import { spawnWorker } from '../../test/support/worker.js';
import { medianRun } from '../median.js';

const SITES = 8;
const PAGES_PER_SITE = 15;
const LATENCY_MS = 2000;
/** Far below what the sites' politeness allows together, so that a worker's own limit is the one that binds. */
const PAGES_AT_ONCE = 4;

const REGISTRATION = { extractors: ['embedded'] };

function slowSite(site: number): Promise<Site> {
  const pages = Array.from({ length: PAGES_PER_SITE }, (_none, page) => {
    const item = JSON.stringify({
      '@context': 'https://schema.org',
      '@type': 'Person',
      name: `P ${site} ${page}`,
    });
    const html = `<title>Page ${page}</title><script type="application/ld+json">${item}</script>`;
    return [`/${page}`, (_request, response) => setTimeout(() => response.end(html), LATENCY_MS)];
  });
  return startSite(Object.fromEntries(pages));
}

async function secondsWith(count: number, sites: Site[], postgresUrl: string): Promise<number> {
  const valkey = await startValkey();
  const env = {
    ONTOLOOM_DATABASE_URL: await createDatabase(postgresUrl),
    ONTOLOOM_QUEUE_URL: valkey.url,
    ONTOLOOM_CRAWL_CONCURRENCY: String(PAGES_AT_ONCE),
    ONTOLOOM_REPLICAS: '1',
  };
  const data = temporaryFolder();
  const warmUp = await startSite(
    Object.fromEntries(Array.from({ length: 12 }, (_none, page) => [`/${page}`, '<title>Page</title>'])),
  );
  const server = await spawnServer(['serve', '--data', data, '--allow-host', '127.0.0.1'], { env });
  const workers = await Promise.all(Array.from({ length: count }, () => spawnWorker(env)));
  try {
    // Threads, models and ontologies load with the first crawl, however many workers there are.
    await server.harvest(warmUp.index, REGISTRATION);
    const start = performance.now();
    const providers = await Promise.all(sites.map(({ index }) => server.harvest(index, REGISTRATION)));
    const seconds = (performance.now() - start) / 1000;
    for (const { crawl } of providers) {
      deepStrictEqual([crawl.status, crawl.outcomes.added], ['done', PAGES_PER_SITE]);
    }
    return seconds;
  } finally {
    await Promise.all([server, ...workers].map((process) => process.stop()));
    await Promise.all([warmUp.close(), valkey.close()]);
    rmSync(data, { recursive: true });
  }
}

export async function measureWorkers(): Promise<void> {
  const sites = await Promise.all(Array.from({ length: SITES }, (_none, site) => slowSite(site)));
  const postgres = await startPostgres();
  try {
    const times: number[] = [];
    for (const count of [1, 2]) {
      const seconds = await medianRun(() => secondsWith(count, sites, postgres.url));
      times.push(seconds);
      console.log(
        `${count} worker(s): ${seconds.toFixed(1)} s, ${((SITES * PAGES_PER_SITE) / seconds).toFixed(1)} pages/s`,
      );
    }
    console.log(`Two workers are ${(times[0] / times[1]).toFixed(2)} times as fast as one.`);
  } finally {
    await Promise.all([postgres, ...sites].map((service) => service.close()));
  }
}
