/** Stores the graphs that a site pass gave for single pages. Only those that differ are written. */

import { setImmediate } from 'node:timers/promises';
import { getOrInsert } from '../../collections/get-or-insert.js';
import type { PageOutput } from '../../extract/pipeline/jobs.js';
import { iri } from '../../rdf/term.js';
import { graphsAt } from '../../store/graphs.js';
import type { PageRow } from '../../store/pages.js';
import { changePage } from '../../store/pages.js';
import { indexLabels } from '../../store/search/search-index.js';
import type { StepContext } from '../context.js';
import { PAGES_AT_ONCE } from '../context.js';
import { inParallel } from '../gate.js';

type ListedPage = Pick<PageRow, 'providerId' | 'url' | 'aliasOf'> & { readonly finalUrl: string };

export async function putPageOutputs(
  { crawl, database, writer }: StepContext,
  pages: readonly ListedPage[],
  outputs: readonly PageOutput[],
): Promise<'full' | 'stored'> {
  const byUrl = new Map<string, PageOutput[]>();
  for (const output of outputs) getOrInsert(byUrl, output.url, () => []).push(output);
  const holders = pages.filter(({ aliasOf, finalUrl }) => aliasOf === null && byUrl.has(finalUrl));
  let result: 'full' | 'stored' = 'stored';
  await inParallel(holders, PAGES_AT_ONCE, async ({ providerId, url, finalUrl }) => {
    // SQLite answers at once, so without a pause no request would be served until all pages are done.
    await setImmediate();
    const place = { providerId, url, scope: 'page' } as const;
    const stored = await graphsAt(database, place);
    const changed = byUrl.get(finalUrl)!.filter(({ extractor, graph }) => {
      const old = stored.find((each) => each.extractor === extractor);
      return old ? old.digest !== graph.digest : graph.size > 0;
    });
    if (changed.length === 0) return;
    const kept = stored
      .filter((old) => !changed.some(({ extractor }) => extractor === old.extractor))
      .map(({ extractor, layer }) => ({ extractor, layer, graph: 'keep' as const }));
    const source = stored[0]?.source ?? iri(finalUrl);
    await writer.share(crawl.id, async (commit) => {
      const graphs = await writer.putGraphs(commit, place, source, [...kept, ...changed]);
      if (graphs === 'full') {
        result = 'full';
        return;
      }
      await indexLabels(commit.transaction, place);
      await changePage(commit.transaction, { providerId, url }, { factCount: graphs.size });
    });
  });
  return result;
}
