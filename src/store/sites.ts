/** A site is an origin within a provider: the place of its models, and of the state of its site pass. */

import type { Database } from './database.js';
import { statement } from './statement.js';
import type { Tables } from './tables.js';

export type SiteRow = Tables['sites'];
export type SiteKey = Pick<SiteRow, 'providerId' | 'origin'>;

const NEW_SITE = {
  models: '{}',
  learnedFrom: null,
  draftModels: null,
  draftLearnedFrom: null,
  passedWith: null,
  learningDiagnostics: '[]',
  passDiagnostics: '[]',
} as const;

const selectSite = statement((database, key: SiteKey) =>
  database
    .selectFrom('sites')
    .selectAll()
    .where((site) => site.and(key)),
);

/** A site of which nothing is stored has no models yet. */
export async function siteAt(database: Database, { providerId, origin }: SiteKey): Promise<SiteRow> {
  const [row] = await selectSite(database, { providerId, origin });
  return row ?? { providerId, origin, ...NEW_SITE };
}

export async function changeSite(
  database: Database,
  { providerId, origin }: SiteKey,
  change: Partial<SiteRow>,
): Promise<void> {
  await database
    .insertInto('sites')
    .values({ providerId, origin, ...NEW_SITE, ...change })
    .onConflict((conflict) => conflict.columns(['providerId', 'origin']).doUpdateSet(change))
    .execute();
}

export function sitesOf(database: Database, providerId: string): Promise<SiteRow[]> {
  return database
    .selectFrom('sites')
    .selectAll()
    .where('providerId', '=', providerId)
    .orderBy('origin')
    .execute();
}

/** The origins at which a provider's bodies ended up, after redirects. */
export async function sitesWithBodies(database: Database, providerId: string): Promise<string[]> {
  const rows = await database
    .selectFrom('pageBodies')
    .select('site')
    .distinct()
    .where((body) => body.and({ providerId, state: 'kept' }))
    .execute();
  return rows.map((row) => row.site);
}
