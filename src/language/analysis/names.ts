/**
 * Finds names with a semi-Markov conditional random field (Sarawagi and Cohen, 2004), which scores whole
 * runs of tokens. It can thus ask the lexicon about "New York Times" as one thing, and it spends no time on
 * the many tokens that cannot be in a name. Each name comes with its marginal probability.
 */

import type { Weights } from '../models/linear-model.js';
import { Features, MOST_CLASSES, score, shippedWeights } from '../models/linear-model.js';
import type { TokenRange } from './name-candidates.js';
import { describeCandidate, nameCandidates } from './name-candidates.js';
import type { Token } from './tokens.js';
import type { Value } from './values.js';

/** `other` is the name of anything else: a product, a work, an event, a nationality. */
export const NAME_TYPES = ['person', 'organization', 'place', 'other'] as const;
export type NameType = (typeof NAME_TYPES)[number];

export interface Name extends TokenRange {
  readonly type: NameType;
  /** The probability that these tokens are a name of this type. */
  readonly confidence: number;
}

/** The model's classes: the types, then one whose weights count for every type. */
const NAME_CLASSES = [0, 1, 2, 3, 4];
const TYPE_COUNT = NAME_TYPES.length;
const OTHER = NAME_TYPES.indexOf('other');
/** A less likely name is dropped. One whose type is less likely than this is of the type `other`. */
const LEAST_CHANCE = 0.3;

const FUNCTION_TAG = /^(?:IN|CC|TO|RB|MD|EX|W.*)$/;

const nameWeights = shippedWeights('names');
const features = new Features();
const scores = new Float64Array(MOST_CLASSES);

export function findNames(tokens: readonly Token[], weights: Weights = nameWeights()): Name[] {
  const candidates = nameCandidates(tokens).filter((candidate) => !isHopeless(tokens, candidate));
  if (candidates.length === 0) return [];
  const odds = new Float64Array(candidates.length * TYPE_COUNT);
  candidates.forEach((candidate, index) => {
    describeCandidate(tokens, candidate, features);
    writeOdds(weights, features, odds, index);
  });
  return likelyNames(candidates, marginals(candidates, odds, tokens.length));
}

/** A capital says nothing of a sentence's first word, so "In", "In Graz" and "The" are not worth judging. */
function isHopeless(tokens: readonly Token[], { first, last }: TokenRange): boolean {
  if (first > 0) return false;
  const { tag, word } = tokens[0]!;
  return word.entry.treebankTags !== '' && (FUNCTION_TAG.test(tag) || (tag === 'DT' && last === 0));
}

function likelyNames(candidates: readonly TokenRange[], chances: Float64Array): Name[] {
  const names: Name[] = [];
  let rivalChance = 0;
  candidates.forEach(({ first, last }, index) => {
    const cell = index * TYPE_COUNT;
    let best = 0;
    let chance = 0;
    for (let type = 0; type < TYPE_COUNT; type++) {
      chance += chances[cell + type]!;
      if (type !== OTHER && chances[cell + type]! > chances[cell + best]!) best = type;
    }
    const overlaps = first <= (names.at(-1)?.last ?? -1);
    if (chance < LEAST_CHANCE || (overlaps && chance <= rivalChance)) return;
    if (overlaps) names.pop();
    const isTyped = chances[cell + best]! >= LEAST_CHANCE;
    names.push({
      first,
      last,
      type: NAME_TYPES[isTyped ? best : OTHER]!,
      confidence: isTyped ? chances[cell + best]! : chance,
    });
    rivalChance = chance;
  });
  return names;
}

/** Writes one candidate's odds for each type, against its being no name. */
export function writeOdds(
  weights: Weights,
  described: Features,
  odds: Float64Array,
  candidate: number,
): void {
  score(weights, described, NAME_CLASSES, scores);
  for (let type = 0; type < TYPE_COUNT; type++) {
    odds[candidate * TYPE_COUNT + type] = Math.exp(scores[type]! + scores[TYPE_COUNT]!);
  }
}

/** The forward-backward algorithm: each candidate's share of all ways to choose names that do not overlap. */
export function marginals(
  candidates: readonly TokenRange[],
  odds: Float64Array,
  length: number,
): Float64Array {
  const totals = candidates.map((_, index) => {
    let total = 0;
    for (let type = 0; type < TYPE_COUNT; type++) total += odds[index * TYPE_COUNT + type]!;
    return Math.log(total);
  });
  const forward = new Float64Array(length + 1).fill(-Infinity, 1);
  for (let position = 0, index = 0; position < length; position++) {
    forward[position + 1] = addLogs(forward[position + 1]!, forward[position]!);
    for (; candidates[index]?.first === position; index++) {
      const end = candidates[index]!.last + 1;
      forward[end] = addLogs(forward[end]!, forward[position]! + totals[index]!);
    }
  }
  const backward = new Float64Array(length + 1);
  const chances = new Float64Array(odds.length);
  for (let position = length - 1, index = candidates.length - 1; position >= 0; position--) {
    backward[position] = backward[position + 1]!;
    for (; index >= 0 && candidates[index]!.first === position; index--) {
      const rest = backward[candidates[index]!.last + 1]!;
      backward[position] = addLogs(backward[position]!, rest + totals[index]!);
      const share = Math.exp(forward[position]! + rest - forward[length]!);
      for (let cell = index * TYPE_COUNT; cell < (index + 1) * TYPE_COUNT; cell++) {
        chances[cell] = odds[cell]! * share;
      }
    }
  }
  return chances;
}

function addLogs(first: number, second: number): number {
  if (first === -Infinity) return second;
  return Math.max(first, second) + Math.log1p(Math.exp(-Math.abs(first - second)));
}

export type Entity = Name | Value;
