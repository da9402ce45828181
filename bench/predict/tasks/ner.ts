/** `ner FILE`: the persons, organisations and places in each sentence. */

import { analyseEnglish } from 'ontoloom';
import { readJsonLines } from '../../data-sets.js';

const LABELS: Record<string, string> = { person: 'PER', organization: 'ORG', place: 'LOC' };

export default function* predict([file]: string[]) {
  for (const { id, text } of readJsonLines<{ id: string; text: string }>(file!)) {
    const entities = analyseEnglish([text])[0]!.entities.filter(({ type }) => type in LABELS);
    yield { id, entities: entities.map(({ start, end, type }) => ({ start, end, type: LABELS[type] })) };
  }
}
