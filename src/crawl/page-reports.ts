/** What a provider is told of its pages. */

import type { z } from 'zod';
import type {
  ChangeList,
  HarvestStatus,
  PageDetail,
  PageList,
  PagesQuery,
  PageView,
  Paging,
} from '../api/crawls.js';
import { Problem } from '../problems/problem.js';
import { fromLine } from '../rdf/lines.js';
import { unpackTriples } from '../rdf/packed-graph.js';
import type { Triple } from '../rdf/term.js';
import { bodiesOf, findKeptPage } from '../store/bodies.js';
import { netChange } from '../store/crawl-changes.js';
import { diagnosticsIn } from '../store/crawls.js';
import type { Database } from '../store/database.js';
import { graphsAt } from '../store/graphs.js';
import type { PageRow } from '../store/pages.js';
import { findPage, linkedFilesOf, ROWS_AT_ONCE } from '../store/pages.js';
import { readReading } from '../store/readings.js';
import { pageUrlOf } from './listing/entries.js';
import { metadataLinksOf, troubleWith } from './pages/linked-file.js';

type Totals = Pick<HarvestStatus, 'pages' | 'facts' | 'outcomes'> & {
  held: number;
  heldSince: string | undefined;
};

/** A reply ends early once it holds this many triples. */
const TRIPLES_PER_REPLY = 50_000;

export async function totalsOf(database: Database, providerId: string): Promise<Totals> {
  const groups = await database
    .selectFrom('pages')
    .select((row) => [
      'outcome',
      row.fn.countAll().as('pages'),
      row.fn.countAll().filterWhere('hold', '=', 'held').as('held'),
      row.fn.min('emptiedAt').filterWhere('hold', '=', 'held').as('heldSince'),
    ])
    .where('providerId', '=', providerId)
    .groupBy('outcome')
    .execute();
  const { facts } = await database
    .selectFrom('graphs')
    .select((row) => row.fn.sum('size').as('facts'))
    .where('providerId', '=', providerId)
    .executeTakeFirstOrThrow();
  const total = (column: 'pages' | 'held'): number =>
    groups.reduce((sum, group) => sum + Number(group[column]), 0);
  return {
    pages: total('pages'),
    facts: Number(facts),
    outcomes: Object.fromEntries(groups.map((group) => [group.outcome, Number(group.pages)])),
    held: total('held'),
    heldSince: groups.flatMap((group) => group.heldSince ?? []).sort()[0],
  };
}

export async function pageListOf(
  database: Database,
  providerId: string,
  { after = '', limit, outcome, contains }: z.output<typeof PagesQuery>,
): Promise<PageList> {
  const matching = database
    .selectFrom('pages')
    .where((row) => row.and({ providerId, outcome }))
    // Taking a part out changes a URL only if it has that part. Unlike `like`, this knows no wildcards.
    .$if(Boolean(contains), (query) =>
      query.where((row) =>
        row('url', '!=', row.fn<string>('replace', ['url', row.val(contains), row.val('')])),
      ),
    );
  const { total } = await matching.select((row) => row.fn.countAll().as('total')).executeTakeFirstOrThrow();
  const rows = await matching
    .selectAll()
    .where('url', '>', after)
    .orderBy('url')
    .limit(limit + 1)
    .execute();
  const pages = await Promise.all(rows.slice(0, limit).map((row) => viewOf(database, row)));
  return { pages, total: Number(total), next: rows.length > limit ? pages.at(-1)!.url : null };
}

/** Finds the page by its listed or final URL. */
export async function detailOf(database: Database, providerId: string, written: string): Promise<PageDetail> {
  const key = { providerId, url: pageUrlOf(written) ?? written };
  const page =
    (await findPage(database, { providerId, url: written })) ??
    (await findPage(database, key)) ??
    (await findPage(database, (await findKeptPage(database, key)) ?? key));
  if (!page) {
    throw new Problem(
      'not-found',
      `The index of "${providerId}" did not list ${written} when it was last read.`,
    );
  }
  const graphs = await graphsAt(database, { ...page, scope: 'page' });
  const reading = await readReading(database, page);
  const last = await database
    .selectFrom('crawls')
    .innerJoin('graphChanges', 'graphChanges.crawlId', 'crawls.id')
    .select('crawls.id')
    .where((row) => row.and({ 'crawls.providerId': providerId, url: page.url }))
    .orderBy('commitNumber', 'desc')
    .limit(1)
    .executeTakeFirst();
  return {
    ...(await viewOf(database, page)),
    graphs: graphs.map((graph) => ({
      extractor: graph.extractor,
      layer: graph.layer,
      triples: unpackTriples(graph),
    })),
    text: reading?.text ?? '',
    views: reading?.views ?? {},
    lastChange: last ? { crawlId: last.id, ...(await differenceAt(database, last.id, page.url)) } : null,
  };
}

export async function changesOf(
  database: Database,
  crawlId: string,
  { after = '', limit }: z.output<typeof Paging>,
): Promise<ChangeList> {
  const places = await database
    .selectFrom('graphChanges')
    .select('url')
    .distinct()
    .where('crawlId', '=', crawlId)
    .where('url', '>', after)
    .orderBy('url')
    .limit(limit + 1)
    .execute();
  const changes: ChangeList['changes'] = [];
  let size = 0;
  for (const { url } of places) {
    if (changes.length === limit || size >= TRIPLES_PER_REPLY) return { changes, next: changes.at(-1)!.url };
    const { added, removed } = await differenceAt(database, crawlId, url);
    changes.push({ url, added, removed });
    size += added.length + removed.length;
  }
  return { changes, next: null };
}

async function differenceAt(
  database: Database,
  crawlId: string,
  url: string,
): Promise<{ added: Triple[]; removed: Triple[] }> {
  const { added, removed } = await netChange(database, { crawlId, url });
  return { added: added.map(fromLine), removed: removed.map(fromLine) };
}

async function viewOf(database: Database, page: PageRow): Promise<PageView> {
  const { url, role, title, outcome, httpStatus, checkedAt, factCount } = page;
  const finalUrl = (await bodiesOf(database, page)).kept?.finalUrl ?? null;
  const files = await filesLinkedBy(database, page);
  const diagnostics = [
    ...diagnosticsIn(page.fetchDiagnostics, page.extractionDiagnostics),
    ...files.flatMap(troubleWith),
  ];
  return {
    url,
    finalUrl,
    role,
    linkedFiles: files.map((file) => file.url),
    title,
    outcome,
    httpStatus,
    checkedAt,
    factCount,
    held: page.hold === 'held',
    diagnostics,
  };
}

async function filesLinkedBy(database: Database, page: PageRow): Promise<PageRow[]> {
  const urls = metadataLinksOf(page).map(({ url }) => url);
  if (urls.length === 0) return [];
  const files = linkedFilesOf(database, page.providerId).where('url', 'in', urls.slice(0, ROWS_AT_ONCE));
  return files.selectAll().orderBy('url').execute();
}
