/** Finds the stored values that are damaged, and sets them aside so that a crawl makes them again. */

import { isSound, tryUnpackLines } from '../rdf/packed-graph.js';
import type { BodyRow } from './bodies.js';
import { LOST_BODY, unpackBody } from './bodies.js';
import type { Commit } from './commit.js';
import { diagnosticsIn } from './crawls.js';
import type { DamagedPlace } from './damage.js';
import type { Database } from './database.js';
import { digestOf } from './digest.js';
import type { GraphKey } from './graph-info.js';
import { changePage, findPage, inKeyOrder, ROWS_AT_ONCE } from './pages.js';
import { deleteReading, unpackReading } from './readings.js';

export type Damage = DamagedPlace &
  (
    | ({ readonly part: 'graph' } & GraphKey)
    | { readonly part: 'body'; readonly state: BodyRow['state'] }
    | { readonly part: 'text' }
    | { readonly part: 'history'; readonly commitNumber: number }
  );

const COMMITS_AT_ONCE = 4;

export function inWords({ part, url, providerId }: Damage): string {
  return `The stored ${part} of ${url} (provider ${providerId}) is damaged.`;
}

/** Goes through the whole store in small steps, and gives what each step finds. */
export async function* findDamage(database: Database): AsyncGenerator<Damage[]> {
  for (const { id } of await database.selectFrom('providers').select('id').execute()) {
    const pages = inKeyOrder('url', (after) =>
      database
        .selectFrom('pages')
        .select(['providerId', 'url'])
        .where('providerId', '=', id)
        .where('url', '>', after)
        .orderBy('url')
        .limit(ROWS_AT_ONCE)
        .execute(),
    );
    for await (const page of pages) yield await damageAt(database, page);
    const sites = database
      .selectFrom('graphs')
      .select(['providerId', 'url'])
      .distinct()
      .where('providerId', '=', id)
      .where('scope', '!=', 'page');
    for (const site of await sites.execute()) yield await damageAt(database, site);
  }
  yield* damageInHistory(database);
}

export async function damageAt(database: Database, { providerId, url }: DamagedPlace): Promise<Damage[]> {
  const place = { providerId, url };
  const damage: Damage[] = [];
  const graphs = database.selectFrom('graphs').where((row) => row.and(place));
  for (const graph of await graphs.selectAll().execute()) {
    const { scope, extractor } = graph;
    if (!isSound(graph)) damage.push({ ...place, part: 'graph', scope, extractor });
  }
  const bodies = database.selectFrom('pageBodies').where((row) => row.and(place));
  for (const body of await bodies.selectAll().where('digest', '!=', LOST_BODY.digest).execute()) {
    if (!(await unpackBody(body))) damage.push({ ...place, part: 'body', state: body.state });
  }
  const readings = database
    .selectFrom('pageReadings')
    .innerJoin('pages', (join) => join.on('pages.providerId', '=', providerId).on('pages.url', '=', url))
    .select(['reading', 'summaries', 'summaryDigest'])
    .where((row) => row.and({ 'pageReadings.providerId': providerId, 'pageReadings.url': url }));
  for (const { reading, summaries, summaryDigest } of await readings.execute()) {
    const isWhole = (await unpackReading(reading)) && (!summaries || digestOf([summaries]) === summaryDigest);
    if (!isWhole) damage.push({ ...place, part: 'text' });
  }
  return damage;
}

async function* damageInHistory(database: Database): AsyncGenerator<Damage[]> {
  const commits = database.selectFrom('commits').select('number').orderBy('number').limit(COMMITS_AT_ONCE);
  for (let after = 0; ;) {
    const numbers = (await commits.where('number', '>', after).execute()).map(({ number }) => number);
    if (numbers.length === 0) return;
    const changes = await database
      .selectFrom('graphChanges')
      .select(['providerId', 'url', 'commitNumber', 'added', 'removed', 'addedCount', 'removedCount'])
      .where('commitNumber', 'in', numbers)
      .execute();
    yield changes
      .filter(
        (change) => !holds(change.added, change.addedCount) || !holds(change.removed, change.removedCount),
      )
      .map(({ providerId, url, commitNumber }) => ({ providerId, url, part: 'history', commitNumber }));
    after = numbers.at(-1)!;
  }
}

function holds(lines: Uint8Array | null, count: number): boolean {
  return !lines || tryUnpackLines(lines)?.length === count;
}

/** No crawl of the provider may be under way. */
export async function setAside(commit: Commit, damage: Damage): Promise<void> {
  const { transaction } = commit;
  const { providerId, url } = damage;
  const page = await findPage(transaction, damage);
  switch (damage.part) {
    case 'history':
      // A follower that meets the gap starts again from the graphs.
      await transaction.deleteFrom('commits').where('number', '=', damage.commitNumber).execute();
      return;
    case 'body':
      await transaction
        .updateTable('pageBodies')
        .set(LOST_BODY)
        .where((row) => row.and({ providerId, url, state: damage.state }))
        .execute();
      break;
    case 'text':
      await deleteReading(transaction, damage);
      break;
    case 'graph':
      await commit.discardGraph(damage);
  }
  await transaction
    .updateTable('sites')
    .set({ passedWith: null })
    .where('providerId', '=', providerId)
    .execute();
  if (!page) return;
  const note = { severity: 'warning', code: 'damaged', message: `${inWords(damage)} It is made again.` };
  await changePage(transaction, page, {
    extractedWith: null,
    fetchDiagnostics: JSON.stringify([...diagnosticsIn(page.fetchDiagnostics), note]),
    ...(damage.part === 'body' && { fetchedAt: null, fetchedLastmod: null }),
  });
}
