/** Finds the people whom a shorter form of a name, such as "A. Weaver", may stand for. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { isGiven } from '../../language/people/index.js';
import type { Cluster } from './clusters.js';
import { rootsOf } from './clusters.js';
import { isDecided, valuesOf } from './marks.js';
import { hasOnlyInitials, isAbridged, mayBeOnePerson, stemsOf } from './names.js';

/** With more candidates than this a name says nothing, and looking at them all takes long. */
export const MAX_CANDIDATES = 30;
/** Nor does it among so many names with one initial and family name. */
const MAX_NAMES = 300;

export interface Named<Member> {
  readonly person: Cluster<Member>;
  readonly name: string;
}

/** Each with its fullest name. One that a decision concerns comes before its equals, which can then follow it. */
export function inOrderOfFullness<Member>(people: readonly Cluster<Member>[]): Named<Member>[] {
  const named = people.map((person) => {
    const [name] = [...valuesOf(person.marks, 'name')].sort((a, b) => byFullness(a, b) || (a < b ? -1 : 1));
    return { person, name: name! };
  });
  return named.sort(
    (one, other) =>
      byFullness(one.name, other.name) ||
      Number(isDecided(other.person.marks)) - Number(isDecided(one.person.marks)),
  );
}

function byFullness(one: string, other: string): number {
  return Number(hasOnlyInitials(one)) - Number(hasOnlyInitials(other)) || other.length - one.length;
}

/**
 * Initials that stand in no list of authors are thin evidence. They are too thin if the full name does not account for
 * them all, or if they may be a family name's: "Laurent M" is read as "M. Laurent".
 */
export function isTooThin<Member>({ person, name }: Named<Member>, candidate: Cluster<Member>): boolean {
  if (!hasOnlyInitials(name) || person.root.marks.has('with')) return false;
  const [words, others] = [name.split(' '), [...valuesOf(candidate.marks, 'name')]];
  if (others.includes(name) || others.every(hasOnlyInitials)) return false;
  return isGiven(words.at(-1)!) || others.every((other) => other.split(/[ -]/).length < words.length);
}

export class FullerNames<Member> {
  /** By stem, and by stem and first given name. */
  readonly #lists = new Map<string, Map<string, Cluster<Member>[]>>();
  /** Those whom a decision has given a name. */
  readonly #decided = new Map<string, Cluster<Member>[]>();

  add(name: string, person: Cluster<Member>): void {
    for (const list of [...stemsOf(name), ...narrowListsOf(name)]) {
      const byName = getOrInsert(this.#lists, list, () => new Map());
      getOrInsert(byName, name, () => []).push(person);
    }
    for (const each of isDecided(person.marks) ? valuesOf(person.marks, 'name') : []) {
      if (hasOnlyInitials(each)) getOrInsert(this.#decided, each, () => []).push(person);
    }
  }

  /** Nothing if there are too many to choose from. */
  fitting(name: string): Cluster<Member>[] | undefined {
    const decided = this.#decided.get(name);
    if (decided) return rootsOf(decided);
    const found: Cluster<Member>[] = [];
    for (const list of isAbridged(name.split(' ')[0]!) ? stemsOf(name) : narrowListsOf(name)) {
      const byName = this.#lists.get(list);
      if (byName && byName.size > MAX_NAMES) return undefined;
      for (const [fuller, people] of byName ?? []) {
        // Equal full names have had their turn.
        if (fuller === name ? !hasOnlyInitials(name) : !mayBeOnePerson(name, fuller)) continue;
        if (found.length + people.length > MAX_CANDIDATES) return undefined;
        found.push(...people);
      }
    }
    return rootsOf(found);
  }
}

function narrowListsOf(name: string): string[] {
  const given = name.split(' ')[0]!.replaceAll('-', '');
  return stemsOf(name).map((stem) => `${stem} ${given}`);
}
