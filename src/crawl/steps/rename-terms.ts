/**
 * Brings a site's pages in line with the renames of its site pass. Each page keeps its own, which then apply to
 * whatever is extracted from it, so the graphs do not depend on which came first.
 */

import type { Rename } from '../../extract/extractor.js';
import { isSiteTerm } from '../../rdf/site-terms.js';
import { iri } from '../../rdf/term.js';
import { graphsAt } from '../../store/graphs.js';
import type { PageRow } from '../../store/pages.js';
import { changePage } from '../../store/pages.js';
import { indexLabels } from '../../store/search/search-index.js';
import type { StepContext } from '../context.js';
import { PAGES_AT_ONCE, runTask } from '../context.js';
import { inParallel } from '../gate.js';
import type { PageRename } from '../pages/renames.js';
import { withRenames } from '../pages/renames.js';

export type RenamedPage = Pick<PageRow, 'providerId' | 'url' | 'renames'> & { readonly finalUrl: string };

export async function renameTerms(
  context: StepContext,
  pages: readonly RenamedPage[],
  renames: readonly Rename[],
): Promise<void> {
  const byUrl = new Map<string, PageRename[]>();
  for (const { url, from, to, label } of renames) {
    if (!byUrl.has(url)) byUrl.set(url, []);
    if (isSiteTerm(from, url) && isSiteTerm(to, url)) byUrl.get(url)!.push({ from, to, label });
  }
  await inParallel(pages, PAGES_AT_ONCE, async (page) => {
    const wanted = byUrl.has(page.finalUrl) ? JSON.stringify(byUrl.get(page.finalUrl)) : null;
    if (wanted === page.renames) return;
    if (page.renames === null) return rewriteGraphs(context, page, wanted);
    // A rename cannot be taken back from the stored graphs, so the page is extracted again.
    await context.writer.commit(context.crawl.id, ({ transaction }) =>
      changePage(transaction, page, { renames: wanted, extractedWith: null }),
    );
    await runTask(context, 'extract', page.url);
  });
}

function rewriteGraphs(
  { crawl, writer }: StepContext,
  page: RenamedPage,
  renames: string | null,
): Promise<void> {
  const place = { providerId: page.providerId, url: page.url, scope: 'page' } as const;
  return writer.commit(crawl.id, async (commit) => {
    const stored = await graphsAt(commit.transaction, place);
    const source = stored[0]?.source ?? iri(page.finalUrl);
    const outputs = stored.map((graph) => ({ extractor: graph.extractor, layer: graph.layer, graph }));
    const graphs = await writer.putGraphs(commit, place, source, withRenames(outputs, renames));
    if (graphs === 'full') return;
    await indexLabels(commit.transaction, place);
    await changePage(commit.transaction, page, { renames, factCount: graphs.size });
  });
}
