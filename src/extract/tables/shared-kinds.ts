/** Tables that each describe one thing and are headed alike, as "Alias Directive" and "Listen Directive", are one class. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { lookUp } from '../../language/models/lexicon.js';
import { likenessToPerson } from '../../language/people/index.js';
import type { Grid } from '../grids/grid.js';

/** Two titles may share a word by chance. */
const LEAST_TITLES = 3;

/** The nouns that end or start the names of several of these things, in order. */
export function sharedKindsIn(grids: readonly Grid[]): string[] {
  const namesByKind = new Map<string, Set<string>>();
  for (const name of grids.flatMap((grid) => nameOf(grid) ?? [])) {
    for (const kind of kindsIn(name)) getOrInsert(namesByKind, kind, () => new Set()).add(name);
  }
  return [...namesByKind].flatMap(([kind, { size }]) => (size >= LEAST_TITLES ? kind : [])).sort();
}

/** `siteKinds` were found in a sample of the site's pages. */
export function withSharedKinds(grids: readonly Grid[], siteKinds: readonly string[] = []): Grid[] {
  const kinds = new Set([...siteKinds, ...sharedKindsIn(grids)]);
  return grids.map((grid) => {
    const kind = kindsIn(nameOf(grid) ?? '').find((word) => kinds.has(word));
    return kind ? { ...grid, rowClass: kind[0]!.toUpperCase() + kind.slice(1) } : grid;
  });
}

function nameOf({ isOfOneThing, rows }: Grid): string | undefined {
  return isOfOneThing ? rows[0]![0]!.text : undefined;
}

function kindsIn(name: string): string[] {
  const words = name.toLowerCase().split(' ');
  if (words.length < 2 || likenessToPerson(name) === 'likely') return [];
  const isNoun = (word: string): boolean =>
    /^NN\b/.test(lookUp(word).lowerCaseTags) || lookUp(word).baseForms === 'n';
  return [words.at(-1)!, words[0]!].filter((word) => /^\p{L}{3,}$/u.test(word) && isNoun(word));
}
