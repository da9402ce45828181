/** A crawl and its pages in words. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { ACTIVITIES } from '../api/crawl-steps.js';
import type { CrawlView, PageList } from '../api/crawls.js';
import type { ThingsView } from '../api/things.js';
import type { Diagnostic } from '../problems/diagnostic.js';
import type { Client } from './client.js';
import { providerPath } from './client.js';
import { globalOptionsOf } from './options.js';
import { EXIT_CODES, print, printMessage, showProgress } from './output.js';
import { describeBriefly } from './things-report.js';

/** A short crawl is reported at once, and a long one is not slowed by counting its pages. */
const FIRST_POLL_MS = 50;
const LONGEST_POLL_MS = 500;
const POLL_GROWTH = 1.2;
const FAILURES_SHOWN = 5;

export async function followCrawl(client: Client, id: string): Promise<CrawlView> {
  for (let pauseMs = FIRST_POLL_MS; ; pauseMs = Math.min(pauseMs * POLL_GROWTH, LONGEST_POLL_MS)) {
    const crawl = await client.json<CrawlView>('GET', `/api/crawls/${id}`);
    showProgress(crawl.endedAt ? '' : describeProgress(crawl));
    if (crawl.endedAt) return crawl;
    await sleep(pauseMs);
  }
}

/** Prints an ended crawl with the first of its failures and what was understood, and sets the exit code. */
export async function reportCrawl(command: Command, client: Client, crawl: CrawlView): Promise<void> {
  print(command, crawl, describeCrawl);
  if (crawl.status !== 'done') {
    process.exitCode = crawl.status === 'partial' ? EXIT_CODES.partial : EXIT_CODES.failure;
  }
  if (globalOptionsOf(command).json) return;

  const { providerId, outcomes, diagnostics } = crawl;
  if (outcomes.failed) {
    const query = { outcome: 'failed', limit: FAILURES_SHOWN };
    const { pages } = await client.json<PageList>('GET', `${providerPath(providerId)}/pages`, { query });
    for (const page of pages) {
      printMessage([page.url, ...page.diagnostics.map(describeDiagnostic)].join('\n'));
    }
  }
  if (crawl.pages > 0) printMessage(`Each page's outcome: ontoloom harvest pages ${providerId}`);
  if (diagnostics.some(({ code }) => code === 'removal-held')) {
    printMessage(`To confirm the removal: ontoloom harvest confirm ${providerId}`);
  }
  if (crawl.status !== 'failed') await reportUnderstood(command, client, providerId);
}

async function reportUnderstood(command: Command, client: Client, providerId: string): Promise<void> {
  const lines = describeBriefly(await client.json<ThingsView>('GET', `${providerPath(providerId)}/things`));
  if (lines.length === 0) return;
  print(command, lines, () => ['Understood:', ...lines].join('\n'));
  printMessage(`To see more, or to change it: ontoloom things list ${providerId}`);
}

export function describeCrawl(crawl: CrawlView): string {
  const { providerId, status, endedAt, pages, outcomes, factsAdded, factsRemoved, error, diagnostics } =
    crawl;
  if (!endedAt) return `${providerId}: ${describeProgress(crawl)}`;
  const counts = describeOutcomes(outcomes);
  const size = `${pages} ${pages === 1 ? 'page' : 'pages'}${counts && ` (${counts})`}`;
  return [
    `${providerId}: ${status}. ${size}, ${factsAdded} facts added, ${factsRemoved} removed.`,
    ...(crawl.leftOut > 0 ? [`Left out by the provider's patterns: ${crawl.leftOut}.`] : []),
    ...(error ? [error] : []),
    ...diagnostics.filter(({ message }) => !error?.includes(message)).map(describeDiagnostic),
  ].join('\n');
}

export function describeOutcomes(outcomes: CrawlView['outcomes']): string {
  return Object.entries(outcomes)
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(', ');
}

export function describeDiagnostic({ severity, code, message, line }: Diagnostic): string {
  return `  ${severity} [${code}]${line ? ` line ${line}` : ''}: ${message}`;
}

function describeProgress({ step, pages, listed }: CrawlView): string {
  return `${ACTIVITIES[step]}: ${pages} of ${listed} pages`;
}
