/** The provider's view of its harvest. With `--server`, these need only that provider's token. */

import type { Command } from 'commander';
import type {
  ChangeList,
  CrawlId,
  CrawlView,
  HarvestStatus,
  PageDetail,
  PageList,
  PageView,
  Preview,
} from '../../api/crawls.js';
import { Problem } from '../../problems/problem.js';
import { hostAndPortOf } from '../../settings/host-and-port.js';
import type { Client } from '../client.js';
import { providerPath } from '../client.js';
import { callApi, withClient } from '../connect.js';
import {
  describeCrawl,
  describeDiagnostic,
  describeOutcomes,
  followCrawl,
  reportCrawl,
} from '../crawl-report.js';
import { allowHostOption } from '../options.js';
import { formatTable, print } from '../output.js';
import { readText } from '../read-text.js';

interface Call {
  readonly client: Client;
  readonly command: Command;
  /** The provider's path in the API. */
  readonly path: string;
}

const ROWS_PER_REQUEST = 1000;

export function addHarvestCommands(program: Command): void {
  const harvest = program.command('harvest').description("see and steer a provider's harvest");
  const add = (name: string, description: string, work: (call: Call) => Promise<void>): Command =>
    harvest
      .command(name)
      .description(description)
      .argument('<provider>', "the provider's id")
      .action(function (this: Command, id: string) {
        return withClient(this, (client) => work({ client, command: this, path: providerPath(id) }));
      });

  add('status', 'the last and next crawl, the totals, and any held removal', showStatus);
  add('history', 'the latest crawls', showHistory);
  add('pages', "each URL's outcome and diagnostics", showPages)
    .option('--outcome <outcome>', 'only these, such as failed, gone or skipped')
    .option('--contains <text>', 'only URLs with this part');
  add('page', "one page's facts and diagnostics", showPage).argument(
    '<url>',
    'as listed, or after redirects',
  );
  add('changes', 'the facts that the last crawl added and removed', showChanges).option(
    '--crawl <id>',
    'another crawl',
  );
  add('start', 'crawl now, and wait for the end', (call) => follow(call, 'crawls')).addOption(
    allowHostOption(),
  );
  add('cancel', 'cancel the crawl under way', cancel);
  add('confirm', 'let a held removal go ahead', (call) => follow(call, 'confirm-removal'));

  harvest
    .command('preview')
    .description('what a page would yield; nothing is stored')
    .argument('<page>', 'a URL, or an HTML file')
    .option('--provider <id>', 'whose choices and lessons apply')
    .action(preview);
}

async function showStatus({ client, command, path }: Call): Promise<void> {
  const status = await client.json<HarvestStatus>('GET', `${path}/status`);
  print(command, status, ({ lastCrawl, nextCrawlAt, pages, outcomes, facts, heldRemoval: held }) =>
    [
      `Pages: ${pages} (${describeOutcomes(outcomes) || 'none'}), with ${facts} facts`,
      `Next crawl: ${nextCrawlAt ?? 'none scheduled'}`,
      ...(held ? [`Held removal: ${held.pages} of the pages, from ${held.since} until ${held.until}`] : []),
      `Last crawl: ${lastCrawl ? `${lastCrawl.createdAt}\n${describeCrawl(lastCrawl)}` : 'none yet'}`,
    ].join('\n'),
  );
}

async function showHistory({ client, command, path }: Call): Promise<void> {
  print(command, await client.json<CrawlView[]>('GET', `${path}/crawls`), (crawls) =>
    formatTable(
      ['id', 'begun', 'trigger', 'status', 'pages', 'added', 'removed'],
      crawls.map(({ id, createdAt, trigger, status, pages, factsAdded, factsRemoved }) => [
        id,
        createdAt,
        trigger,
        status,
        pages,
        factsAdded,
        factsRemoved,
      ]),
    ),
  );
}

async function showPages({ client, command, path }: Call): Promise<void> {
  const replies = await readAll<PageList>(client, `${path}/pages`, command.opts());
  print(
    command,
    replies.flatMap((reply) => reply.pages),
    (pages) => pages.map(describePage).join('\n'),
  );
}

async function showPage({ client, command, path }: Call): Promise<void> {
  const page = await client.json<PageDetail>('GET', `${path}/page`, { query: { url: command.args[1] } });
  print(command, page, () => [describePage(page), ...describeGraphs(page.graphs)].join('\n'));
}

async function showChanges(call: Call): Promise<void> {
  const { client, command } = call;
  const id = command.opts<{ crawl?: string }>().crawl ?? (await lastCrawlOf(call)).id;
  const replies = await readAll<ChangeList>(client, `/api/crawls/${encodeURIComponent(id)}/changes`);
  print(
    command,
    replies.flatMap((reply) => reply.changes),
    (changes) =>
      changes
        .flatMap(({ url, added, removed }) => [
          `# ${url}`,
          ...linesOf(removed, '- '),
          ...linesOf(added, '+ '),
        ])
        .join('\n'),
  );
}

async function follow({ client, command, path }: Call, action: string): Promise<void> {
  const { id } = await client.json<CrawlId>('POST', `${path}/${action}`);
  await reportCrawl(command, client, await followCrawl(client, id));
}

async function cancel(call: Call): Promise<void> {
  const { id, endedAt } = await lastCrawlOf(call);
  if (endedAt) throw new Problem('conflict', 'No crawl is under way.');
  print(call.command, await call.client.json<CrawlView>('POST', `/api/crawls/${id}/cancel`), describeCrawl);
}

async function preview(page: string, { provider }: { provider?: string }, command: Command): Promise<void> {
  const url = /^https?:/i.test(page) ? URL.parse(page) : null;
  const result = await callApi<Preview>(command, 'POST', '/api/preview', {
    json: { providerId: provider, ...(url ? { url: url.href } : { html: await readText(page) }) },
    allowHosts: url ? [hostAndPortOf(url)] : [],
    mayCreate: provider === undefined,
  });
  print(command, result, ({ graphs, diagnostics }) =>
    [...describeGraphs(graphs), ...diagnostics.map(describeDiagnostic)].join('\n'),
  );
}

async function lastCrawlOf({ client, path }: Call): Promise<CrawlView> {
  const [last] = await client.json<CrawlView[]>('GET', `${path}/crawls`, { query: { limit: 1 } });
  if (!last) throw new Problem('not-found', 'This provider has not been crawled yet.');
  return last;
}

async function readAll<Reply extends { next: string | null }>(
  client: Client,
  path: string,
  filter: object = {},
): Promise<Reply[]> {
  const replies: Reply[] = [];
  do {
    const query = { ...filter, limit: ROWS_PER_REQUEST, after: replies.at(-1)?.next ?? undefined };
    replies.push(await client.json<Reply>('GET', path, { query }));
  } while (replies.at(-1)?.next);
  return replies;
}

function describePage({ url, finalUrl, role, outcome, factCount, held, diagnostics }: PageView): string {
  const address = finalUrl && finalUrl !== url ? `${url} -> ${finalUrl}` : url;
  const heading = `${address}${role === 'linked' ? ' (linked)' : ''}: ${outcome}, ${factCount} facts${held ? ', removal held' : ''}`;
  return [heading, ...diagnostics.map(describeDiagnostic)].join('\n');
}

function describeGraphs(graphs: Preview['graphs']): string[] {
  return graphs.flatMap(({ extractor, layer, triples }) => [
    `# ${extractor} (${layer})`,
    ...linesOf(triples),
  ]);
}

function linesOf(triples: readonly (readonly string[])[], mark = ''): string[] {
  return triples.map((triple) => `${mark}${triple.join(' ')} .`);
}
