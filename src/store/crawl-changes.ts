/** What a crawl changed, all told. It may write a page twice: when its site's models change, or its names are settled. */

import { tryUnpackLines } from '../rdf/packed-graph.js';
import type { GraphChange } from './change-log.js';
import type { Database } from './database.js';

/** As N-Triples lines. */
export interface NetChange {
  readonly added: string[];
  readonly removed: string[];
}

export async function netChange(
  database: Database,
  match: { crawlId: string } & Pick<GraphChange, 'url'> & Partial<Pick<GraphChange, 'graph'>>,
): Promise<NetChange> {
  const changes = await database
    .selectFrom('graphChanges')
    .select(['added', 'removed'])
    .where((row) => row.and(match))
    .execute();
  return netOf(changes);
}

export function netOf(changes: readonly Pick<GraphChange, 'added' | 'removed'>[]): NetChange {
  const balance = new Map<string, number>();
  const count = (packed: Uint8Array | null, step: number): void => {
    for (const line of (packed && tryUnpackLines(packed)) ?? []) {
      balance.set(line, (balance.get(line) ?? 0) + step);
    }
  };
  for (const { added, removed } of changes) {
    count(added, 1);
    count(removed, -1);
  }
  const linesBy = (sign: number): string[] =>
    [...balance].filter(([, net]) => Math.sign(net) === sign).map(([line]) => line);
  return { added: linesBy(1), removed: linesBy(-1) };
}

/** How many facts the crawl both added and removed. */
export async function countTakenBack(database: Database, crawlId: string): Promise<number> {
  const rewritten = await database
    .selectFrom('graphChanges')
    .select((row) => ['url', 'graph', row.fn.sum('removedCount').as('removed')])
    .where('crawlId', '=', crawlId)
    .groupBy(['url', 'graph'])
    .having((row) => row.and([row(row.fn.countAll(), '>', 1), row(row.fn.sum('removedCount'), '>', 0)]))
    .execute();
  let count = 0;
  for (const { url, graph, removed } of rewritten) {
    count += Number(removed) - (await netChange(database, { crawlId, url, graph })).removed.length;
  }
  return count;
}
