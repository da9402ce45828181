/** Counts the pages that a crawl found emptied, among those that had facts before it. */

import type { SelectQueryBuilder } from 'kysely';
import type { CrawlRow } from '../../store/crawls.js';
import type { Database } from '../../store/database.js';
import type { PageRow } from '../../store/pages.js';
import type { Tables } from '../../store/tables.js';
import type { Staged } from '../pages/loss.js';
import { emptinessAmong } from '../pages/replacement.js';

/** A `replaced` page shows what others show, or a text of its own that is `rewritten` or only `edited`. */
export interface Replaced extends Pick<PageRow, 'providerId' | 'url' | 'newcomer' | 'fetchDiagnostics'> {
  readonly finding: 'emptied' | 'rewritten' | 'edited';
}

export interface Findings {
  readonly total: number;
  readonly emptied: number;
  /** Of the emptied ones. */
  readonly unlisted: number;
  readonly rewritten: number;
  readonly failed: number;
  readonly replaced: readonly Replaced[];
}

/** The pages that are judged together. */
export type Roles = readonly PageRow['role'][];

export function judgedRolesOf({ isCatalogueSound }: CrawlRow): Roles {
  return isCatalogueSound ? ['listed'] : ['listed', 'catalogue'];
}

export async function findingsOf(
  database: Database,
  { id, providerId }: CrawlRow,
  roles: Roles,
): Promise<Findings> {
  const counts = await database
    .selectFrom('pages')
    .select((row) => [
      row.fn.countAll().as('total'),
      row.fn.countAll().filterWhere('emptied', '!=', 'replaced').as('emptied'),
      row.fn.countAll().filterWhere('emptied', '=', 'unlisted').as('unlisted'),
      row.fn
        .countAll()
        .filterWhere(row.and({ outcome: 'failed', visitedIn: id }))
        .as('failed'),
    ])
    .where((row) => row.and({ providerId, newcomer: 0 }))
    .where('role', 'in', roles)
    .where('factCount', '>', 0)
    .executeTakeFirstOrThrow();
  const replaced = await replacedPagesOf(database, providerId, roles);
  const countOf = (finding: Replaced['finding']): number =>
    replaced.filter((page) => page.finding === finding && !page.newcomer).length;
  return {
    total: Number(counts.total),
    emptied: Number(counts.emptied) + countOf('emptied'),
    unlisted: Number(counts.unlisted),
    rewritten: countOf('rewritten'),
    failed: Number(counts.failed),
    replaced,
  };
}

/** All of the pages, or over half and more than two. */
export function looksLikeOutage({ total, emptied, unlisted, rewritten, failed }: Findings): boolean {
  // An outage need not look the same on each page: an empty server has a welcome page, and an ailing one
  // answers some requests with an error. Those pages add to a finding, but make none by themselves.
  const hit = emptied + (rewritten <= emptied ? rewritten : 0) + (emptied - unlisted > 2 ? failed : 0);
  return emptied > 0 && (hit === total || (hit > total / 2 && hit > 2));
}

async function replacedPagesOf(database: Database, providerId: string, roles: Roles): Promise<Replaced[]> {
  const rows = await database
    .selectFrom('pages')
    .select(['providerId', 'url', 'newcomer', 'fetchDiagnostics', 'emptied', 'replacement'])
    .where('providerId', '=', providerId)
    .where('role', 'in', roles)
    .where('emptied', 'in', ['shrunk', 'replaced'])
    .execute();
  const pages = rows.flatMap((row) => {
    const { replacement } = JSON.parse(row.replacement ?? '{}') as Partial<Staged>;
    return replacement ? [{ ...row, replacement }] : [];
  });
  if (!pages.some(({ emptied }) => emptied === 'replaced')) return [];

  const isEmptied = emptinessAmong(
    pages.map(({ replacement }) => replacement),
    await occupiedUrlsOf(database, providerId),
  );
  return pages
    .filter(({ emptied }) => emptied === 'replaced')
    .map(({ replacement, ...page }) => ({
      ...page,
      finding: isEmptied(replacement) ? 'emptied' : replacement.isRewritten ? 'rewritten' : 'edited',
    }));
}

/** The final URLs of new bodies at which a page was harvested before. */
async function occupiedUrlsOf(database: Database, providerId: string): Promise<Set<string>> {
  const finalUrls = (
    state: 'kept' | 'staged',
  ): SelectQueryBuilder<Tables, 'pageBodies', { finalUrl: string }> =>
    database
      .selectFrom('pageBodies')
      .select('finalUrl')
      .where((row) => row.and({ providerId, state }));
  const rows = await finalUrls('kept').where('finalUrl', 'in', finalUrls('staged')).execute();
  return new Set(rows.map(({ finalUrl }) => finalUrl));
}
