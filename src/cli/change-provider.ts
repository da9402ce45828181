import type { CrawlView } from '../api/crawls.js';
import type { ProviderChange, ProviderView } from '../api/providers.js';
import type { Client } from './client.js';
import { providerPath } from './client.js';
import { followCrawl } from './crawl-report.js';
import { printMessage } from './output.js';

/** New patterns or extractors apply to the kept pages at once, so no later crawl would tell what they did. */
export async function changeProvider(
  client: Client,
  id: string,
  json: ProviderChange,
): Promise<ProviderView> {
  const path = providerPath(id);
  const latestCrawl = async (): Promise<CrawlView | undefined> =>
    (await client.json<CrawlView[]>('GET', `${path}/crawls`))[0];
  const before = await latestCrawl();
  const changed = await client.json<ProviderView>('PATCH', path, { json });
  const after = await latestCrawl();
  if (after?.trigger === 'refresh' && after.id !== before?.id) {
    const { factsAdded, factsRemoved } = await followCrawl(client, after.id);
    if (factsAdded + factsRemoved > 0) {
      printMessage(`The new settings added ${factsAdded} facts and removed ${factsRemoved}.`);
    }
  }
  return changed;
}
