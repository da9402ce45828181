/** Linear models over the words of a block and the names of a region or a page. Their scores feed the trees. */
import { hashText, mix } from './hash.js';
import type { Naming } from './naming.js';
import type { Survey } from './survey.js';
import { wordingOf } from './wording.js';

/** The kinds of page that differ in what counts as their content. */
export const GENRES = ['article', 'collection', 'documentation', 'forum', 'product'] as const;
type Genre = (typeof GENRES)[number];

/** Weights by the hash of a cue. */
export type CueWeights = ReadonlyMap<number, number>;

export interface CueModels {
  /** Whether a block with these words is main content. */
  readonly words: CueWeights;
  /** Whether the text in a region with these names is main content. */
  readonly purity: CueWeights;
  /** Whether a region with these names holds the main content and little else. */
  readonly fit: CueWeights;
  /** Whether a page with these names, address and declared types is of the genre. */
  readonly genres: Readonly<Record<Genre, CueWeights>>;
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
  const scored = new Map<Naming, { purity: number; fit: number }>();
  for (const naming of new Set(survey.namings)) {
    scored.set(naming, {
      purity: scoreOf(naming.cues, models.purity),
      fit: scoreOf(naming.cues, models.fit),
    });
  }
  const ofRegions = survey.namings.map((naming) => scored.get(naming)!);
  const ofPage = pageCues(survey);
  const genres = GENRES.map((genre) => [genre, scoreOf(ofPage, models.genres[genre])]);
  return {
    words: survey.wordings.map(({ opening }) => scoreOf(opening, models.words)),
    purity: ofRegions.map(({ purity }) => purity),
    fit: ofRegions.map(({ fit }) => fit),
    genres: Object.fromEntries(genres) as CueScores['genres'],
    ofPage,
  };
}

/** The few cues from the address and the declared types count thrice, beside the hundreds from names. */
export function pageCues({ namings, url, declarations }: Survey): number[] {
  const names = new Set<number>();
  for (const naming of new Set(namings)) for (const cue of naming.cues) names.add(cue);
  const address = wordingOf(url.host + url.pathname).opening.map((word) => mix(word, 1));
  const declared = [...address, ...[...declarations.types].map((type) => hashText(`@${type}`))];
  return [...names, ...declared, ...declared, ...declared];
}

function scoreOf(cues: readonly number[], weights: CueWeights): number {
  let sum = 0;
  for (const cue of cues) sum += weights.get(cue) ?? 0;
  return sum * cueScale(cues.length);
}

/** Keeps many weak cues from outweighing a few strong ones. */
export function cueScale(count: number): number {
  return 1 / Math.sqrt(count + 1);
}
