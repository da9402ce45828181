/**
 * Tags parts of speech from left to right with a log-linear model (Ratnaparkhi, 1996). What the lexicon
 * says of the words ahead stands in for their tags, and a frequent word chooses only among its known tags.
 */

import type { Weights } from '../models/linear-model.js';
import { Features, highest, MOST_CLASSES, normalize, score, shippedWeights } from '../models/linear-model.js';
import { TAGS } from './tags.js';
import type { Token } from './tokens.js';
import { edgeToken } from './tokens.js';

/** Sees each decision in training: its features, the classes to choose from and their probabilities. */
export type TagObserver = (
  index: number,
  features: Features,
  tags: readonly number[],
  chances: Float64Array,
) => void;

const taggerWeights = shippedWeights('tagger');
const features = new Features();
const scores = new Float64Array(MOST_CLASSES);

export function tagTokens(
  tokens: readonly Token[],
  weights: Weights = taggerWeights(),
  observe?: TagObserver,
): void {
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    const tags = token.word.possibleTags;
    let best = 0;
    if (tags.length > 1) {
      describe(tokens, index);
      score(weights, features, tags, scores);
      best = observe ? normalize(scores, tags.length) : highest(scores, tags.length);
      observe?.(index, features, tags, scores);
    }
    token.tagNumber = tags[best]!;
    token.tag = TAGS[token.tagNumber]!;
  }
}

function describe(tokens: readonly Token[], index: number): void {
  const edge = edgeToken();
  const { word } = tokens[index]!;
  const previous = index > 0 ? tokens[index - 1]! : edge;
  const earlier = index > 1 ? tokens[index - 2]! : edge;
  const next = (tokens[index + 1] ?? edge).word;
  const later = (tokens[index + 2] ?? edge).word;

  features.clear();
  features.add(word.id);
  features.add(word.suffix2);
  features.add(word.suffix3);
  features.add(word.shape, previous.word.shape);
  features.add(word.shape, next.shape);
  features.add(word.listedTags);
  features.add(word.likeliestTag, index === 0 ? 1 : 0);
  features.add(word.forms, word.hasCapital ? 1 : 0);
  features.add(word.category);
  features.add(word.nameKind, word.commonness, word.hasCapital ? 1 : 0);
  features.add(previous.tagNumber, earlier.tagNumber);
  features.add(previous.tagNumber, word.frequentId);
  features.add(previous.tagNumber, word.listedTags);
  features.add(previous.tagNumber, next.likeliestTag);
  features.add(previous.word.frequentId);
  features.add(previous.word.frequentId, word.frequentId);
  features.add(earlier.word.frequentId);
  features.add(next.frequentId);
  features.add(next.frequentId, word.frequentId);
  features.add(next.listedTags);
  features.add(next.likeliestTag, word.frequentId);
  features.add(next.likeliestTag, word.likeliestTag);
  features.add(next.likeliestTag, later.likeliestTag);
  features.add(verbBefore(tokens, index), word.likeliestTag);
}

/** How far back an auxiliary may stand from its verb. */
const VERB_REACH = 12;

/** The nearest verb or clause opener to the left, which tells a past tense from a participle. */
function verbBefore(tokens: readonly Token[], index: number): number {
  for (let before = index - 1; before >= 0 && before >= index - VERB_REACH; before--) {
    const { tag, tagNumber, word } = tokens[before]!;
    const isVerb = tag[0] === 'V';
    if (isVerb && /^(?:is|are|was|were|be|been|has|have|had)$/.test(word.plain)) return word.id;
    if (isVerb || tag[0] === 'W' || tag === 'MD' || tag === 'TO') return tagNumber;
  }
  return -1;
}
