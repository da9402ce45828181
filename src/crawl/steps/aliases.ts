/**
 * Several listed URLs may lead to one page, as `/team` and `/team/` do. One of them holds the page's graphs,
 * so that its facts count once. The others are aliases, which only say that the page is listed under them.
 */

import { OWN_FACTS } from '../../extract/pipeline/catalogue.js';
import type { PageOutcome } from '../../extract/pipeline/jobs.js';
import { packGraph, unpackTriples } from '../../rdf/packed-graph.js';
import { ol } from '../../rdf/vocabulary.js';
import { pagesWithBodies } from '../../store/bodies.js';
import type { Database } from '../../store/database.js';
import type { PageRow } from '../../store/pages.js';
import { changePage } from '../../store/pages.js';
import type { StepContext } from '../context.js';

type Candidate = Pick<PageRow, 'providerId' | 'url' | 'aliasOf' | 'outcome'> & { readonly finalUrl: string };

/** Decides from the kept bodies alone, so the order of fetching does not matter. A page whose role changes is outdated. */
export async function markAliases({ crawl, database, writer }: StepContext): Promise<void> {
  const holders = new Set<string>();
  const changes = (await candidatesOf(database, crawl.providerId)).sort(byClaim).flatMap((page) => {
    const aliasOf = holders.has(page.finalUrl) ? page.finalUrl : null;
    holders.add(page.finalUrl);
    return aliasOf === page.aliasOf ? [] : [{ page, aliasOf }];
  });
  if (changes.length === 0) return;
  await writer.commit(crawl.id, async ({ transaction }) => {
    for (const { page, aliasOf } of changes) {
      await changePage(transaction, page, { aliasOf, extractedWith: null });
    }
  });
}

/** The counts stay, so that the removal rule sees an alias shrink along with its page. */
export function asAlias(outcome: PageOutcome): PageOutcome {
  const outputs = outcome.outputs.flatMap(({ extractor, layer, graph }) => {
    if (extractor !== OWN_FACTS || graph === 'keep') return [];
    const listing = unpackTriples(graph).filter(([, predicate]) => predicate === ol('listedAs'));
    return [{ extractor, layer, graph: packGraph(listing) }];
  });
  const message = `It leads to ${outcome.iri}, whose facts are kept under another listed URL.`;
  return { ...outcome, outputs, diagnostics: [{ severity: 'info', code: 'same-page', message }] };
}

/** The pages that share a final URL, or did so before. */
function candidatesOf(database: Database, providerId: string): Promise<Candidate[]> {
  const shared = database
    .selectFrom('pageBodies')
    .select('finalUrl')
    .where((row) => row.and({ providerId, state: 'kept' }))
    .groupBy('finalUrl')
    .having((row) => row.fn.countAll(), '>', 1);
  return pagesWithBodies(database, providerId)
    .select(['pages.providerId', 'pages.url', 'aliasOf', 'outcome', 'finalUrl'])
    .where((row) => row.or([row('finalUrl', 'in', shared), row('aliasOf', 'is not', null)]))
    .execute();
}

/** A URL that answers comes first, since the others' bodies may be stale; then the page's own URL. An outage changes nothing. */
function byClaim(one: Candidate, other: Candidate): number {
  const weaknessOf = ({ outcome, aliasOf, url, finalUrl }: Candidate): number => {
    if (outcome === 'failed' || outcome === 'unlisted' || outcome === 'gone') return aliasOf === null ? 2 : 3;
    return url === finalUrl ? 0 : 1;
  };
  return weaknessOf(one) - weaknessOf(other) || (one.url < other.url ? -1 : 1);
}
