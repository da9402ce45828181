/** Reads the harvested text for pattern learning, first that of the pages which mention an example. */

import type { Pair } from '../../language/patterns/snowball.js';
import type { Database } from '../../store/database.js';

export interface Corpus {
  readonly pages: readonly { readonly iri: string; readonly text: string }[];
  readonly pagesLeftOut: number;
}

/** About half a minute of work. Approved patterns apply to all pages all the same. */
const MOST_PAGES = 5000;

export async function readCorpus(
  database: Database,
  examples: readonly Pair[],
  providerId?: string,
): Promise<Corpus> {
  const pages = database
    .selectFrom('searchPages')
    .$if(providerId !== undefined, (query) => query.where('providerId', '=', providerId!));
  const { total } = await pages.select((row) => row.fn.countAll().as('total')).executeTakeFirstOrThrow();
  const chosen = await pages
    .select('id')
    .orderBy((row) => {
      // A wildcard in a name can only move a page forward, so it needs no escaping.
      const mentionsExample = row.or(examples.map(({ subject }) => row('text', 'like', `%${subject}%`)));
      return row.case().when(mentionsExample).then(row.lit(0)).else(row.lit(1)).end();
    })
    .orderBy('iri')
    .limit(MOST_PAGES)
    .execute();

  const read: Corpus['pages'][number][] = [];
  for (const { id } of chosen) {
    read.push(...(await pages.select(['iri', 'text']).where('id', '=', id).execute()));
  }
  return { pages: read, pagesLeftOut: Math.max(Number(total) - chosen.length, 0) };
}
