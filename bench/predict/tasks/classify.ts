/** `classify TRAIN TEST`: the likeliest label of each text. */

import { Classifier, trainTopics } from 'ontoloom';
import { readJsonLines } from '../../data-sets.js';

export default function* predict([training, test]: string[]) {
  if (!training || !test) throw new Error('Usage: npm run -s predict -- classify TRAIN TEST');
  const classifier = new Classifier(trainTopics(readJsonLines<{ label: string; text: string }>(training)));
  for (const { id, text } of readJsonLines<{ id: string; text: string }>(test)) {
    yield { id, label: classifier.rank({ text })[0]!.label };
  }
}
