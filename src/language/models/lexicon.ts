/**
 * What several public word lists say about some 360,000 words and names. Only a hash of each is kept,
 * beside the number of its entry, since most words share their entry with many others.
 */

import { hashText } from '../../text/hashing.js';
import { lazily, readModelBytes, readModelText } from './model-files.js';

export const LEXICON_COLUMNS = [
  /** Every tag that the treebank gives it, if it is frequent there. */
  'treebankTags',
  /** Its tags in Brill's lexicon when in lower case, the likeliest first. */
  'lowerCaseTags',
  /** Its likeliest tag there when capitalised. */
  'capitalizedTag',
  /** The parts of speech of which WordNet has it as a base form: some of `nvar`. */
  'baseForms',
  /** WordNet's broad field for its first sense as a common noun, such as `person` or `group`. */
  'nounField',
  /** The same for its first sense as a verb, such as `communication`. */
  'verbField',
  /** What it names in WordNet, such as `location`. */
  'nameField',
  /** compromise's tag for it, such as `City` or `Honorific`. */
  'category',
  /** The lists of names that hold it: `h` humans, `c` companies, and 1 to 3 for towns by size. */
  'nameLists',
] as const;

export type LexiconEntry = Readonly<Record<(typeof LEXICON_COLUMNS)[number], string>>;

/** With so many, one unknown word in 700 is taken for a known one. */
const KEY_BITS = 28;
/** The sorted keys are found by their higher bits, which about six of them share. */
const BUCKET_SHIFT = 12;

export function lexiconKey(lowerCaseText: string): number {
  return hashText(lowerCaseText) & ((1 << KEY_BITS) - 1);
}

const table = lazily(() => {
  const gaps = new Uint16Array(readModelBytes('lexicon-keys'));
  const keys = new Int32Array(gaps.length);
  const bucketStarts = new Int32Array(2 ** (KEY_BITS - BUCKET_SHIFT)).fill(keys.length);
  for (let index = 0, bucket = 0, key = 0; index < keys.length; index++) {
    key += gaps[index]!;
    keys[index] = key;
    while (bucket <= key >> BUCKET_SHIFT) bucketStarts[bucket++] = index;
  }
  const lines = readModelText('lexicon-entries').split('\n');
  return {
    keys,
    bucketStarts,
    entryNumbers: new Uint16Array(readModelBytes('lexicon-entry-numbers')),
    lines,
    entries: lines.map((): LexiconEntry | undefined => undefined),
  };
});

function readEntry(line: string): LexiconEntry {
  const cells = line.split('\t');
  const entry: Record<string, string> = {};
  LEXICON_COLUMNS.forEach((name, index) => (entry[name] = cells[index] ?? ''));
  return entry as LexiconEntry;
}

export const UNLISTED = readEntry('');

/** Looks up a word, or the tokens of a name with a space between each two. */
export function lookUp(lowerCaseText: string): LexiconEntry {
  const { keys, bucketStarts, entryNumbers, lines, entries } = table();
  const key = lexiconKey(lowerCaseText);
  let index = bucketStarts[key >> BUCKET_SHIFT]!;
  while (index < keys.length && keys[index]! < key) index++;
  if (keys[index] !== key) return UNLISTED;
  const number = entryNumbers[index]!;
  return (entries[number] ??= readEntry(lines[number]!));
}
