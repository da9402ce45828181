import { tagTokens } from '../../../dist/language/analysis/tagger.js';
import { tagNumber } from '../../../dist/language/analysis/tags.js';
import type { Token } from '../../../dist/language/analysis/tokens.js';
import { tokenOf } from '../../../dist/language/analysis/tokens.js';
import { hashText } from '../../../dist/text/hashing.js';
import { Learner, seededRandom, shuffled } from './learner.js';
import type { TreebankSentence } from './treebank.js';

const PASSES = 6;
const FOLDS = 4;

export function tokensOf(sentence: TreebankSentence): Token[] {
  return sentence.words.map(tokenOf);
}

export function trainTagger(sentences: readonly TreebankSentence[]): Int8Array {
  const learner = new Learner({ hashBits: 21, rate: 0.15, damping: 0.3 });
  const random = seededRandom();
  const examples = sentences.map((sentence) => ({
    tokens: tokensOf(sentence),
    tags: sentence.words.map((word) => tagNumber(word.tag)),
  }));
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { tokens, tags } of shuffled(examples, random)) {
      tagTokens(tokens, learner.weights, (index, features, choices, chances) => {
        learner.correct(features, choices, chances, (tag) => tag === tags[index]);
      });
    }
    if (pass >= PASSES / 2) learner.snapshot();
  }
  return learner.finish();
}

/** Tags the tokens of the treebank sentence with this id. */
export type HeldOutTagger = (id: string, tokens: readonly Token[]) => void;

/** The later models must learn from tags as faulty as those of new text, so no tagger tags what it has seen. */
export function trainHeldOutTagger(sentences: readonly TreebankSentence[]): HeldOutTagger {
  const foldOf = (id: string): number => hashText(id.replace(/-\d+$/, '')) % FOLDS;
  const taggers = Array.from({ length: FOLDS }, (_, fold) =>
    trainTagger(sentences.filter((sentence) => foldOf(sentence.id) !== fold)),
  );
  return (id, tokens) => tagTokens(tokens, taggers[foldOf(id)]);
}

export function tagAccuracy(sentences: readonly TreebankSentence[]): number {
  const results = sentences.flatMap((sentence) => {
    const tokens = tokensOf(sentence);
    tagTokens(tokens);
    return tokens.map((token, index) => token.tag === sentence.words[index]!.tag);
  });
  return results.filter(Boolean).length / results.length;
}
