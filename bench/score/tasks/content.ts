/**
 * `content [--cross-validate] [SET...]`: main text, by the measure that each set was published with. The shipped model
 * was trained on these pages. The option trains five others, and gives each page to the one that has not seen its site.
 */

import { parseArgs } from 'node:util';
import type { GoldPage } from '../../content/pages.js';
import { CONTENT_SETS, readGold } from '../../content/pages.js';
import { dataSetPath } from '../../data-sets.js';
import predict from '../../predict/tasks/content.js';
import { crossValidate } from '../../train/content/labelled-sets.js';
import type { Row, Scores } from '../tally.js';
import { mean, meanScores, pooled, scoresOf, tallyOf, withF1 } from '../tally.js';

/** A page's answers, and the text that was extracted from it. */
type Outcome = Pick<GoldPage, 'type' | 'text' | 'with' | 'without'> & { readonly extracted: string };

const SHINGLE_WORDS = 4;

/** As the sets' own scripts split a text, with Python's `\w+`. */
const tokensOf = (text: string): string[] => text.split(/[^\p{L}\p{N}_]+/u).filter(Boolean);

/** A text that is shorter than a shingle is one. */
function shinglesOf(text: string): string[] {
  const tokens = tokensOf(text);
  const starts = [...tokens.keys()].filter((start) => start === 0 || start + SHINGLE_WORDS <= tokens.length);
  return starts.map((start) => tokens.slice(start, start + SHINGLE_WORDS).join(' '));
}

/** `aeb`: runs of four words. Precision and recall are means over the pages that have them, and F1 comes from those. */
export function byShingles(pages: readonly Outcome[]): Scores {
  const tallies = pages.map(({ extracted, text }) => tallyOf(shinglesOf(extracted), shinglesOf(text!)));
  return withF1(
    mean(tallies.filter(({ given }) => given > 0).map((tally) => scoresOf(tally).precision)),
    mean(tallies.filter(({ wanted }) => wanted > 0).map((tally) => scoresOf(tally).recall)),
  );
}

/** `wcxb`: single words in lower case. Each score is a mean over the pages. */
export function byWords(pages: readonly Outcome[]): Scores {
  const lowered = (text: string): string[] => tokensOf(text.toLowerCase());
  return meanScores(
    pages.map(({ extracted, text }) => scoresOf(tallyOf(lowered(extracted), lowered(text!)))),
  );
}

/** `trafilatura`: snippets that the text must have and must not have, counted over all pages. */
export function bySnippets(pages: readonly Outcome[]): Scores {
  const squeezed = (text: string): string => text.replace(/\p{White_Space}+/gu, ' ').trim();
  const tallies = pages.map(({ extracted, with: wanted = [], without: unwanted = [] }) => {
    const text = squeezed(extracted);
    const isKept = (snippet: string): boolean => text.includes(squeezed(snippet));
    const right = wanted.filter(isKept).length;
    return { right, given: right + unwanted.filter(isKept).length, wanted: wanted.length };
  });
  return scoresOf(pooled(tallies));
}

const MEASURES = { aeb: byShingles, trafilatura: bySnippets, wcxb: byWords };

export default function* score(args: string[]): Generator<Row> {
  const options = { 'cross-validate': { type: 'boolean' } } as const;
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const unknown = positionals.find((set) => !(set in MEASURES));
  if (unknown) throw new Error(`${unknown} is none of ${CONTENT_SETS.join(', ')}.`);

  const heldOut = values['cross-validate'] ? crossValidate() : undefined;
  for (const set of CONTENT_SETS.filter((each) => positionals.length === 0 || positionals.includes(each))) {
    const texts = heldOut?.filter((page) => page.set === set) ?? [...predict([dataSetPath(set)])];
    const pages = readGold(dataSetPath(set)).map((gold, index) => ({
      ...gold,
      extracted: texts[index]!.text,
    }));
    const rowOf = (name: string, some: Outcome[]): Row => [
      name,
      { pages: some.length, ...MEASURES[set](some) },
    ];
    yield rowOf(set, pages);

    const types = [...new Set(pages.map(({ type }) => type ?? ''))].sort();
    for (const type of types.length > 1 ? types : []) {
      const ofType = pages.filter((page) => page.type === type);
      yield rowOf(`${set}: ${type}`, ofType);
    }
  }
}
