/** Reads the harvested text for pattern learning. */
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { readNamingSentences, textOf } from '../../language/analysis/sentences.js';
import { occurrencesIn } from '../../language/patterns/occurrences.js';
import type { Pair, Sighting } from '../../language/patterns/snowball.js';
import { proseOf } from '../../language/prose.js';
import type { Database } from '../../store/database.js';

export interface Corpus {
  readonly sightings: Sighting[];
  readonly pagesRead: number;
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

  const sightings: Sighting[] = [];
  for (const { id } of chosen) {
    const page = await pages.select(['iri', 'text']).where('id', '=', id).executeTakeFirst();
    if (page) for (const sighting of sightingsIn(page.iri, page.text)) sightings.push(sighting);
    await yieldToOthers();
  }
  return { sightings, pagesRead: chosen.length, pagesLeftOut: Math.max(Number(total) - chosen.length, 0) };
}

function sightingsIn(page: string, text: string): Sighting[] {
  return readNamingSentences(proseOf(text.split('\n')).paragraphs).flatMap((sentence) =>
    occurrencesIn(sentence).map((occurrence) => ({ ...occurrence, page, sentence: textOf(sentence) })),
  );
}
