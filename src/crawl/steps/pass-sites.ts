/** The site pass: one graph for each site and extractor, from the pages' summaries. */

import type { SiteJob, SiteModels, SiteOutcome } from '../../extract/pipeline/jobs.js';
import { iri } from '../../rdf/term.js';
import { pagesWithBodies } from '../../store/bodies.js';
import { digestOf } from '../../store/digest.js';
import { inKeyOrder, ROWS_AT_ONCE } from '../../store/pages.js';
import { readSummaries } from '../../store/readings.js';
import { indexLabels } from '../../store/search/search-index.js';
import { replaceViews } from '../../store/site-views.js';
import type { SiteRow } from '../../store/sites.js';
import { changeSite, sitesOf, sitesWithBodies } from '../../store/sites.js';
import type { StepContext } from '../context.js';
import { inParallel } from '../gate.js';
import { storeFull } from '../pages/extract-page.js';
import { putPageOutputs } from './put-page-outputs.js';

interface Summarized {
  readonly providerId: string;
  readonly url: string;
  readonly finalUrl: string;
  readonly summaryDigest: string | null;
  readonly aliasOf: string | null;
}

export async function passSites(context: StepContext): Promise<void> {
  const { crawl, database, extraction, provider, writer } = context;
  const inhabited = new Set(await sitesWithBodies(database, provider.id));
  await inParallel(await sitesOf(database, provider.id), extraction.size, async (site) => {
    if (inhabited.has(site.origin)) return passSite(context, site);
    const { providerId, origin } = site;
    await writer.commit(crawl.id, async (commit) => {
      await commit.removeGraphs({ providerId, url: origin, scope: 'site' });
      await indexLabels(commit.transaction, { providerId, url: origin, scope: 'site' });
      await commit.transaction
        .deleteFrom('sites')
        .where((row) => row.and({ providerId, origin }))
        .execute();
    });
  });
}

async function passSite(context: StepContext, site: SiteRow): Promise<void> {
  const { crawl, profile, writer } = context;
  const listed = await summarizedPagesOf(context, site);
  const pages = onceEach(listed);
  const summaryDigests = pages.map((page) => `${page.finalUrl} ${page.summaryDigest}`);
  const digest = digestOf([profile.sitePassDigest, site.models, ...summaryDigests]);
  if (digest === site.passedWith) return;

  const { outputs, pageOutputs = [], views = {}, diagnostics } = await runPass(context, site, pages);
  const hasFailed = diagnostics.some(({ severity }) => severity === 'error');
  const isFull = (await putPageOutputs(context, listed, pageOutputs)) === 'full';
  const place = { providerId: site.providerId, url: site.origin, scope: 'site' } as const;
  await writer.commit(crawl.id, async (commit) => {
    // A pass that was given up has no outputs, which must not be taken for empty graphs.
    const isGivenUp = hasFailed && outputs.length === 0;
    // The origin stands for the site. With a slash it would be the home page, which holds none of these facts.
    const stored = !isGivenUp && (await writer.putGraphs(commit, place, iri(site.origin), outputs));
    const lacksRoom = isFull || stored === 'full';
    await indexLabels(commit.transaction, place);
    await changeSite(commit.transaction, site, {
      passedWith: hasFailed || lacksRoom ? null : digest,
      passDiagnostics: JSON.stringify(lacksRoom ? [storeFull(writer.refusal)] : diagnostics),
    });
    const kept = outputs.filter(({ graph }) => graph === 'keep').map(({ extractor }) => extractor);
    if (!isGivenUp) await replaceViews(commit.transaction, site, views, kept);
  });
}

async function summarizedPagesOf({ database }: StepContext, site: SiteRow): Promise<Summarized[]> {
  const rows = inKeyOrder('rank', (after) =>
    pagesWithBodies(database, site.providerId)
      .select(['pages.providerId', 'pages.url', 'finalUrl', 'summaryDigest', 'aliasOf', 'pageBodies.rank'])
      .where('site', '=', site.origin)
      .where('summaryDigest', 'is not', null)
      // Pages that came with a held removal must not change what is said of the others.
      .where('newcomer', '=', 0)
      .where('pageBodies.rank', '>', after)
      .orderBy('pageBodies.rank')
      .limit(ROWS_AT_ONCE)
      .execute(),
  );
  const pages: Summarized[] = [];
  for await (const row of rows) pages.push(row);
  return pages;
}

/** In the order of their final URLs, and once each, even if several listed URLs lead to one. */
function onceEach(pages: readonly Summarized[]): Summarized[] {
  const byFinalUrl = new Map(pages.map((page) => [page.finalUrl, page]));
  return [...byFinalUrl.values()].sort((one, other) => (one.finalUrl < other.finalUrl ? -1 : 1));
}

async function runPass(
  context: StepContext,
  site: SiteRow,
  summarized: readonly Summarized[],
): Promise<SiteOutcome> {
  if (summarized.length === 0) return { outputs: [], diagnostics: [] };
  const pages: SiteJob['pages'][number][] = [];
  for (const page of summarized) {
    const summaries = await readSummaries(context.database, page);
    if (summaries) pages.push({ url: page.finalUrl, summaries });
  }
  const job = { origin: site.origin, models: JSON.parse(site.models) as SiteModels, pages };
  return context.extraction.site(job, context.profile, context.signal);
}
