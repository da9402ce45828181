import type { Migration } from 'kysely';
import { Migrator } from 'kysely';
import { messageOf, Problem } from '../problems/problem.js';
import type { Database } from './database.js';
import * as clocks from './migrations/clocks.js';
import * as commonTerms from './migrations/common-terms.js';
import * as core from './migrations/core.js';
import * as crawl from './migrations/crawl.js';
import * as folding from './migrations/folding.js';
import * as formerIris from './migrations/former-iris.js';
import * as grids from './migrations/grids.js';
import * as mail from './migrations/mail.js';
import * as mirrorParts from './migrations/mirror-parts.js';
import * as mirror from './migrations/mirror.js';
import * as outages from './migrations/outages.js';
import * as registrations from './migrations/registrations.js';
import * as renames from './migrations/renames.js';
import * as search from './migrations/search.js';
import * as siteViews from './migrations/site-views.js';
import * as sources from './migrations/sources.js';
import * as thingChanges from './migrations/thing-changes.js';
import * as usage from './migrations/usage.js';
import * as wordCounts from './migrations/word-counts.js';
import { damagedFileProblem } from './sqlite-file.js';

/** Run in the order of their names. A released migration never changes: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  '001-core': core,
  '002-crawl': crawl,
  '003-search': search,
  '004-grids': grids,
  '005-mirror': mirror,
  '006-renames': renames,
  '007-word-counts': wordCounts,
  '008-folding': folding,
  '009-outages': outages,
  '010-mirror-parts': mirrorParts,
  '011-registrations': registrations,
  '012-usage': usage,
  '013-former-iris': formerIris,
  '014-site-views': siteViews,
  '015-common-terms': commonTerms,
  '016-clocks': clocks,
  '017-sources': sources,
  '018-mail': mail,
  '019-thing-changes': thingChanges,
};

export async function migrate(database: Database): Promise<void> {
  const migrator = new Migrator({ db: database, provider: { getMigrations: async () => MIGRATIONS } });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Problem) throw error;
  if (error) {
    const damage = damagedFileProblem(error);
    if (damage) throw damage;
    const advice = 'If a later version of Ontoloom wrote it, use that version.';
    throw new Problem(
      'conflict',
      `The database cannot be brought up to date: ${messageOf(error)}. ${advice}`,
    );
  }
}
