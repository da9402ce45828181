/**
 * Links a column's cells to entities, all at once: a column holds things of one class, so the clear cells
 * settle the doubtful ones (after Limaye, Sarawagi and Chakrabarti). What stays ambiguous links nothing.
 */

import type { EntityMatcher } from './entity-matcher.js';

/** One name in common can be chance. */
const MIN_MATCHES = 2;
/** The share of a column's matches that makes a class the column's own. */
const MIN_AGREEMENT = 0.6;
/** Where fewer of the cells match, a one-word name is more likely a namesake. */
const MIN_COVERAGE = 0.2;

/** The entity of each text that has one. */
export function linkColumn<Id>(texts: readonly string[], matcher: EntityMatcher<Id>): Map<string, Id> {
  const names = [...new Set(texts)].filter((text) => /\p{L}.*\p{L}/u.test(text));
  const matches = names
    .map((name) => ({ name, candidates: candidatesFor(name, matcher) }))
    .filter(({ candidates }) => candidates.length > 0);
  const kindsOfMatches = matches.map(
    ({ candidates }) => new Set(candidates.flatMap((id) => [...matcher.kindsOf(id)])),
  );
  const kinds = matches.length >= MIN_MATCHES ? sharedBy(kindsOfMatches) : [];
  const isTyped = kindsOfMatches.some(({ size }) => size > 0);
  const isBorneOut =
    matches.length >= Math.max(MIN_MATCHES, MIN_COVERAGE * names.length) && (kinds.length > 0 || !isTyped);

  const links = new Map<string, Id>();
  for (const { name, candidates } of matches) {
    if (!isBorneOut && !name.includes(' ')) continue;
    const fitOf = (id: Id): number => kinds.filter((kind) => matcher.kindsOf(id).has(kind)).length;
    const bestFit = candidates.reduce((best, id) => Math.max(best, fitOf(id)), Math.min(1, kinds.length));
    const fitting = candidates.filter((id) => fitOf(id) === bestFit);
    if (fitting.length === 1) links.set(name, fitting[0]!);
  }
  return links;
}

/** The members that most of the sets have, in the order in which they first come. */
export function sharedBy<Member>(sets: readonly Iterable<Member>[]): Member[] {
  const counts = new Map<Member, number>();
  for (const set of sets) for (const member of set) counts.set(member, (counts.get(member) ?? 0) + 1);
  return [...counts].filter(([, count]) => count >= MIN_AGREEMENT * sets.length).map(([member]) => member);
}

/** A cell may add a remark in brackets, or put the article last, as in "Bahamas, The". */
function candidatesFor<Id>(name: string, matcher: EntityMatcher<Id>): Id[] {
  const candidates = matcher.candidates(name);
  const plain = name.replace(/ ?\([^()]*\)$|, the$/i, '');
  return candidates.length > 0 || plain === name ? candidates : matcher.exactly(plain);
}
