/** Trains the name finder by maximum likelihood, with dropout so that it does not lean on the words alone. */

import type { TokenRange } from '../../../dist/language/analysis/name-candidates.js';
import { describeCandidate, nameCandidates } from '../../../dist/language/analysis/name-candidates.js';
import { marginals, NAME_TYPES, writeOdds } from '../../../dist/language/analysis/names.js';
import { tagTokens } from '../../../dist/language/analysis/tagger.js';
import { tokenize } from '../../../dist/language/analysis/tokens.js';
import { Features } from '../../../dist/language/models/linear-model.js';
import { dataSetPath, readJsonLines } from '../../data-sets.js';
import { Learner, seededRandom, shuffled, thinned } from './learner.js';
import type { Labelled } from './name-swaps.js';
import { nameSwapper } from './name-swaps.js';
import type { HeldOutTagger } from './tagger.js';

interface Example {
  readonly length: number;
  readonly candidates: readonly TokenRange[];
  readonly features: readonly Int32Array[];
  /** For each candidate and type: `REQUIRED`, 1 where the labels leave it open, or 0. */
  readonly allowed: Float64Array;
}

const LABELS = ['PER', 'ORG', 'LOC', 'MISC'];
const TYPE_COUNT = NAME_TYPES.length;
/** Odds so high that every reading without the labelled name loses all weight. */
const REQUIRED = 1e30;
const PASSES = 14;
const DROPOUT = 0.45;
/** Where the labels leave it open, a name of the type `other` starts with these odds against it. */
const UNLABELLED_OTHER_ODDS = 0.4;
/** The share of each set's sentences that a pass sees once more, with other names swapped in. */
const SWAPPED_SHARES = { 'uner-ewt': 0.4, wikigold: 1, crossner: 0.5 };

export function trainNames(tagHeldOut: HeldOutTagger): Int8Array {
  const random = seededRandom();
  const swap = nameSwapper(random);
  const sources = Object.entries(SWAPPED_SHARES).flatMap(([set, share]) =>
    readJsonLines<Labelled>(dataSetPath(set, 'train.jsonl')).map((row) => ({
      row,
      share,
      tagger: set === 'uner-ewt' ? tagHeldOut : undefined,
    })),
  );
  const originals = sources.map(({ row, tagger }) => exampleOf(row, tagger));
  const learner = new Learner({ hashBits: 21, rate: 0.1, damping: 1 });
  for (let pass = 0; pass < PASSES; pass++) {
    const swapped = sources
      .filter(({ row, share }) => row.entities.length > 0 && random() < share)
      .map(({ row, tagger }) => exampleOf(swap(row), tagger));
    for (const example of shuffled([...originals, ...swapped], random)) learn(learner, example, random);
    if (pass >= PASSES / 2) learner.snapshot();
  }
  return learner.finish(1 - DROPOUT);
}

/** The treebank's sentences have no labels for other names, so there the model may find them where it likes. */
function exampleOf({ id, text, entities }: Labelled, tagTreebank: HeldOutTagger | undefined): Example {
  const tokens = tokenize(text);
  if (tagTreebank) tagTreebank(id, tokens);
  else tagTokens(tokens);
  const candidates = nameCandidates(tokens);
  const allowed = new Float64Array(candidates.length * TYPE_COUNT);
  const described = new Features();
  const features = candidates.map((candidate, index) => {
    const [start, end] = [tokens[candidate.first]!.start, tokens[candidate.last]!.end];
    const entity = entities.find((other) => other.start < end && start < other.end);
    if (entity?.start === start && entity.end === end) {
      allowed[index * TYPE_COUNT + LABELS.indexOf(entity.type)] = REQUIRED;
    }
    if (!entity && tagTreebank) allowed[index * TYPE_COUNT + LABELS.indexOf('MISC')] = UNLABELLED_OTHER_ODDS;
    describeCandidate(tokens, candidate, described);
    return described.ids.slice(0, described.length);
  });
  return { length: tokens.length, candidates, features, allowed };
}

const pool: Features[] = [];

function learn(
  learner: Learner,
  { length, candidates, features, allowed }: Example,
  random: () => number,
): void {
  const odds = new Float64Array(allowed.length);
  features.forEach((ids, index) => {
    writeOdds(learner.weights, thinned(ids, DROPOUT, random, (pool[index] ??= new Features())), odds, index);
  });
  const expected = marginals(candidates, odds, length);
  const wanted = marginals(
    candidates,
    odds.map((value, cell) => value * allowed[cell]!),
    length,
  );
  candidates.forEach((_, index) => {
    let sharedError = 0;
    for (let type = 0; type < TYPE_COUNT; type++) {
      const error = wanted[index * TYPE_COUNT + type]! - expected[index * TYPE_COUNT + type]!;
      learner.update(pool[index]!, type, error);
      sharedError += error;
    }
    learner.update(pool[index]!, TYPE_COUNT, sharedError);
  });
}
