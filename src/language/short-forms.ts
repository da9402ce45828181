/** Joins the short forms of names to their full forms, where only one full form fits. */

import type { NameType } from './analysis/names.js';
import type { Sentence } from './analysis/sentences.js';
import { isName, textOf } from './analysis/sentences.js';
import { isFirstName } from './analysis/words.js';
import { withoutLegalForm } from './legal-forms.js';
import { lookUp } from './models/lexicon.js';
import type { Use } from './word-use.js';
import { standsAlone, UNUSED } from './word-use.js';

export interface KnownName {
  readonly label: string;
  /** `other` where the type is in doubt. */
  readonly type: NameType;
  /** An abbreviation that the text itself gives for it. */
  readonly acronym?: string;
  readonly use?: Use;
}

const GENERIC_ENDING =
  / (?:University|College|Institute|Group|Holdings|Systems|Technologies|Industries|Motors|Labs|Laboratories)$/;
/** Two initials fit too many names, unless the text defines them. */
const LEAST_INITIALS = 3;

/**
 * Maps each short label to its full one. Within one `page` a first name will do; across a `site`, where
 * far more people meet, it takes the surname. A page's names come in the order of their first mention.
 */
export function joinShortForms(names: readonly KnownName[], scope: 'page' | 'site'): Map<string, string> {
  const claims = new Map<string, KnownName[]>();
  for (const name of names) {
    for (const form of new Set(shortFormsOf(name, scope))) {
      if (form === name.label) continue;
      if (!claims.has(form)) claims.set(form, []);
      claims.get(form)!.push(name);
    }
  }
  const full = new Map<string, string>();
  const places = new Map(names.map((name, place) => [name, place]));
  // Longer names first, so that "Einstein" sees "A. Einstein" and "Albert Einstein" as one.
  for (const name of names.toSorted((one, other) => other.label.length - one.label.length)) {
    const { label, type } = name;
    const all = claims.get(label) ?? [];
    const defined = all.filter((claimant) => claimant.acronym === label);
    const fitting =
      defined.length > 0
        ? defined
        : all.filter(
            (claimant) =>
              fits(label, type, claimant) && (scope === 'page' || fitsFromAfar(label, type, claimant)),
          );
    const targets = new Set(fitting.map((claimant) => full.get(claimant.label) ?? claimant.label));
    const isApartFrom = (claimant: KnownName): boolean =>
      isOwnName(name, claimant, scope === 'page' && places.get(name)! < places.get(claimant)!);
    if (targets.size === 1 && !fitting.every(isApartFrom)) full.set(label, [...targets][0]!);
  }
  return full;
}

/** One word of a person's name may name something else: a language, a prize, a firm. */
function isOwnName({ label, use = UNUSED }: KnownName, full: KnownName, comesFirst: boolean): boolean {
  const isPart = full.type === 'person' && !label.includes(' ') && full.acronym !== label;
  // The name finder takes many a common noun with a capital for a surname.
  const isEarlyNoun = comesFirst && lookUp(label.toLowerCase()).baseForms !== '' && !full.use?.isInTitle;
  return isPart && (isEarlyNoun || standsAlone(use, full.use ?? UNUSED, comesFirst));
}

/** "Washington" the place is not George Washington, nor is "Cambridge" its university. */
function fits(label: string, type: NameType, full: KnownName): boolean {
  const isSpelledAlike = label === label.toUpperCase() || label === withoutLegalForm(full.label);
  return type === full.type || type === 'other' || (isSpelledAlike && type !== 'place');
}

/** With no full name on its page, "Python" is not Monty Python, nor "John" Elton John, nor "NFL" new flood lights. */
function fitsFromAfar(label: string, type: NameType, full: KnownName): boolean {
  if (label.includes(' ') || label === withoutLegalForm(full.label)) return true;
  if (full.type !== 'person') return full.type !== 'other';
  const entry = lookUp(label.toLowerCase());
  return !isFirstName(entry) && (type === 'person' || entry.baseForms === '');
}

function shortFormsOf({ label, type, acronym }: KnownName, scope: 'page' | 'site'): string[] {
  const bare = withoutLegalForm(label);
  const words = bare.split(' ');
  const forms = acronym ? [bare, acronym] : [bare];
  if (words.length === 1) return forms;
  if (type === 'person' && bare === label) {
    const [first, last] = [words[0]!, words.at(-1)!];
    const particle = words.findIndex((word) => /^\p{Ll}/u.test(word));
    const surname = words.slice(particle > 0 ? particle : -1).join(' ');
    return [
      ...forms,
      surname,
      // "van Gogh" is "Van Gogh" without the first name.
      surname[0]!.toUpperCase() + surname.slice(1),
      `${first} ${last}`,
      `${first[0]}. ${surname}`,
      ...(scope === 'page' ? [first] : []),
    ];
  }
  const initials = words.flatMap((word) => (/^\p{Lu}/u.test(word) ? [word[0]] : [])).join('');
  if (initials.length >= LEAST_INITIALS) forms.push(initials);
  return type === 'organization' ? [...forms, bare.replace(GENERIC_ENDING, '')] : forms;
}

/** The names that a sentence follows with their abbreviation in brackets, by their first token. */
export function acronymsIn(sentence: Sentence): Map<number, string> {
  const { tokens, entities } = sentence;
  const acronyms = new Map<number, string>();
  for (const { first, last } of entities.filter(isName)) {
    const acronym = tokens[last + 2]?.text ?? '';
    if (
      tokens[last + 1]?.text !== '(' ||
      tokens[last + 3]?.text !== ')' ||
      !/^\p{Lu}\p{L}{0,8}\p{Lu}$/u.test(acronym)
    ) {
      continue;
    }
    if (spells(textOf(sentence, first, last).replace(/^the /i, ''), acronym)) acronyms.set(first, acronym);
  }
  return acronyms;
}

/** Schwartz and Hearst's (2003) test: the letters appear in order, and the first begins the name. */
function spells(name: string, acronym: string): boolean {
  const text = name.toLowerCase();
  let position = -1;
  for (const letter of acronym.toLowerCase()) {
    position = text.indexOf(letter, position + 1);
    if (position < 0) return false;
  }
  return name.length > acronym.length && name[0] === acronym[0];
}
