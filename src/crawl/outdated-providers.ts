import type { SiteModels } from '../extract/pipeline/jobs.js';
import { isOutage } from '../problems/outage.js';
import type { ChangeLog } from '../store/change-log.js';
import { openCrawls } from '../store/crawls.js';
import type { Database } from '../store/database.js';
import { countPages } from '../store/pages.js';
import type { Provider } from '../store/providers.js';
import { listProviders } from '../store/providers.js';
import { sitesOf } from '../store/sites.js';
import { extractionDigestOf } from './pages/freshness.js';
import type { ProfileParts } from './profile.js';
import { profileOf } from './profile.js';

/**
 * The providers, of any status, with pages that were extracted under another profile. A profile changes with the
 * program, and with a document; so this looks at start, and when one was written after the log's number `since`.
 */
export async function outdatedProviders(
  parts: ProfileParts & { database: Database; log: ChangeLog },
  since: number | undefined,
): Promise<{ head: number; providerIds: string[] }> {
  const { database, log } = parts;
  const head = await log.head();
  const providerIds: string[] = [];
  if (since !== undefined && !(await hasProfileDocumentAfter(database, since))) return { head, providerIds };

  for (const provider of await listProviders(database)) {
    const needsRefresh = await isOutdated(parts, provider).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      // The provider's own crawl meets the same trouble, and reports it.
      return true;
    });
    if (needsRefresh) providerIds.push(provider.id);
  }
  return { head, providerIds };
}

export async function isOutdated(
  parts: ProfileParts & { database: Database },
  provider: Provider,
): Promise<boolean> {
  const { database } = parts;
  const isCrawling = (await openCrawls(database, provider.id)).length > 0;
  if (isCrawling || (await countPages(database, { providerId: provider.id })) === 0) return isCrawling;
  const profile = await profileOf(parts, provider);
  const sites = await sitesOf(database, provider.id);
  const current = new Set(
    sites.map((site) =>
      extractionDigestOf(profile, JSON.parse(site.draftModels ?? site.models) as SiteModels),
    ),
  );
  const inUse = await database
    .selectFrom('pages')
    .select('extractedWith')
    .distinct()
    .where('providerId', '=', provider.id)
    .where('extractedWith', 'is not', null)
    .execute();
  return inUse.some(({ extractedWith }) => !current.has(extractedWith!));
}

async function hasProfileDocumentAfter(database: Database, number: number): Promise<boolean> {
  const commit = await database
    .selectFrom('commits')
    .select('number')
    .where('number', '>', number)
    .where((row) =>
      row.or([row('documentKind', 'in', ['ontology', 'shapes']), row('documentKind', 'like', 'lessons/%')]),
    )
    .limit(1)
    .executeTakeFirst();
  return commit !== undefined;
}
