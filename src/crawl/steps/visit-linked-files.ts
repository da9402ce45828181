/**
 * The metadata files that the kept pages link. Each has a row and graphs of its own, like a page, so it is
 * fetched once however many pages link it, and is asked for even when they are unchanged. It is listed for as
 * long as a kept page links it, so a page that fails or whose removal is held keeps its files too.
 */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { MetadataLink } from '../../extract/metadata-links.js';
import { isBibliography } from '../../extract/metadata-links.js';
import { pagesWithBodies } from '../../store/bodies.js';
import { changeCrawl, diagnosticsIn } from '../../store/crawls.js';
import { inKeyOrder, linkedFilesOf, listLinkedFiles, ROWS_AT_ONCE } from '../../store/pages.js';
import type { StepContext } from '../context.js';
import { PAGES_AT_ONCE, runTask, SITES_AT_ONCE } from '../context.js';
import { inParallel } from '../gate.js';
import { UrlFilter } from '../listing/url-filter.js';
import { removePage } from '../pages/extract-page.js';
import { hostOf, metadataLinksOf } from '../pages/linked-file.js';
import { extractOutdated } from './extract-outdated.js';
import { removeEmptiedFiles } from './remove-emptied.js';

export async function visitLinkedFiles(context: StepContext): Promise<void> {
  const filter = new UrlFilter(context.provider);
  const { links, isAll } = await linksOfKeptPages(context, filter);
  await reviseDiagnostics(context, filter, isAll);
  await removeUnlinked(context, links);
  if (links.size === 0 || context.crawl.trigger === 'refresh') return;
  await list(context, [...links.values()]);
  await visit(context);
  await removeEmptiedFiles(context);
  await extractOutdated(context);
}

/** By URL. Where pages disagree on a file's type, the first in the order of URLs decides. */
async function linksOfKeptPages(
  context: StepContext,
  filter: UrlFilter,
): Promise<{ links: Map<string, MetadataLink>; isAll: boolean }> {
  const { database, profile, provider, settings } = context;
  const links = new Map<string, MetadataLink>();
  if (!profile.extractors.includes('embedded')) return { links, isAll: true };
  const pages = inKeyOrder('url', (after) =>
    database
      .selectFrom('pages')
      .select(['url', 'metadataLinks'])
      .where('providerId', '=', provider.id)
      .where('metadataLinks', 'is not', null)
      .where('url', '>', after)
      .orderBy('url')
      .limit(ROWS_AT_ONCE)
      .execute(),
  );
  let ownHosts: Set<string> | undefined;
  for await (const page of pages) {
    await yieldToOthers();
    ownHosts ??= await hostsOf(context);
    for (const link of metadataLinksOf(page)) {
      if (links.has(link.url) || filter.excludes(link.url)) continue;
      if (isBibliography(link.type) && !ownHosts.has(hostOf(link.url))) continue;
      if (links.size === settings.maxProviderUrls) return { links, isAll: false };
      links.set(link.url, link);
    }
  }
  return { links, isAll: true };
}

/** That of the index, and those at which its pages are kept. */
async function hostsOf({ database, provider }: StepContext): Promise<Set<string>> {
  const places = await pagesWithBodies(database, provider.id)
    .select(['origin', 'site'])
    .distinct()
    .where('role', '=', 'listed')
    .execute();
  return new Set([provider.index, ...places.flatMap(({ origin, site }) => [origin, site])].map(hostOf));
}

async function reviseDiagnostics(
  { crawl, settings, writer }: StepContext,
  filter: UrlFilter,
  isAll: boolean,
): Promise<void> {
  const message = `The pages link more than ${settings.maxProviderUrls} metadata files (maxProviderUrls). The rest are left out.`;
  const limit = isAll ? [] : [{ severity: 'warning', code: 'too-many-links', message }];
  const diagnostics = JSON.stringify([...limit, ...filter.withoutRefuted(diagnosticsIn(crawl.diagnostics))]);
  if (diagnostics === crawl.diagnostics) return;
  await writer.commit(crawl.id, ({ transaction }) =>
    changeCrawl(transaction, { id: crawl.id }, { diagnostics }),
  );
}

async function removeUnlinked(
  { crawl, database, writer }: StepContext,
  links: ReadonlyMap<string, MetadataLink>,
): Promise<void> {
  const files = inKeyOrder('url', (after) =>
    linkedFilesOf(database, crawl.providerId)
      .select(['providerId', 'url'])
      .where('url', '>', after)
      .orderBy('url')
      .limit(ROWS_AT_ONCE)
      .execute(),
  );
  await inParallel(files, PAGES_AT_ONCE, async (file) => {
    if (!links.has(file.url)) await writer.share(crawl.id, (commit) => removePage(commit, file));
  });
}

async function list({ crawl, writer }: StepContext, links: readonly MetadataLink[]): Promise<void> {
  for (let start = 0; start < links.length; start += ROWS_AT_ONCE) {
    const some = links.slice(start, start + ROWS_AT_ONCE);
    await writer.commit(crawl.id, ({ transaction }) => listLinkedFiles(transaction, crawl.providerId, some));
    await yieldToOthers();
  }
}

async function visit(context: StepContext): Promise<void> {
  const { crawl, database } = context;
  const unvisited = linkedFilesOf(database, crawl.providerId).where(
    'visitedIn',
    'is distinct from',
    crawl.id,
  );
  await inParallel(await unvisited.select('origin').distinct().execute(), SITES_AT_ONCE, ({ origin }) => {
    const ofOrigin = unvisited.select(['url', 'rank']).where('origin', '=', origin).orderBy('rank');
    const files = inKeyOrder('rank', (after) =>
      ofOrigin.where('rank', '>', after).limit(ROWS_AT_ONCE).execute(),
    );
    return inParallel(files, PAGES_AT_ONCE, ({ url }) => runTask(context, 'harvest', url));
  });
}
