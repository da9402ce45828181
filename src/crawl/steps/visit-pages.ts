/** The page pass. Each origin goes at its own pace: its sample first, then a draft of its models, then the rest. */

import { bodiesOf } from '../../store/bodies.js';
import { changeCrawl, diagnosticsIn } from '../../store/crawls.js';
import { countPages, inKeyOrder, ROWS_AT_ONCE } from '../../store/pages.js';
import { readReading } from '../../store/readings.js';
import type { StepContext } from '../context.js';
import { PAGES_AT_ONCE, runTask, SITES_AT_ONCE } from '../context.js';
import { inParallel } from '../gate.js';
import { pageUrlOf } from '../listing/entries.js';
import { scopeOf } from '../listing/scope.js';
import { UrlFilter } from '../listing/url-filter.js';
import type { Staged } from '../pages/loss.js';
import { findingsOf, judgedRolesOf } from './findings.js';
import { listUpTo, pageLimitOf } from './read-listing.js';
import { strataOf } from './sample.js';
import { draftModels } from './site-models.js';

/** Where most of an origin's URLs give no page, the search for a sample ends here. */
const ATTEMPTS_PER_SAMPLE_PAGE = 10;
/** An outage of over half of the pages misses all of these less than once in 65,000 times. */
const FIRST_RECHECKS = 16;

export async function visitPages(context: StepContext): Promise<void> {
  await visitListed(context);
  if (context.crawl.listing?.endsWith('links')) await discoverByLinks(context);
  else await recheckSpared(context);
}

async function discoverByLinks(context: StepContext): Promise<void> {
  const { crawl, provider, settings, writer } = context;
  const filter = new UrlFilter(provider);
  const leftOut = new Set<string>();
  const isAll = await followLinks(context, (url) => {
    const isAdmitted = url === pageUrlOf(provider.index) || filter.admits(url);
    if (!isAdmitted) leftOut.add(url);
    return isAdmitted;
  });
  const limit = isAll ? [] : [pageLimitOf(settings.maxDiscoveredPages)];
  const diagnostics = JSON.stringify([
    ...limit,
    ...diagnosticsIn(crawl.diagnostics),
    ...filter.diagnostics(),
  ]);
  await writer.commit(crawl.id, ({ transaction }) =>
    changeCrawl(transaction, { id: crawl.id }, { diagnostics, leftOut: leftOut.size }),
  );
}

/**
 * The pages that their `lastmod` spared would pass for healthy, and so hide how far an outage reaches. If a
 * page that was asked for is emptied, they are asked for too, in ever larger numbers while that finds more.
 */
async function recheckSpared(context: StepContext): Promise<void> {
  const { crawl, database } = context;
  const spared = database
    .selectFrom('pages')
    .select('url')
    .where((row) =>
      row.and({ providerId: crawl.providerId, visitedIn: crawl.id, outcome: 'unchanged', role: 'listed' }),
    )
    .whereRef('fetchedAt', '!=', 'checkedAt')
    .orderBy('rank');
  for (let size = FIRST_RECHECKS, hitBefore = 0; crawl.trigger === 'schedule'; size *= 2) {
    const { emptied, unlisted, rewritten } = await findingsOf(database, crawl, judgedRolesOf(crawl));
    const hit = emptied - unlisted + rewritten;
    if (hit <= hitBefore) return;
    hitBefore = hit;
    const pages = await spared.limit(size).execute();
    await inParallel(pages, PAGES_AT_ONCE, ({ url }) => runTask(context, 'recheck', url));
  }
}

async function visitListed(context: StepContext): Promise<void> {
  const { crawl, database } = context;
  const listed = database
    .selectFrom('pages')
    .where((row) => row.and({ providerId: crawl.providerId, listedIn: crawl.id }));
  const unvisited = listed.where('visitedIn', 'is distinct from', crawl.id);
  const origins = await unvisited.select('origin').distinct().execute();

  await inParallel(origins, SITES_AT_ONCE, async ({ origin }) => {
    const inRankOrder = (pages: typeof listed): typeof listed =>
      pages.where('origin', '=', origin).orderBy('rank');
    const sites = new Set<string>();
    for (const { like, size } of await strataOf(context.profile)) {
      const candidates = inRankOrder(listed)
        .select('url')
        .where('url', 'like', like)
        .limit(size * ATTEMPTS_PER_SAMPLE_PAGE);
      for (const site of await fetchSample(context, await candidates.execute(), size)) sites.add(site);
    }
    for (const site of sites) await draftModels(context, site);

    const pages = inKeyOrder('rank', (after) =>
      inRankOrder(unvisited).select(['url', 'rank']).where('rank', '>', after).limit(ROWS_AT_ONCE).execute(),
    );
    await inParallel(pages, PAGES_AT_ONCE, ({ url }) => runTask(context, 'harvest', url));
  });
}

/** Fetches until the sample is full, and gives the sites for which new bodies came. */
async function fetchSample(
  context: StepContext,
  candidates: { url: string }[],
  size: number,
): Promise<Set<string>> {
  const { crawl, database } = context;
  const sites = new Set<string>();
  let missing = size;
  while (missing > 0 && candidates.length > 0) {
    await inParallel(candidates.splice(0, missing), PAGES_AT_ONCE, async ({ url }) => {
      await runTask(context, 'sample', url);
      const { kept, staged } = await bodiesOf(database, { providerId: crawl.providerId, url });
      if (staged?.fetchedIn === crawl.id) sites.add(staged.site);
      if (kept ?? staged) missing--;
    });
  }
  return sites;
}

/**
 * Breadth first and in the order of rank, so that the same site gives the same pages when the limit cuts in.
 * A page that failed gives the links that it had, so an outage does not cut off the pages behind it.
 * Tells whether all found room under the limit.
 */
async function followLinks(context: StepContext, admits: (url: string) => boolean): Promise<boolean> {
  const { crawl, database, settings, writer } = context;
  const listed = { providerId: crawl.providerId, listedIn: crawl.id };
  let room = settings.maxDiscoveredPages - (await countPages(database, listed));
  let isInScope: ((url: string) => boolean) | undefined;

  for (let depth = 0; ; depth++) {
    const level = await database
      .selectFrom('pages')
      .select(['providerId', 'url', 'outcome', 'replacement', 'factCount'])
      .where((row) => row.and({ ...listed, depth }))
      .orderBy('rank')
      .execute();
    if (!level[0]) return true;
    if (!isInScope) {
      const { kept, staged } = await bodiesOf(database, level[0]);
      isInScope = scopeOf((level[0].replacement ? staged : kept)?.finalUrl ?? level[0].url);
    }

    const links = new Set<string>();
    for (const page of level.filter(({ outcome }) => outcome !== 'gone')) {
      const newest = page.replacement
        ? (JSON.parse(page.replacement) as Staged)
        : await readReading(database, page);
      if (!newest && page.factCount > 0) {
        // Its links were lost to damage, and the pages behind them must not pass for unlisted.
        await writer.commit(crawl.id, ({ transaction }) =>
          changeCrawl(transaction, { id: crawl.id }, { listing: 'partial-links' }),
        );
      }
      for (const link of newest?.links ?? []) {
        if (pageUrlOf(link) === link && isInScope(link) && admits(link)) links.add(link);
      }
      // Enough to fill the room, even if all the pages found so far are among them.
      if (links.size > settings.maxDiscoveredPages) break;
    }
    const { added, isAll } = await listUpTo(
      context,
      Array.from(links, (url) => ({ url })),
      room,
      depth + 1,
    );
    room -= added;
    await visitListed(context);
    if (!isAll) return false;
  }
}
