/** Which sibling labels are named entities, and of what kind. Menus capitalise everything, so one label alone tells little. */
import { nameTypeOf } from '../../language/analysis/sentences.js';
import { singularOf } from '../../language/lemmas.js';
import { lookUp } from '../../language/models/lexicon.js';
import { commonConcept } from '../../language/wordnet/common-concept.js';
import { fallsUnder, sensesOf } from '../../language/wordnet/database.js';
import { isStockSection } from './labels.js';

export type NameType = NonNullable<ReturnType<typeof nameTypeOf>>;

export interface Names {
  readonly labels: ReadonlySet<string>;
  readonly type: NameType | undefined;
  /** WordNet's word for them, such as "Country". */
  readonly concept: string | undefined;
}

/** The classes that the `text` extractor gives names too. */
export const TYPE_CLASSES = { person: 'Person', organization: 'Organization', place: 'Place' } as const;

/** Enough to judge a list by. */
const SAMPLE_SIZE = 24;
/** So many must be known as names of one kind before the others are taken to be so too. */
const LEAST_SHARE = 0.6;
/** So many are no coincidence, even among other labels. */
const LEAST_COUNT = 3;

const HONORIFICS =
  /^(?:(?:prof(?:essor)?|dr|mr|mrs|ms|sir|assoc|asst|dipl)\b[.-]*\s*(?:-?ing\b\.?\s*)?)+|,\s*(?:ph\.?d|m\.?d|m\.?sc)\.?$/gi;
const NAME =
  /^(?:the )?\p{Lu}[\p{L}.'’-]*(?:,? (?:\p{Lu}[\p{L}.'’-]*|of|and|for|de[lr]?|da|di|la|v[ao]n)){0,5}$/u;
const ORGANIZATION_WORD =
  /\b(?:universit|institut|college|school|academy|foundation|society|association|council|agency|ministry|inc\b|ltd|llc|gmbh|corp|company|bank\b)/i;
/** Words for a body of people, and what one of them is called. */
const COLLECTIVES = [
  [/\bpeople$/i, 'Person'],
  [/\b(?:staff|faculty|personnel)$/i, '$&'],
  [/\b(?:team|board|committee|crew|council|leadership)$/i, '$& Member'],
] as const;

export function namesAmong(labels: readonly string[], heading: string): Names | undefined {
  const candidates = labels.filter(
    (label) => !isStockSection(label) && NAME.test(label.replace(HONORIFICS, '')),
  );
  if (candidates.length < 2) return undefined;
  const sample = candidates.slice(0, SAMPLE_SIZE);
  const others = labels.filter((label) => !isStockSection(label)).length / candidates.length;
  const isMost = (count: number, share = LEAST_SHARE): boolean =>
    count >= 2 && count >= share * sample.length * others;
  const widened = (): Set<string> => new Set(candidates.filter((label) => !isCommonPhrase(label)));

  const concept = commonConcept(sample.filter(isProperInWordNet));
  const conceptType = concept && typeOfNoun(concept.label);
  // WordNet's people are famous ones, who only share their names with those of a site.
  if (
    concept &&
    conceptType !== 'person' &&
    (isMost(concept.members.length) || concept.members.length >= LEAST_COUNT)
  ) {
    const members = isMost(concept.members.length) ? [...concept.members, ...widened()] : concept.members;
    return {
      labels: new Set(members),
      type: conceptType,
      concept: concept.label.replace(/^./, (first) => first.toUpperCase()),
    };
  }

  const types = sample.map(typeOfName);
  for (const type of ['person', 'place', 'organization'] as const) {
    const typed = sample.filter((_label, place) => types[place] === type);
    const share = kindNamedBy(heading, type) ? LEAST_SHARE / 2 : LEAST_SHARE;
    if (isMost(typed.length, share))
      return { labels: new Set([...typed, ...widened()]), type, concept: undefined };
  }
  return undefined;
}

/** "Prof. Dr. Holt, Maren" gives "Maren Holt", as a sentence would have it. */
export function plainName(label: string, type: NameType | undefined): string {
  if (type !== 'person') return label.replace(/^the /i, '');
  return label.replace(HONORIFICS, '').replace(/^([^,]+), ([^,]+)$/, '$2 $1');
}

/** What a heading calls one of its members, if it is a word for names of that type. "Visas" is none for places. */
export function kindNamedBy(heading: string, type: NameType | undefined): string | undefined {
  const label = heading.replace(/^(?:(?:meet|our|the|all|list of) )+/i, '');
  const collective = type === 'person' && COLLECTIVES.find(([word]) => word.test(label));
  if (collective) return label.replace(collective[0], collective[1]);
  const singular = singularOf(label);
  if (singular === label || /[,&/]| and /.test(label)) return undefined;
  const head = singular
    .split(/ (?:of|in|for|at|on|by|from|with) /i)[0]!
    .split(' ')
    .at(-1)!;
  const headType = typeOfNoun(head);
  const fits = type
    ? headType === type || (type === 'organization' && headType === 'person')
    : headType !== 'person';
  return fits ? singular : undefined;
}

function typeOfName(label: string): NameType | undefined {
  const type = nameTypeOf(plainName(label, 'person'));
  if (type === 'organization') return ORGANIZATION_WORD.test(label) && !isPlural(label) ? type : undefined;
  return isCommonPhrase(label) || (type === 'person' && !label.includes(' ')) ? undefined : type;
}

export function isPlural(label: string): boolean {
  const name = label.split(/ [—–-] |: /)[0]!;
  return singularOf(name) !== name;
}

function isProperInWordNet(label: string): boolean {
  const name = plainName(label, undefined);
  const senses = sensesOf(name);
  const isProper = senses.map((sense) => sense.words.includes(name));
  // "Turkey" and "China" are common nouns too, but a word with many common senses, such as "Union", is meant as one.
  return isProper.includes(true) && isProper.filter((proper) => !proper).length <= 4;
}

/** Made of common words alone, as "Student Life" is. */
function isCommonPhrase(label: string): boolean {
  if (ORGANIZATION_WORD.test(label) && !isPlural(label)) return false;
  return label.split(' ').every((word) => {
    const senses = sensesOf(singularOf(word));
    const isInDictionary = senses.length > 0 || lookUp(word.toLowerCase()).baseForms !== '';
    return isInDictionary && !senses.some((sense) => sense.words.includes(word));
  });
}

function typeOfNoun(noun: string): NameType | undefined {
  const senses = sensesOf(noun).slice(0, 2);
  const isA = (concept: string): boolean => senses.some((sense) => fallsUnder(sense, sensesOf(concept)[0]!));
  if (isA('location')) return 'place';
  return isA('person') ? 'person' : isA('social group') ? 'organization' : undefined;
}
