/** `openie FILE`: the open relations in each sentence. */

import { analyseEnglish } from 'ontoloom';
import { readJsonLines } from '../../data-sets.js';

export default function* predict([file]: string[]) {
  for (const { id, sentence } of readJsonLines<{ id: string; sentence: string }>(file!)) {
    yield { id, tuples: analyseEnglish([sentence])[0]!.relations };
  }
}
