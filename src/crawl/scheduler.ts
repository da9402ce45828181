/** What happens by the clock. All of it is decided in SQL, so it survives a restart and any number of servers. */

import type { Settings } from '../settings/settings.js';
import type { ChangeLog } from '../store/change-log.js';
import { openCrawl } from '../store/crawls.js';
import type { Database } from '../store/database.js';
import type { Tables } from '../store/tables.js';
import { forgetChangesBefore } from '../store/thing-changes.js';
import { DAY, MINUTE, nextRun } from './schedule.js';

/** Long enough for a site's restart to pass. The wait doubles with each failed crawl in a row. */
const FIRST_RETRY_MS = 15 * MINUTE;
/** The clocks of several servers may differ by this much without one undoing what another has planned. */
const CLOCK_TOLERANCE_MS = 5 * MINUTE;

interface Parts {
  readonly database: Database;
  readonly settings: Settings;
}

/** A schedule that was stored under another limit, or under none, is held to the present one. */
function runAfter(
  moment: Date,
  { schedule, scheduledBy }: Pick<Tables['providers'], 'schedule' | 'scheduledBy'>,
  { minScheduleMinutes }: Settings,
): string | null {
  return (
    nextRun(schedule, moment, scheduledBy === 'operator' ? 0 : minScheduleMinutes)?.toISOString() ?? null
  );
}

/**
 * Opens a crawl for each provider that is due. Only the server that moves `nextCrawlAt` on does so, and it
 * moves it past now, so any number of missed runs are made up for once.
 */
export async function openDueCrawls({ database, settings }: Parts, now = new Date()): Promise<void> {
  const due = await database
    .selectFrom('providers')
    .select(['id', 'schedule', 'scheduledBy', 'nextCrawlAt'])
    .where('status', '=', 'active')
    .where('nextCrawlAt', '<=', now.toISOString())
    .execute();
  for (const { scheduledBy, ...provider } of due) {
    await database.transaction().execute(async (transaction) => {
      const { numUpdatedRows } = await transaction
        .updateTable('providers')
        .set({ nextCrawlAt: runAfter(now, { ...provider, scheduledBy }, settings) })
        .where((row) => row.and(provider))
        .executeTakeFirstOrThrow();
      if (numUpdatedRows > 0) await openCrawl(transaction, provider.id, 'schedule');
    });
  }
}

/** A run that was planned while the clock was ahead lies beyond its schedule's next one, and is brought back. */
export async function resumeSchedules({ database, settings }: Parts, now = new Date()): Promise<void> {
  const plans = await database
    .selectFrom('providers')
    .select((row) => ['schedule', 'scheduledBy', row.fn.max('nextCrawlAt').as('latest')])
    .where('status', '=', 'active')
    .groupBy(['schedule', 'scheduledBy'])
    .execute();
  for (const { latest, ...plan } of plans) {
    const limit = runAfter(new Date(now.getTime() + CLOCK_TOLERANCE_MS), plan, settings);
    if (!limit || (latest !== null && latest <= limit)) continue;
    await database
      .updateTable('providers')
      .set({ nextCrawlAt: runAfter(now, plan, settings) })
      .where((row) => row.and({ ...plan, status: 'active' }))
      .where((row) => row.or([row('nextCrawlAt', '>', limit), row('nextCrawlAt', 'is', null)]))
      .execute();
  }
}

/** Brings the next crawl forward after a failure, by less each time that it fails again. */
export async function retrySoon(
  database: Database,
  providerId: string,
  failuresInARow: number,
): Promise<void> {
  const nextCrawlAt = new Date(Date.now() + FIRST_RETRY_MS * 2 ** (failuresInARow - 1)).toISOString();
  await database
    .updateTable('providers')
    .set({ nextCrawlAt })
    .where('id', '=', providerId)
    .where('nextCrawlAt', '>', nextCrawlAt)
    .execute();
}

/** Forgets old changes and old crawls, but for each provider's last. SQL reuses the space. */
export async function pruneHistory(
  { database, log }: { database: Database; log: ChangeLog },
  days: number,
): Promise<void> {
  const limit = new Date(Date.now() - days * DAY);
  await log.pruneBefore(limit);
  await forgetChangesBefore(database, limit.toISOString());
  await database
    .deleteFrom('crawls')
    .where('endedAt', '<', limit.toISOString())
    .where((row) =>
      row.exists(
        row
          .selectFrom('crawls as later')
          .select('later.id')
          .whereRef('later.providerId', '=', 'crawls.providerId')
          .whereRef('later.createdAt', '>', 'crawls.createdAt')
          .where('later.trigger', '!=', 'refresh'),
      ),
    )
    .execute();
}
