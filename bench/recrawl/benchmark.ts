/**
 * What a recrawl costs, and how memory grows with a site. Both run `ontoloom crawl`'s path in a process of
 * its own, against a site on loopback with no delay.
 *
 *   npm run bench -- recrawl cpu [PAGES]            real pages, repeated to that number (1,500)
 *   npm run bench -- recrawl memory [SMALL LARGE]   small made-up pages (1,000 and 10,000)
 */

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import type { CrawlView } from 'ontoloom';
import { temporaryFolder } from '../../test/support/server.js';
import type { Answer } from '../../test/support/site.js';
import { startSite } from '../../test/support/site.js';
import { medianRun } from '../median.js';
import type { Cost } from '../process-tree.js';
import { costOf } from '../process-tree.js';
import { realPages } from '../real-pages.js';

type Crawl = () => Promise<Cost & CrawlView>;

const rounded = (value: number, digits = 1): number => Number(value.toFixed(digits));

async function withCrawler<Result>(
  count: number,
  pageOf: (page: number) => Answer,
  work: (crawl: Crawl) => Promise<Result>,
): Promise<Result> {
  const site = await startSite(
    Object.fromEntries(Array.from({ length: count }, (_, page) => [`/${page}`, pageOf(page)])),
  );
  const data = temporaryFolder();
  const crawler = fork(new URL('crawler.js', import.meta.url), [data, site.index], { execArgv: [] });
  await once(crawler, 'message');
  try {
    return await work(async () => {
      const reply = once(crawler, 'message');
      crawler.send('crawl');
      const cost = await costOf(crawler.pid!, () => reply);
      const [crawl] = (await reply) as [CrawlView];
      const hasSiteError = crawl.diagnostics.some(({ severity }) => severity === 'error');
      if (crawl.status !== 'done' || crawl.pages !== count || hasSiteError) {
        throw new Error(`The crawl ended ${JSON.stringify(crawl)}.`);
      }
      return { ...cost, ...crawl };
    });
  } finally {
    crawler.disconnect();
    await Promise.all([once(crawler, 'exit'), site.close()]);
    rmSync(data, { recursive: true });
  }
}

async function compareCpu(count = 1500): Promise<void> {
  const bodies = Object.values(realPages());
  let answers304 = true;
  const pageOf =
    (page: number): Answer =>
    (request, response) => {
      const headers = { 'content-type': 'text/html', etag: `"${page}"` };
      if (answers304 && request.headers['if-none-match'] === headers.etag) {
        response.writeHead(304, headers).end();
      } else response.writeHead(200, headers).end(bodies[page % bodies.length]);
    };
  const crawlThrice = async (crawl: Crawl) => {
    answers304 = true;
    const [first, conditional] = [await crawl(), await crawl()];
    answers304 = false;
    return { 'first crawl': first, 'recrawl, 304': conditional, 'recrawl, whole bodies': await crawl() };
  };
  const crawls = await medianRun(
    () => withCrawler(count, pageOf, crawlThrice),
    (run) => run['recrawl, whole bodies'].cpuSeconds / run['first crawl'].cpuSeconds,
  );
  const rows = Object.entries(crawls).map(([name, { cpuSeconds, seconds, factsAdded, factsRemoved }]) => ({
    [`${count} pages`]: name,
    seconds: rounded(seconds),
    'CPU s': rounded(cpuSeconds),
    'of the first': rounded(cpuSeconds / crawls['first crawl'].cpuSeconds, 3),
    'facts written': factsAdded + factsRemoved,
  }));
  console.table(rows);
}

async function compareMemory(small = 1000, large = 10_000): Promise<void> {
  const pageOf = (page: number): Answer => {
    const data = { '@context': 'https://schema.org', '@type': 'Product', name: `Carpet ${page}`, sku: page };
    const text = `Carpet ${page} was woven in Lyon from ${(page % 9) + 2} kinds of wool, and took a year to make.`;
    return `<title>Carpet ${page}</title><script type="application/ld+json">${JSON.stringify(data)}</script>
      <nav><a href="/0">Home</a> <a href="/${page + 1}">Next</a></nav><main><h1>Carpet ${page}</h1><p>${text}</main>`;
  };
  const peaks: number[] = [];
  for (const count of [small, large]) {
    peaks.push((await withCrawler(count, pageOf, (crawl) => crawl())).peakMegabytes);
  }
  console.table(
    [small, large].map((pages, index) => ({
      pages,
      'peak MB': Math.round(peaks[index]),
      ratio: rounded(peaks[index] / peaks[0], 2),
    })),
  );
}

const [part = 'cpu', ...sizes] = process.argv.slice(2);
const compare = { cpu: compareCpu, memory: compareMemory }[part];
if (!compare) throw new Error('Choose `cpu` or `memory`.');
await compare(...sizes.map(Number));
