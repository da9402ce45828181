import { pagesWithBodies } from '../../store/bodies.js';
import { inKeyOrder, ROWS_AT_ONCE } from '../../store/pages.js';
import { sitesWithBodies } from '../../store/sites.js';
import type { StepContext } from '../context.js';
import { PAGES_AT_ONCE, runTask, SITES_AT_ONCE } from '../context.js';
import { inParallel } from '../gate.js';
import { extractionDigestOf } from '../pages/freshness.js';
import { markAliases } from './aliases.js';
import { settleModels } from './site-models.js';

/** Extracts each kept body whose facts came from another profile, or from other models, than those now in force. */
export async function extractOutdated(context: StepContext): Promise<void> {
  const { database, profile, provider } = context;
  await markAliases(context);
  await inParallel(await sitesWithBodies(database, provider.id), SITES_AT_ONCE, async (site) => {
    const current = extractionDigestOf(profile, await settleModels(context, site));
    const outdated = inKeyOrder('rank', (after) =>
      pagesWithBodies(database, provider.id)
        .select(['pages.url', 'pageBodies.rank'])
        .where('site', '=', site)
        .where('extractedWith', 'is distinct from', current)
        .where('pageBodies.rank', '>', after)
        .orderBy('pageBodies.rank')
        .limit(ROWS_AT_ONCE)
        .execute(),
    );
    await inParallel(outdated, PAGES_AT_ONCE, ({ url }) => runTask(context, 'extract', url));
  });
}
