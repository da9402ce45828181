/** A page takes a row with a page of its own for the thing of that name. Only the whole site shows its namesakes. */

import { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri } from '../../rdf/term.js';
import type { PageSummary, Rename, SiteContext, SiteFacts } from '../extractor.js';
import type { Listed } from '../navigation/namesakes.js';
import { namesakesIn } from '../navigation/namesakes.js';

export interface LinkedRow extends Listed {
  /** Its IRI, where the name was taken on its page. */
  readonly term?: Iri;
}

/** For each grid, the rows that have pages of their own. */
export type GridSummary = readonly (readonly LinkedRow[])[];

export function partNamesakes(
  summaries: Iterable<PageSummary<GridSummary>>,
  { origin }: Pick<SiteContext, 'origin'>,
): SiteFacts {
  const terms = new SiteTerms(origin);
  const pages = [...summaries];
  const keys = namesakesIn(pages.flatMap(({ summary }) => summary));
  const renames: Rename[] = [];
  for (const { url, summary } of pages) {
    for (const row of summary.flat().filter((other) => keys.has(other) || other.term)) {
      const [thing, to] = [terms.iriOf('thing', row.name), terms.iriOf('thing', keys.get(row) ?? row.name)];
      renames.push({ url, from: row.term ?? thing, to });
      // On the namesake's own page, the name means this one.
      if (keys.has(row)) renames.push({ url: origin + row.path, from: thing, to });
    }
  }
  return { triples: [], renames };
}
