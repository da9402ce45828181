import type { Command } from 'commander';
import type { CrawlId, CrawlView } from '../../api/crawls.js';
import type { ProviderChange, ProviderView } from '../../api/providers.js';
import { Problem } from '../../problems/problem.js';
import { hostAndPortOf } from '../../settings/host-and-port.js';
import { changeProvider } from '../change-provider.js';
import type { Client } from '../client.js';
import { providerPath } from '../client.js';
import { withClient } from '../connect.js';
import { followCrawl, reportCrawl } from '../crawl-report.js';
import { addUrlPatternOptions, allowHostOption, splitCommas } from '../options.js';

export function addCrawlCommands(program: Command): void {
  addUrlPatternOptions(program.command('crawl'))
    .description('harvest the pages that an index lists; run it again to harvest what has changed')
    .argument(
      '<index>',
      "the URL of a list of pages, a sitemap, a feed or a catalogue; with --discover, a site's address",
    )
    .option('--name <name>', "the provider's name (default: the index's host)")
    .option('--schedule <when>', 'when a server crawls it again (default: daily)')
    .option('--ontology <name>', "where the names in the pages' annotations resolve")
    .option('--extractors <names>', 'only these, separated by commas', splitCommas)
    .option('--discover', "find the pages from the site's sitemaps or links")
    .option('--render', "run the pages' scripts in a browser first")
    .addOption(allowHostOption())
    .action(crawl);
}

async function crawl(
  written: string,
  { allowHost: _allowHost, ...choices }: ProviderChange & { allowHost?: string[] },
  command: Command,
): Promise<void> {
  const index = URL.parse(written.trim());
  if (!index || !/^https?:$/.test(index.protocol)) {
    const remedy = 'To harvest local files, serve their folder over HTTP, or use `ontoloom extract FILE`.';
    throw new Problem('invalid', `The index must be an http or https URL, not "${written}". ${remedy}`);
  }
  await withClient(
    command,
    async (client) => {
      const { id } = await start(client, index, choices);
      await reportCrawl(command, client, await followCrawl(client, id));
    },
    { allowHosts: [hostAndPortOf(index)], mayCreate: true },
  );
}

/** An index that is registered already keeps its provider. */
async function start(client: Client, index: URL, choices: ProviderChange): Promise<CrawlId> {
  const providers = await client.json<ProviderView[]>('GET', '/api/providers');
  const known = providers.find(
    ({ index: url, status }) => status !== 'pending' && new URL(url).href === index.href,
  );
  if (known) {
    if (Object.keys(choices).length > 0) await changeProvider(client, known.id, choices);
    return client.json('POST', `${providerPath(known.id)}/crawls`);
  }
  const json = { name: index.hostname, email: 'operator@localhost', index: index.href, ...choices };
  const { id, status } = await client.json<ProviderView>('POST', '/api/providers', { json });
  if (status === 'pending') {
    throw new Problem('forbidden', `${id} is registered, and is crawled once the operator has approved it.`);
  }
  const [first] = await client.json<[CrawlView]>('GET', `${providerPath(id)}/crawls`);
  return first;
}
