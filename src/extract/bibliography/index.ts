/** BibTeX and RIS files as stated publications, for the `embedded` extractor. */

import { Problem } from '../../problems/problem.js';
import { iri } from '../../rdf/term.js';
import type { Facts, PageContext } from '../extractor.js';
import { BIBTEX } from '../page-format.js';
import type { Page } from '../page.js';
import { PublicationGraph } from './publication-graph.js';
import { readRis } from './ris.js';

const ENTRY_START = /^[ \t]*(?:@(?!string|comment|preamble)\w+\s*[{(]|TY\s+-)/gim;
/** Its class, title, author, date and venue, and that the file cites it. */
const FEWEST_TRIPLES_OF_AN_ENTRY = 6;
const NO_COMMENT = /^[ \t]*[^\s%]/m;

/** Throws, and so keeps the earlier facts, for a file that is cut off or has no entry that can be read. */
export async function readBibliography(page: Page, context: PageContext): Promise<Facts> {
  refuseIfTooLong(page, context.triplesLeft);
  const isBibtex = page.mediaType === BIBTEX;
  const read = isBibtex ? (await import('./bibtex.js')).readBibtex : readRis;
  const { publications, diagnostics, isCutOff } = read(page);
  const format = isBibtex ? 'BibTeX' : 'RIS';
  if (isCutOff && context.previousTriples().length > 0) {
    throw new Problem('invalid', `This ${format} file ends inside an entry.`);
  }
  if (publications.length === 0 && NO_COMMENT.test(page.source)) {
    const cause = diagnostics[0]?.message ?? '';
    throw new Problem('invalid', `This file has no ${format} entry that can be read. ${cause}`.trim());
  }
  const graph = new PublicationGraph(iri(page.url));
  for (const publication of publications) graph.add(publication);
  return { triples: graph.triples, diagnostics: [...diagnostics, ...graph.diagnostics] };
}

/** Entries are much quicker to count than to read. */
function refuseIfTooLong({ source }: Page, triplesLeft: number): void {
  const count = source.match(ENTRY_START)?.length ?? 0;
  if (count * FEWEST_TRIPLES_OF_AN_ENTRY <= triplesLeft) return;
  const message = `Its ${count} entries would give more than the ${triplesLeft} triples that a page may. Split the file, or ask the operator to raise maxPageTriples.`;
  throw new Problem('over-limit', message);
}
