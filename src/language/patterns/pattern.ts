/** A pattern is text such as `{object}-based {subject}`. It matches two neighbouring names with those words between them. */
import type { NameType } from '../analysis/names.js';
import { tokenize } from '../analysis/tokens.js';
import type { NamedThing } from '../statements/statement.js';
import type { Mention, Occurrence } from './occurrences.js';
import { keyOf } from './occurrences.js';

export interface Pattern {
  readonly isSubjectFirst: boolean;
  readonly key: string;
}

/** What a relation holds between. `other` admits any name. */
export interface Signature {
  readonly subjectType: NameType;
  readonly objectType: NameType | 'date';
}

export interface Match {
  readonly subject: NamedThing;
  readonly object: Mention;
}

/** The name finder often mistypes an unfamiliar name, so only this much confidence overrules a pattern's words. */
const SURE_OF_TYPE = 0.9;

export function writePattern(isSubjectFirst: boolean, between: string): string {
  return isSubjectFirst ? `{subject}${between}{object}` : `{object}${between}{subject}`;
}

export function readPattern(text: string): Pattern | undefined {
  const [, first, between = '', second] =
    /^\{(subject|object)\}([^{}]+)\{(subject|object)\}$/.exec(text.trim()) ?? [];
  const key = keyOf(tokenize(between));
  return first === second || key === '' ? undefined : { isSubjectFirst: first === 'subject', key };
}

/** A pattern such as "{subject}, {object}" has no telling word, and leans on the types alone. */
export function isWeak({ key }: Pattern): boolean {
  return !/(?!with\b|from\b)\b\p{L}{4}/u.test(key);
}

/** The pair that a pattern finds in an occurrence with the same key. */
export function matchOf(pattern: Pattern, signature: Signature, occurrence: Occurrence): Match | undefined {
  const { first, second, isClosed } = occurrence;
  const [subject, object] = pattern.isSubjectFirst ? [first, second] : [second, first];
  const weak = isWeak(pattern);
  const fits = (mention: Mention, type: Signature['objectType']): boolean => {
    if (mention.kind === 'date' || type === 'date') return mention.kind === type;
    if (mention.type === type) return true;
    return weak
      ? type === 'other' && mention.confidence < SURE_OF_TYPE
      : type === 'other' || mention.type === 'other' || mention.confidence < SURE_OF_TYPE;
  };
  if (subject.kind !== 'name' || (pattern.key === ',' && !isClosed)) return undefined;
  return fits(subject, signature.subjectType) && fits(object, signature.objectType)
    ? { subject, object }
    : undefined;
}
