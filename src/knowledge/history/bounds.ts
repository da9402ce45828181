/** How much of a change is kept, which bounds the history's rows and the replies. */

import { LABEL_PROPERTIES } from '../../rdf/labels.js';
import type { Term } from '../../rdf/term.js';
import { datatypeOf, isLiteral, languageOf, languageText, literal, valueOf } from '../../rdf/term.js';
import type { ChangedValue, ChangedValues } from '../../store/thing-changes.js';

const MAX_VALUES = 100;
/** So that a long list of authors leaves room for the date. */
const MAX_VALUES_OF_PROPERTY = 25;
const MAX_TEXT_LENGTH = 1000;
/** Real things have a few classes, with a few above each. */
export const MAX_CLASSES = 10;
export const MAX_LISTS = 40;
/** A longer IRI holds data, and is no name. */
export const MAX_TERM_LENGTH = 2000;

/** Names first, then by property. */
export function keptOf(all: readonly ChangedValue[]): ChangedValues {
  const counts = new Map<string, number>();
  const keyed = all.map((value) => {
    const property = `${Number(!LABEL_PROPERTIES.includes(value.path[0]!))}${value.path.join('')}`;
    return { value: { ...value, term: shortened(value.term) }, property, key: `${property} ${value.term}` };
  });
  const values = keyed
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .filter(({ value, property }) => {
      if (value.term.length + property.length > MAX_TERM_LENGTH + MAX_TEXT_LENGTH) return false;
      counts.set(property, (counts.get(property) ?? 0) + 1);
      return counts.get(property)! <= MAX_VALUES_OF_PROPERTY;
    })
    .slice(0, MAX_VALUES)
    .map(({ value }) => value);
  return { values, isCut: values.length < all.length };
}

export function shortened(term: Term): Term {
  if (!isLiteral(term) || term.length <= MAX_TEXT_LENGTH) return term;
  const [text, language] = [shortenedText(valueOf(term)), languageOf(term)];
  return language ? languageText(text, language) : literal(text, datatypeOf(term));
}

export function shortenedText(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH - 1).toWellFormed()}…` : text;
}
