/** What a provider's own patterns leave out goes at once: it is no finding, and is never held. */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { ROWS_AT_ONCE } from '../../store/pages.js';
import type { StepContext } from '../context.js';
import { isStartOfDiscovery, UrlFilter } from '../listing/url-filter.js';
import { removePage } from '../pages/extract-page.js';

export async function removeLeftOut({ crawl, database, provider, writer }: StepContext): Promise<void> {
  const filter = new UrlFilter(provider);
  if (filter.isEmpty) return;
  const pages = database
    .selectFrom('pages')
    .leftJoin('pageBodies', (join) =>
      join
        .onRef('pageBodies.providerId', '=', 'pages.providerId')
        .onRef('pageBodies.url', '=', 'pages.url')
        .on('state', '=', 'kept'),
    )
    .select(['pages.providerId', 'pages.url', 'role', 'listedBy', 'finalUrl'])
    .where('pages.providerId', '=', provider.id)
    .where('role', '!=', 'catalogue')
    .orderBy('pages.url')
    .limit(ROWS_AT_ONCE);

  for (let after = ''; ; await yieldToOthers()) {
    const some = await pages.where('pages.url', '>', after).execute();
    if (some.length === 0) return;
    const leftOut = some.filter(({ url, role, listedBy, finalUrl }) => {
      if (isStartOfDiscovery(provider, { url, listedBy })) return false;
      return (
        (role === 'listed' && !filter.admits(url)) || [url, finalUrl ?? url].some((at) => filter.excludes(at))
      );
    });
    if (leftOut.length > 0) {
      await writer.commit(crawl.id, async (commit) => {
        for (const page of leftOut) await removePage(commit, page);
      });
    }
    after = some.at(-1)!.url;
  }
}
