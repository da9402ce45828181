/** The words of a search, and where a text has them. */

import { stemmer } from 'stemmer';
import type { FullTextQuery } from '../../store/search/full-text-engine.js';

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

/** The longest titles have about this many words; more would only cost time. */
export const MAX_WORDS = 40;
const SNIPPET_LENGTH = 240;
const SNIPPET_LEAD = 60;
/** Enough places to find a good passage, without reading a long page to its end. */
const MAX_PLACES = 300;

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Each word alone, but those between double quotes together. */
export function phrasesOf(search: string): string[] {
  const end = [...search.matchAll(WORD)][MAX_WORDS]?.index;
  const phrases = search
    .slice(0, end)
    .split(/["“”]/)
    .flatMap((part, position, parts) => {
      const isQuoted = position % 2 === 1 && position < parts.length - 1;
      return isQuoted ? wordsOf(part).join(' ') : wordsOf(part);
    });
  return [...new Set(phrases)].filter(Boolean);
}

/** Gives the share of their words that a name has in common with the search (Dice's coefficient). */
export function likenessTo(search: string): (name: string) => number {
  const wanted = stemsOf(search);
  return (name) => {
    const stems = stemsOf(name);
    const shared = [...stems].filter((stem) => wanted.has(stem)).length;
    return (2 * shared) / (stems.size + wanted.size || 1);
  };
}

/** Gives a test that stands in for the index, for names that are not in it. */
export function matcherOf({ phrases, needs }: FullTextQuery): (name: string) => boolean {
  const wanted = [...stemsOf(phrases.join(' '))];
  return (name) => {
    const stems = [...stemsOf(name)];
    const isThere = (word: string): boolean =>
      stems.some((stem) => stem === word || (needs === 'beginning' && stem.startsWith(word)));
    return needs === 'any' ? wanted.some(isThere) : wanted.every(isThere);
  };
}

function stemsOf(text: string): Set<string> {
  return new Set(wordsOf(text.normalize('NFKD').replace(/\p{M}/gu, '')).map(stemmer));
}

/** The passage that has the most different words of the search. */
export function snippetOf(text: string, phrases: readonly string[]): string {
  // A stem may end in a letter that the word lacks: "happi" for "happy".
  const beginnings = phrases.flatMap(wordsOf).map((word) => stemmer(word).replace(/(?<=...)[ie]$/, ''));
  const places: RegExpExecArray[] = [];
  for (const place of text.matchAll(new RegExp(`(?<![a-z])(?:${beginnings.join('|')})`, 'gi'))) {
    if (places.push(place) === MAX_PLACES) break;
  }

  let best = { index: 0, count: 0 };
  for (const { index } of places) {
    const near = places.filter(
      (place) => place.index >= index && place.index < index + SNIPPET_LENGTH - SNIPPET_LEAD,
    );
    const count = new Set(near.map(([word]) => word.toLowerCase())).size;
    if (count > best.count) best = { index, count };
  }

  const start = Math.max(0, best.index - SNIPPET_LEAD);
  let passage = text
    .slice(start, start + SNIPPET_LENGTH)
    .toWellFormed()
    .replace(/\s+/g, ' ');
  if (start > 0) passage = `…${passage.replace(/^\S{0,20} /, '')}`;
  if (start + SNIPPET_LENGTH < text.length) passage = `${passage.replace(/ \S{0,20}$/, '')}…`;
  return passage.trim();
}
