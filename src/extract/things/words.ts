/** The word lists of `data/things`, all languages together, and the ways to look a text up in them. */

import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { lazily } from '../../language/models/model-files.js';
import { packagePath } from '../../package/package-path.js';
import { remembered } from './remembered.js';

type Section = 'many' | 'one' | 'about' | 'labels' | 'markup' | 'words';

/** From a word or phrase to the names of the lists that hold it. */
type Entries = Map<string, string[]>;

export type WordList =
  | 'role'
  | 'standing'
  | 'organization'
  | 'place'
  | 'street'
  | 'venue'
  | 'employment'
  | 'neutral'
  | 'vague'
  | 'linking'
  | 'members'
  | 'former'
  | 'generic'
  | 'action'
  | 'pause'
  | 'cart'
  | 'by'
  | 'and';

const NOTHING: readonly string[] = [];
/** No label or listed phrase is longer. */
const LONGEST_PHRASE = 48;
/** A shorter word would be found at the end of too many others that are no compounds of it. */
const SHORTEST_COMPOUND_PART = 6;
/** What stands before the last part is a word too, so "contents" does not end "discontents". */
const SHORTEST_COMPOUND_START = 4;
const UNSPACED_SCRIPT = /[\u3040-\u30ff\u3400-\u9fff]/;
const SHORTEST_UNSPACED_WORD = 2;

const sections = lazily(() => {
  const all = new Map<string, Entries>();
  const files = readdirSync(packagePath('data/things')).filter((name) => name.endsWith('.yaml'));
  for (const file of files.sort()) {
    const text = readFileSync(packagePath(`data/things/${file}`), 'utf8');
    for (const [section, lists] of Object.entries(parse(text) as Record<Section, Record<string, string>>)) {
      const entries = getOrInsert(all, section, () => new Map());
      for (const [list, phrases] of Object.entries(lists)) {
        for (const phrase of phrases.split(',')) {
          const holders = getOrInsert(entries, plainOf(phrase), () => []);
          if (!holders.includes(list)) holders.push(list);
        }
      }
    }
  }
  return all;
});

/** In lower case, without accents, and with a space for any punctuation. */
export function plainOf(text: string): string {
  return text.length > LONGEST_PHRASE ? simplify(text) : simplified(text);
}

const simplified = remembered(simplify);

function simplify(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower.replace(/[^a-z\d]+/g, ' ').trim();
  const bare = lower.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return bare.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim();
}

export function wordsOf(text: string): string[] {
  const plain = plainOf(text);
  return plain === '' ? [] : plain.split(' ');
}

export function isUnspaced(text: string): boolean {
  return UNSPACED_SCRIPT.test(text);
}

/** The lists of a section that hold a phrase, which must be plain. */
export function listsWith(section: Section, phrase: string): readonly string[] {
  return sections().get(section)!.get(phrase) ?? NOTHING;
}

/** The same for a word or, failing that, for its last part, as in "Forschungsprojekte". */
export function listsWithEnding(section: Section, word: string): readonly string[] {
  const shortest = isUnspaced(word) ? SHORTEST_UNSPACED_WORD : SHORTEST_COMPOUND_PART;
  let lists = listsWith(section, word);
  const first = Math.max(isUnspaced(word) ? 1 : SHORTEST_COMPOUND_START, word.length - LONGEST_PHRASE);
  for (let start = first; lists.length === 0 && start <= word.length - shortest; start++) {
    lists = listsWith(section, word.slice(start));
  }
  return lists;
}

/** Whether the whole text is in a list. */
export function isListed(list: WordList, text: string): boolean {
  return text.length <= LONGEST_PHRASE && listsWith('words', plainOf(text)).includes(list);
}

/** "More", "PDF" and "Read the paper" name nothing. */
export function isButton(text: string): boolean {
  if (isListed('generic', text)) return true;
  const [first, ...others] = text.length > LONGEST_PHRASE ? [] : wordsOf(text);
  return isListed('action', first ?? '') && others.some((word) => isListed('generic', word));
}

/** Whether one of a text's words is in a list. */
export function hasWord(list: WordList, text: string): boolean {
  return listsOfText(text).includes(list);
}

const listsOfText = remembered((text) => wordsOf(text).flatMap(listsOfWord));

const listsOfWord = remembered((word) => listsWithEnding('words', word));

/** What a label can mean. "Author(s)" and "Zutaten (4 Personen)" go without their brackets. */
export function meaningsOf(label: string): readonly string[] {
  return label.length > LONGEST_PHRASE ? NOTHING : meaningsOfShort(label);
}

const meaningsOfShort = remembered((label) => listsWith('labels', simplify(withoutBrackets(label))));

export function withoutBrackets(text: string): string {
  return text.replace(/\(.*?\)/g, '');
}
