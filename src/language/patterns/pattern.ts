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
const SURE_OF_TYPE = { telling: 0.95, weak: 0.6 };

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
  if (subject.kind !== 'name' || (pattern.key === ',' && !isClosed)) return undefined;
  const { subjectType, objectType } = signature;
  const sureOfType = isWeak(pattern) ? SURE_OF_TYPE.weak : SURE_OF_TYPE.telling;
  const hasAnchor = !isWeak(pattern) || subject.type === subjectType || typeOf(object) === objectType;
  return hasAnchor && fits(subject, subjectType, sureOfType) && fits(object, objectType, sureOfType)
    ? { subject, object }
    : undefined;
}

function typeOf(mention: Mention): Signature['objectType'] {
  return mention.kind === 'date' ? 'date' : mention.type;
}

function fits(mention: Mention, type: Signature['objectType'], sureOfType: number): boolean {
  if (mention.kind === 'date' || type === 'date') return mention.kind === type;
  return (
    mention.type === type || type === 'other' || mention.type === 'other' || mention.confidence < sureOfType
  );
}
