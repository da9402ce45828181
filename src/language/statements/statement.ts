/** A plain fact about something named, with arguments short enough to be names themselves. */

import type { NameType } from '../analysis/names.js';

export interface NamedThing {
  readonly kind: 'name';
  readonly label: string;
  readonly type: NameType;
  /** Of the type. */
  readonly confidence: number;
}

/** A short noun phrase. */
export interface Phrase {
  readonly kind: 'phrase';
  readonly label: string;
  /** Its shorter forms, without the leading modifiers. */
  readonly variants: readonly string[];
}

export type Thing = NamedThing | Phrase;

export type Argument =
  | Thing
  /** ISO 8601: a year, a month or a day. */
  | { readonly kind: 'date'; readonly value: string }
  | { readonly kind: 'quantity'; readonly value: number; readonly unit?: string };

interface About {
  readonly subject: Thing;
  /** From 0 to 1. */
  readonly confidence: number;
}

export interface Relation extends About {
  /** In the sentence's words: "acquired", "was born in", "is CEO of". */
  readonly relation: string;
  readonly object: Argument;
}

export interface Membership extends About {
  /** The subject's class, then ever broader ones: "Danish shipping company", "shipping company", "company". */
  readonly classes: readonly string[];
}

export type Statement = Relation | Membership;

/** For a statement that rests on a fixed order of words, and not on the parser. */
export const WORD_ORDER_CONFIDENCE = 0.85;
