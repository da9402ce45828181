/** Fits the linear cue models by logistic regression, with AdaGrad. */

import type { CueModels } from '../../../dist/extract/content/cues.js';
import { cueScale, GENRES, pageCues } from '../../../dist/extract/content/cues.js';
import { chanceOf } from '../../../dist/extract/content/forest.js';
import type { Survey } from '../../../dist/extract/content/survey.js';
import { seededRandom, shuffle } from '../../../dist/language/topics/random.js';
import type { Labels } from './labels.js';

export interface LabelledPage extends Labels {
  readonly site: string;
  /** The set's name for the kind of page, where it has one. */
  readonly type?: string;
  readonly survey: Survey;
}

interface Example {
  readonly site: string;
  readonly cues: readonly number[];
  readonly target: number;
  readonly weight: number;
}

/** A cue that fewer sites use would teach those sites, not the web. */
const LEAST_SITES = 5;
/** A page has hundreds of cues and one label, so its cues must be commoner still. */
const GENRE_SITES = 8;
const EPOCHS = 3;
const STEP = 0.4;
/** Damps the first steps of a cue, so that rare ones stay small. */
const DAMPING = 0.003;
const SMALLEST_WEIGHT = 0.1;

export function trainCues(pages: readonly LabelledPage[]): CueModels {
  const purity = fit(pages.flatMap((page) => regionExamples(page, 'purity')));
  const fitness = fit(pages.flatMap((page) => regionExamples(page, 'fit')));
  const genres = GENRES.map((genre) => fit(genreExamples(pages, genre), GENRE_SITES));
  const cues = new Set([purity, fitness, ...genres].flatMap((weights) => [...weights.keys()]));
  const rowOf = (cue: number) =>
    [purity.get(cue) ?? 0, fitness.get(cue) ?? 0, ...genres.map((weights) => weights.get(cue) ?? 0)] as const;
  return {
    words: fit(pages.flatMap(wordExamples)),
    names: new Map([...cues].map((cue) => [cue, rowOf(cue)])),
  };
}

function genreExamples(pages: readonly LabelledPage[], genre: string): Example[] {
  return pages.flatMap(({ site, survey, type }) =>
    type
      ? {
          site,
          cues: pageCues(survey),
          target: +(type.replace('listing', 'collection') === genre),
          weight: 1,
        }
      : [],
  );
}

/** Short blocks count for more than their share of the text, since their words tell the most. */
function wordExamples({ site, survey, targets, weights }: LabelledPage): Example[] {
  return survey.wordings
    .map(({ opening }, row) => ({
      site,
      cues: opening,
      target: targets[row]!,
      weight: Math.min(0.3 * Math.sqrt(weights[row]!), 0.06),
    }))
    .filter(({ weight }) => weight > 0);
}

function regionExamples({ site, survey, targets, weights }: LabelledPage, aim: 'purity' | 'fit'): Example[] {
  const all = survey.sums((row) => weights[row]!);
  const main = survey.sums((row) => weights[row]! * targets[row]!);
  return survey.regions.flatMap((region) => {
    const weight = all.within(region);
    const cues = survey.namings[region.index]!.cues;
    if (weight < (aim === 'fit' ? 0.1 : 0.002) || region.depth < 2) return [];
    if (aim === 'purity') {
      return {
        site,
        cues,
        target: main.within(region) / weight,
        weight: 0.2 * Math.sqrt(Math.min(weight, 0.2)),
      };
    }
    return { site, cues, target: ((2 * main.within(region)) / (weight + main.total)) ** 4, weight: 0.1 };
  });
}

function fit(examples: Example[], leastSites = LEAST_SITES): Map<number, number> {
  const slots = new Map(commonCues(examples, leastSites).map((cue, slot) => [cue, slot]));
  const rows = examples.map(({ cues, target, weight }) => ({
    slots: cues.map((cue) => slots.get(cue) ?? -1).filter((slot) => slot >= 0),
    scale: cueScale(cues.length),
    target,
    weight,
  }));
  const weights = new Float64Array(slots.size);
  const squares = new Float64Array(slots.size).fill(DAMPING);
  const random = seededRandom(1);
  let bias = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    shuffle(rows, random);
    for (const row of rows) {
      let sum = 0;
      for (const slot of row.slots) sum += weights[slot]!;
      const error = row.weight * (row.target - chanceOf(bias + sum * row.scale));
      const gradient = error * row.scale;
      bias += 0.05 * error;
      for (const slot of row.slots) {
        squares[slot]! += gradient ** 2;
        weights[slot]! += (STEP * gradient) / Math.sqrt(squares[slot]!);
      }
    }
  }
  const learned = [...slots].map(([cue, slot]) => [cue, Number(weights[slot]!.toFixed(2))] as const);
  return new Map(learned.filter(([, weight]) => Math.abs(weight) >= SMALLEST_WEIGHT));
}

function commonCues(examples: readonly Example[], leastSites: number): number[] {
  const sitesOf = new Map<number, string[]>();
  for (const { site, cues } of examples) {
    for (const cue of cues) {
      const sites = sitesOf.get(cue);
      if (!sites) sitesOf.set(cue, [site]);
      else if (sites.length < leastSites && !sites.includes(site)) sites.push(site);
    }
  }
  return [...sitesOf].filter(([, sites]) => sites.length === leastSites).map(([cue]) => cue);
}
