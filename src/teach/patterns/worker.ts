/** Finds the pairs of names in some pages' sentences, and learns patterns from them. */

import { parentPort, workerData } from 'node:worker_threads';
import { readNamingSentences, textOf } from '../../language/analysis/sentences.js';
import { occurrencesIn } from '../../language/patterns/occurrences.js';
import type { Pair } from '../../language/patterns/snowball.js';
import { learnPatterns } from '../../language/patterns/snowball.js';
import { proseOf } from '../../language/prose.js';
import type { Corpus } from './corpus.js';

const { examples, pages } = workerData as { examples: readonly Pair[]; pages: Corpus['pages'] };
const sightings = pages.flatMap(({ iri, text }) =>
  readNamingSentences(proseOf(text.split('\n')).paragraphs).flatMap((sentence) =>
    occurrencesIn(sentence).map((occurrence) => ({ ...occurrence, page: iri, sentence: textOf(sentence) })),
  ),
);
parentPort!.postMessage(learnPatterns(examples, sightings));
