/** Checks that labelled texts can be learned from, and settles how each label is spelt. */

import { pathsTo, TOPIC_SEPARATOR } from '../../language/topics/classifier.js';
import type { DictionaryEntry } from '../../language/topics/dictionary.js';
import { trainAndEvaluate } from '../../language/topics/evaluation.js';
import type { Example } from '../../language/topics/training.js';
import { Problem } from '../../problems/problem.js';

export interface Course {
  readonly examples: readonly Example[];
  readonly dictionary: readonly DictionaryEntry[];
}

/** Cross-validation needs one to learn from and one to test on. */
const LEAST_EXAMPLES = 2;
/** Training time and memory grow with the labels times the vocabulary. */
const MOST_LABELS = 200;

export function courseOf(given: readonly Example[], entries: readonly DictionaryEntry[]): Course {
  const spell = speller();
  const examples = given.map((example) => ({ ...example, label: spell(example.label) }));
  const dictionary = entries.map(({ term, topic }) => ({ term, topic: topic && spell(topic) }));

  const textsOf = new Map<string, Set<string>>();
  for (const { label, text } of examples) {
    textsOf.set(label, (textsOf.get(label) ?? new Set<string>()).add(text));
  }
  if (textsOf.size < 2 || textsOf.size > MOST_LABELS) {
    throw new Problem(
      'invalid',
      `A model needs from 2 to ${MOST_LABELS} topics, and the examples have ${textsOf.size}.`,
    );
  }
  const scarce = [...textsOf]
    .filter(([, texts]) => texts.size < LEAST_EXAMPLES)
    .map(([label]) => `"${label}"`);
  if (scarce.length > 0) {
    throw new Problem(
      'invalid',
      `Each topic needs at least ${LEAST_EXAMPLES} different examples. Add some for ${scarce.join(', ')}.`,
    );
  }
  const topics = new Set([...textsOf.keys()].flatMap(pathsTo));
  const stray = dictionary.find(({ topic }) => topic && !topics.has(topic));
  if (stray) {
    const known = [...topics].join(', ');
    throw new Problem(
      'invalid',
      `The dictionary names "${stray.topic}", which no example has. The topics are ${known}.`,
    );
  }
  return { examples, dictionary };
}

/** Labels that differ only in letter case, spacing, a full stop or `>` for `/` are one, spelt as they were first. */
function speller(): (label: string) => string {
  const spellings = new Map<string, string>();
  return (label) => {
    const names = label.split(/[/>]/).flatMap((name) => name.trim().replace(/\s+/g, ' ') || []);
    if (names.length === 0) throw new Problem('invalid', `"${label}" is no name for a topic.`);
    return names.reduce((parent, name) => {
      const path = parent ? parent + TOPIC_SEPARATOR + name : name;
      const key = path.normalize('NFKC').toLowerCase().replace(/\.$/, '');
      if (!spellings.has(key)) spellings.set(key, path);
      return spellings.get(key)!;
    }, '');
  };
}

/** Gives the model as it is stored. It takes seconds, so it runs in a thread. */
export function trainOn({ examples, dictionary }: Course): string {
  const { model, evaluation } = trainAndEvaluate(examples, { dictionary });
  return JSON.stringify({ ...model, evaluation });
}
