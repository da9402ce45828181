/** Finds the places where a page shows a value. */

import type { AnyNode } from 'domhandler';
import { hasChildren, isTag, isText } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import type { Scope } from '../read/scope.js';
import { isUnseen, keyOf } from '../read/text.js';

export interface Place {
  /** An element or a text. */
  readonly node: AnyNode;
  readonly attribute?: string;
  /** The letters and digits of all that it holds. */
  readonly key: string;
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** An element with more text is a section of the page, not a value. */
const MAX_ELEMENT_KEY_LENGTH = 5000;
/** A value is cut out of a line or a citation, not out of prose. */
const MAX_SURROUNDING_LENGTH = 400;

export function mayHoldValue(attribute: string): boolean {
  return !/^(?:on.*|class|id|style|width|height|rel|target|tabindex|colspan|rowspan|srcset)$/.test(attribute);
}

const placesByScope = new WeakMap<Scope, Place[]>();

/** Every text, attribute, and element of several texts, in document order. */
export function placesIn(scope: Scope): readonly Place[] {
  return getOrInsert(placesByScope, scope, () => {
    const places: Place[] = [];
    collect(scope.root, places);
    return places;
  });
}

/** Returns the node's key, cut short once it is too long to matter. */
function collect(node: AnyNode, places: Place[]): string {
  if (isText(node)) {
    const key = keyOf(node.data);
    if (key) places.push({ node, key });
    return key;
  }
  if (!hasChildren(node) || isUnseen(node)) return '';
  for (const [attribute, value] of isTag(node) ? Object.entries(node.attribs) : []) {
    if (mayHoldValue(attribute)) places.push({ node, attribute, key: keyOf(value) });
  }
  const keys = node.children.map((child) => collect(child, places)).filter(Boolean);
  const key = keys.join('').slice(0, MAX_ELEMENT_KEY_LENGTH);
  if (isTag(node) && keys.length > 1 && key.length < MAX_ELEMENT_KEY_LENGTH) places.push({ node, key });
  return key;
}

/** Where a value stands alone, and where it is part of something longer, the shortest first. */
export function locate(value: string, scope: Scope): { whole: Place[]; partial: Place[] } {
  const key = keyOf(value);
  const holders = key ? placesIn(scope).filter((place) => place.key.includes(key)) : [];
  const partial = holders.filter(
    (place) =>
      place.key !== key &&
      place.key.length - key.length <= MAX_SURROUNDING_LENGTH &&
      spanOf(value, scope.contentOf(place.node, place.attribute)),
  );
  return {
    whole: holders.filter((place) => place.key === key),
    partial: partial.sort((first, second) => first.key.length - second.key.length),
  };
}

/** Where in a text the value's words stand. Punctuation that the value starts or ends with is taken in. */
export function spanOf(value: string, text: string): Span | undefined {
  const key = keyOf(value);
  const words = [...text.matchAll(/\p{N}+|\p{Lo}|[\p{Lu}\p{Ll}\p{Lt}\p{Lm}\p{M}]+/gu)];
  const keys = words.map(([word]) => keyOf(word));
  for (const [first, { index: start }] of words.entries()) {
    let joined = '';
    let last = first;
    while (last < keys.length && joined !== key && key.startsWith(joined)) joined += keys[last++];
    const lastWord = words[last - 1];
    if (joined !== key || !lastWord) continue;
    const exact = text.lastIndexOf(value, start);
    const end = lastWord.index + lastWord[0].length;
    return exact >= 0 && exact + value.length >= end
      ? { start: exact, end: exact + value.length }
      : { start, end };
  }
  return undefined;
}
