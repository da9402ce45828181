/** Finds the pairs of names in some pages' sentences, and learns patterns from them. It runs in a thread. */

import { readNamingSentences, textOf } from '../../language/analysis/sentences.js';
import { occurrencesIn } from '../../language/patterns/occurrences.js';
import type { Learning, Pair } from '../../language/patterns/snowball.js';
import { learnPatterns } from '../../language/patterns/snowball.js';
import { proseOf } from '../../language/prose.js';
import type { Corpus } from './corpus.js';

export function learnFromPages({
  examples,
  pages,
}: {
  examples: readonly Pair[];
  pages: Corpus['pages'];
}): Learning {
  const sightings = pages.flatMap(({ iri, text }) =>
    readNamingSentences(proseOf(text.split('\n')).paragraphs).flatMap((sentence) =>
      occurrencesIn(sentence).map((occurrence) => ({ ...occurrence, page: iri, sentence: textOf(sentence) })),
    ),
  );
  return learnPatterns(examples, sightings);
}
