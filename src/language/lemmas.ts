/** Base forms, as WordNet's Morphy finds them: irregular forms from a list, then endings checked in the lexicon. */

import { lookUp } from './models/lexicon.js';
import { lazily, readModelText } from './models/model-files.js';

export type PartOfSpeech = 'n' | 'v' | 'a';
export type IrregularForms = Record<PartOfSpeech, Record<string, string>>;

const irregularForms = lazily(() => JSON.parse(readModelText('irregular-forms')) as IrregularForms);

/** In the order in which they are tried. */
const ENDINGS: Record<PartOfSpeech, readonly (readonly [RegExp, string])[]> = {
  n: [
    [/(?<=..)ies$/, 'y'],
    [/(?<=ss|x|[cs]h)es$/, ''],
    [/(?<![su])s$/, ''],
    [/(?<=[szo])es$/, ''],
    [/(?<=[^i]u)s$/, ''],
    [/ses$/, 'sis'],
    [/ves$/, 'f'],
    [/ves$/, 'fe'],
    [/men$/, 'man'],
  ],
  v: [
    [/(?<=..)ie[sd]$/, 'y'],
    [/(?<!s)s$/, ''],
    [/e[sd]$/, 'e'],
    [/ing$/, 'e'],
    [/(?:e[sd]|ing)$/, ''],
    [/(.)\1(?:ed|ing)$/, '$1'],
  ],
  a: [
    [/i(?:er|est)$/, 'y'],
    [/(?:er|est)$/, 'e'],
    [/(?:er|est)$/, ''],
    [/(.)\1(?:er|est)$/, '$1'],
  ],
};

/** The base form that the endings alone lead to, if the lexicon has one. */
export function regularBaseOf(lowerCaseWord: string, part: PartOfSpeech): string | undefined {
  for (const [ending, replacement] of ENDINGS[part]) {
    if (!ending.test(lowerCaseWord)) continue;
    const base = lowerCaseWord.replace(ending, replacement);
    if (lookUp(base).baseForms.includes(part)) return base;
  }
  return undefined;
}

/** The base form of an inflected word, if it is known to be one. */
export function baseOf(lowerCaseWord: string, part: PartOfSpeech): string | undefined {
  const irregular = irregularForms()[part];
  return Object.hasOwn(irregular, lowerCaseWord)
    ? irregular[lowerCaseWord]
    : regularBaseOf(lowerCaseWord, part);
}

/** The lower-case lemma of a word that has a Penn Treebank tag. */
export function lemmaOf(word: string, tag: string): string {
  const lowerCase = word.toLowerCase();
  if (tag === 'NNS') return singularOf(lowerCase);
  if (tag.startsWith('VB') && tag !== 'VB') {
    const isBase = tag === 'VBP' && lookUp(lowerCase).baseForms.includes('v');
    return isBase ? lowerCase : (baseOf(lowerCase, 'v') ?? lowerCase);
  }
  return tag === 'JJR' || tag === 'JJS' ? (baseOf(lowerCase, 'a') ?? lowerCase) : lowerCase;
}

/**
 * "Universities" gives "University", and "Members of Staff" gives "Member of Staff". Letter case is
 * kept, and a label that is not plural ("News", "Physics", "Paris") comes back as it is.
 */
export function singularOf(label: string): string {
  const head = /(?<!\p{L})\p{L}+(?= (?:of|in|for|at|on|by|from|with) |\s*$)/iu;
  return label.replace(head, (word) => {
    if (/^\p{Lu}{2,}s$/u.test(word)) return word.slice(0, -1);
    const singular = singularWord(word.toLowerCase());
    if (singular === word.toLowerCase()) return word;
    if (word === word.toUpperCase()) return singular.toUpperCase();
    return singular.replace(/./g, (letter, index: number) =>
      word[index]?.toLowerCase() === letter ? word[index] : letter,
    );
  });
}

function singularWord(word: string): string {
  const { lowerCaseTags, capitalizedTag, baseForms, nameField } = lookUp(word);
  const isName = lowerCaseTags === '' && (nameField !== '' || capitalizedTag === 'NNP') && baseForms === '';
  const isSingular = baseForms.includes('n') && (/^NN\b/.test(lowerCaseTags) || /[^p]ics$/.test(word));
  const base = baseOf(word, 'n');
  if (isSingular || (isName && (nameField !== '' || !base))) return word;
  if (base) return base;
  return baseForms === '' && /..[^sui]s$/.test(word) ? word.replace(/ies$/, 'y').replace(/s$/, '') : word;
}
