/** Reads the English Web Treebank from its CoNLL-U files. */

import { readFileSync } from 'node:fs';
import { dataSetPath } from '../../data-sets.js';

export interface TreebankWord {
  readonly text: string;
  readonly start: number;
  readonly lemma: string;
  readonly tag: string;
  /** A position in the sentence, or -1 for the root. */
  readonly head: number;
  readonly label: string;
  readonly isTypo: boolean;
}

export interface TreebankSentence {
  readonly id: string;
  readonly text: string;
  readonly words: readonly TreebankWord[];
}

export function readTreebank(split: 'train' | 'dev'): TreebankSentence[] {
  const blocks = readFileSync(dataSetPath('ud-ewt', `${split}.conllu`), 'utf8')
    .trim()
    .split('\n\n');
  return blocks.map((block) => {
    const text = /^# text = (.*)$/m.exec(block)![1]!;
    let position = 0;
    const words = block
      .split('\n')
      .filter((line) => /^\d+\t/.test(line))
      .map((line) => {
        const [, form = '', lemma = '', , tag = '', features = '', head, label = ''] = line.split('\t');
        const start = Math.max(text.indexOf(form, position), position);
        position = start + form.length;
        return {
          text: form,
          start,
          lemma,
          tag,
          head: Number(head) - 1,
          label,
          isTypo: /Typo|Abbr|Style/.test(features),
        };
      });
    return { id: /^# sent_id = (.*)$/m.exec(block)![1]!, text, words };
  });
}
