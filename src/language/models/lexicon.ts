/**
 * What several public word lists say about some 400,000 words and names. Only a hash of each is kept,
 * beside the number of its entry, since most words share their entry with many others.
 */
import { hashText } from './hashing.js';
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

/** With 28 bits, one unknown word in 700 is taken for a known one. */
export function lexiconKey(lowerCaseText: string): number {
  return hashText(lowerCaseText) & 0xfffffff;
}

const table = lazily(() => {
  const keys = Int32Array.from(new Uint16Array(readModelBytes('lexicon-keys')));
  for (let index = 1; index < keys.length; index++) keys[index]! += keys[index - 1]!;
  return {
    keys,
    entryNumbers: new Uint16Array(readModelBytes('lexicon-entry-numbers')),
    lines: readModelText('lexicon-entries').split('\n'),
    entries: new Map<number, LexiconEntry>(),
  };
});

function readEntry(line: string): LexiconEntry {
  const cells = line.split('\t');
  return Object.fromEntries(LEXICON_COLUMNS.map((name, index) => [name, cells[index] ?? ''])) as LexiconEntry;
}

export const UNLISTED = readEntry('');

/** Looks up a word, or the tokens of a name with a space between each two. */
export function lookUp(lowerCaseText: string): LexiconEntry {
  const { keys, entryNumbers, lines, entries } = table();
  const key = lexiconKey(lowerCaseText);
  let low = 0;
  let high = keys.length - 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle]! < key) low = middle + 1;
    else high = middle;
  }
  if (keys[low] !== key) return UNLISTED;

  const number = entryNumbers[low]!;
  const entry = entries.get(number) ?? readEntry(lines[number]!);
  entries.set(number, entry);
  return entry;
}
