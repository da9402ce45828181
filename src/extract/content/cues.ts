/** Linear models over the words of a block and the names of a region or a page. Their scores feed the trees. */

import { mix, plainHash } from '../../text/hashing.js';
import type { Naming } from './naming.js';
import type { Survey } from './survey.js';
import { wordingOf } from './wording.js';

/** The kinds of page that differ in what counts as their content. */
export const GENRES = ['article', 'collection', 'documentation', 'forum', 'product'] as const;
type Genre = (typeof GENRES)[number];

/** By the hash of a cue. */
export interface CueModels {
  /** Whether a block with these words is main content. */
  readonly words: ReadonlyMap<number, number>;
  /**
   * Several models in one table, since a look-up costs more than a sum: whether the text in a region with
   * these names is main content (purity), whether it holds all of that and little else (fit), and then for
   * each genre whether a page with these cues is of it.
   */
  readonly names: ReadonlyMap<number, readonly [purity: number, fit: number, ...genres: number[]]>;
}

export interface CueScores {
  /** By block. */
  readonly words: readonly number[];
  /** By region. */
  readonly purity: readonly number[];
  readonly fit: readonly number[];
  readonly genres: Readonly<Record<Genre, number>>;
  /** The cues that the genres were judged by. */
  readonly ofPage: readonly number[];
}

export function scoreCues(survey: Survey, models: CueModels): CueScores {
  const scored = new Map<Naming, number[]>();
  for (const naming of new Set(survey.namings)) scored.set(naming, scoreNames(naming.cues, models, 0, 2));
  const ofRegions = survey.namings.map((naming) => scored.get(naming)!);
  const ofPage = pageCues(survey);
  const genres = scoreNames(ofPage, models, 2, GENRES.length);
  return {
    words: survey.wordings.map(({ opening }) => scoreWords(opening, models)),
    purity: ofRegions.map((scores) => scores[0]!),
    fit: ofRegions.map((scores) => scores[1]!),
    genres: Object.fromEntries(GENRES.map((genre, index) => [genre, genres[index]])) as CueScores['genres'],
    ofPage,
  };
}

/** The few cues from the address and the declared types count thrice, beside the hundreds from names. */
export function pageCues({ namings, url, declarations }: Survey): number[] {
  const names = new Set<number>();
  for (const naming of new Set(namings)) for (const cue of naming.cues) names.add(cue);
  const address = wordingOf(url.host + url.pathname).opening.map((word) => mix(word, 1));
  const declared = [...address, ...[...declarations.types].map((type) => plainHash(`@${type}`))];
  return [...names, ...declared, ...declared, ...declared];
}

function scoreWords(cues: readonly number[], { words }: CueModels): number {
  let sum = 0;
  for (const cue of cues) sum += words.get(cue) ?? 0;
  return sum * cueScale(cues.length);
}

/** The scores of `count` models, from the column `first` on. */
function scoreNames(cues: readonly number[], { names }: CueModels, first: number, count: number): number[] {
  const scale = cueScale(cues.length);
  const sums: number[] = [];
  for (let model = 0; model < count; model++) sums.push(0);
  for (const cue of cues) {
    const weights = names.get(cue);
    if (weights) for (let model = 0; model < count; model++) sums[model]! += weights[first + model]! * scale;
  }
  return sums;
}

/** Keeps many weak cues from outweighing a few strong ones. */
export function cueScale(count: number): number {
  return 1 / Math.sqrt(count + 1);
}
