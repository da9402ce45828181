import type { Name } from '../analysis/names.js';
import type { Sentence } from '../analysis/sentences.js';
import { textOf } from '../analysis/sentences.js';
import type { NamedThing } from './statement.js';

const MOST_WORDS = 8;
/** Capitalised, but no names of things. */
const NOT_NAMES = /Demonym|Month|WeekDay|Honorific|Date|Timezone/;

/** What a name stands for, if it is fit to be an individual's label. */
export function namedThingOf(sentence: Sentence, name: Name): NamedThing | undefined {
  const label = textOf(sentence, name.first, name.last)
    .replace(/^the\s/i, '')
    .replace(/\s+/g, ' ');
  const isMalformed =
    /["“”@/]|['’]s?$|\s[-–.]\s/.test(label) || label.length < 2 || label.split(' ').length > MOST_WORDS;
  if (isMalformed || label === label.toLowerCase() || isDoubtful(sentence, name)) return undefined;
  return { kind: 'name', label, type: name.type, confidence: name.confidence };
}

function isDoubtful({ tokens }: Sentence, { first, last }: Name): boolean {
  const { word, tag, text } = tokens[last]!;
  const opensClause = first === 0 || /^[:"(-]/.test(tokens[first - 1]!.word.plain);
  if (first < last) return opensClause && !word.hasCapital && !word.hasDigit;
  if (
    NOT_NAMES.test(word.entry.category) ||
    tag === 'JJ' ||
    (word.entry.nameField.endsWith('-kind') && word.entry.baseForms.includes('a'))
  )
    return true;
  if (!opensClause || /.\p{Lu}/u.test(text)) return false;
  // A word that opens a sentence has its capital anyway.
  const isBareSubject = tag === 'NN' && /^VB[ZD]$/.test(tokens[last + 1]?.tag ?? '');
  return (tag !== 'NNP' && !isBareSubject) || text.endsWith('ingly');
}
