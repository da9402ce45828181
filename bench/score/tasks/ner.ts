/** `ner [SET...]`: persons, organisations and places in a development split. Span and type must both be exact. */

import { dataSetPath, readJsonLines } from '../../data-sets.js';
import predict from '../../predict/tasks/ner.js';
import type { Row, Scores } from '../tally.js';
import { pooled, scoresOf, tallyOf } from '../tally.js';

interface Sentence {
  readonly entities: readonly { start: number; end: number; type?: string }[];
}

const SETS = ['uner-ewt', 'wikigold', 'crossner'];

/** Only some of the sets label other names, as `MISC`. */
function spansOf({ entities }: Sentence): string[] {
  return entities
    .filter(({ type }) => type !== 'MISC')
    .map(({ type, start, end }) => `${type} ${start} ${end}`);
}

export function scoreEntities(given: readonly Sentence[], wanted: readonly Sentence[]): Scores {
  return scoresOf(
    pooled(wanted.map((sentence, index) => tallyOf(spansOf(given[index]!), spansOf(sentence)))),
  );
}

export default function* score(sets: string[]): Generator<Row> {
  for (const set of sets.length > 0 ? sets : SETS) {
    const file = dataSetPath(set, 'dev.jsonl');
    yield [set, scoreEntities([...predict([file])], readJsonLines(file))];
  }
}
