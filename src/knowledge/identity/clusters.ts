/** Sets of mentions that are found to be one thing, and the ways to tell namesakes apart. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Marks, Standing } from './marks.js';
import {
  ABSENT,
  addMarks,
  inSchemeOrder,
  isDecided,
  schemeOf,
  standingOf,
  STATED,
  STRONG,
  valuesOf,
} from './marks.js';
import { areCompatible } from './names.js';

/** Why two are one, or might be. */
export interface Reason {
  readonly rule: 'decision' | 'key' | 'name' | 'variant' | 'co-authors' | 'likeness' | 'iri' | 'axiom';
  /** In words. */
  readonly evidence: string;
}

export interface Pair<Member> extends Reason {
  readonly one: Member;
  readonly other: Member;
}

/** A node of a union-find forest. Only a root's marks are whole. */
export class Cluster<Member> {
  readonly members: Member[];
  standing: Standing;
  #parent: Cluster<Member> | undefined;

  constructor(
    readonly first: Member,
    public marks: Marks,
  ) {
    this.members = [first];
    const standing = standingOf(marks);
    // A decision is as good as stated, and speaks for its things when their pages have gone.
    this.standing = marks.has('same') || (standing === ABSENT && isDecided(marks)) ? STATED : standing;
  }

  get root(): Cluster<Member> {
    if (!this.#parent) return this;
    this.#parent = this.#parent.root;
    return this.#parent;
  }

  get isRoot(): boolean {
    return !this.#parent;
  }

  is(kind: string): boolean {
    return valuesOf(this.marks, 'kind').has(kind);
  }

  /** Tells whether they were two. */
  join(other: Cluster<Member>): boolean {
    const [large, small] = [this.root, other.root].sort((a, b) => b.members.length - a.members.length);
    if (large === small) return false;
    small!.#parent = large;
    for (const member of small!.members) large!.members.push(member);
    addMarks(large!.marks, small!.marks);
    large!.standing = Math.min(large!.standing, small!.standing) as Standing;
    return true;
  }
}

export function rootsOf<Member>(clusters: Iterable<Cluster<Member>>): Cluster<Member>[] {
  return [...new Set(Array.from(clusters, (cluster) => cluster.root))];
}

/** The clusters that have each value of a scheme, in the order of the values. */
export function holdersOf<Member>(
  clusters: readonly Cluster<Member>[],
  scheme: string,
): Map<string, Cluster<Member>[]> {
  const holders = new Map<string, Cluster<Member>[]>();
  for (const cluster of clusters) {
    for (const value of valuesOf(cluster.marks, scheme)) getOrInsert(holders, value, () => []).push(cluster);
  }
  return holders;
}

export interface Key<Member> {
  readonly scheme: string;
  readonly value: string;
  readonly strength: number;
  readonly holders: Cluster<Member>[];
}

/** The keys that several hold, the strongest first. */
export function sharedKeysOf<Member>(clusters: readonly Cluster<Member>[]): Key<Member>[] {
  const keys = new Map<string, Key<Member>>();
  for (const cluster of clusters) {
    for (const [scheme, values] of cluster.marks) {
      const strength = schemeOf(scheme).joins;
      for (const value of strength ? values : []) {
        const make = (): Key<Member> => ({ scheme, value, strength: strength!, holders: [] });
        getOrInsert(keys, `${scheme} ${value}`, make).holders.push(cluster);
      }
    }
  }
  return [...keys.values()]
    .filter(({ holders }) => holders.length > 1)
    .sort((a, b) => b.strength - a.strength || (a.scheme + a.value < b.scheme + b.value ? -1 : 1));
}

export function reasonOfKey({ scheme, value }: Pick<Key<unknown>, 'scheme' | 'value'>): Reason {
  const shown = scheme === 'copy' ? '' : `, ${value}`;
  return { rule: 'key', evidence: `the same ${schemeOf(scheme).words}${shown}` };
}

export function haveCompatibleNames(one: Marks, other: Marks): boolean {
  if (!one.has('name') || !other.has('name')) return true;
  const isPerson = valuesOf(one, 'kind').has('person') || valuesOf(other, 'kind').has('person');
  const namesOf = (marks: Marks): string[] => [...valuesOf(marks, 'name'), ...valuesOf(marks, 'alias')];
  const others = namesOf(other);
  return namesOf(one).some((name) => others.some((each) => areCompatible(name, each, isPerson)));
}

/** A value that goes with more names than this is no key. */
const MAX_NAMES_OF_A_KEY = 20;

/** Sorts a key's holders into families of compatible names. One that would fit several stays out of them. */
export function familiesOf<Member>(holders: readonly Cluster<Member>[]): Cluster<Member>[][] {
  const byNames = new Map<string, Cluster<Member>[]>();
  for (const holder of holders) {
    getOrInsert(byNames, [...valuesOf(holder.marks, 'name')].sort().join(), () => []).push(holder);
  }
  if (byNames.size > MAX_NAMES_OF_A_KEY) return holders.map((holder) => [holder]);
  const families: Cluster<Member>[][][] = [];
  const loners: Cluster<Member>[][] = [];
  for (const [, namesakes] of [...byNames].sort(([a], [b]) => b.length - a.length || (a < b ? -1 : 1))) {
    const fitting = families.filter((family) =>
      family.every(([member]) => haveCompatibleNames(member!.marks, namesakes[0]!.marks)),
    );
    if (fitting.length === 0) families.push([namesakes]);
    else if (fitting.length === 1) fitting[0]!.push(namesakes);
    else loners.push(namesakes);
  }
  return [...families.map((family) => family.flat()), ...loners];
}

/**
 * Divides a group into parts in which nothing outweighs evidence of this strength. Where a scheme tells some apart,
 * those without a value in it could be any of them, so they form a part only with those that share another value.
 */
export function partsOf<Member>(
  group: readonly Cluster<Member>[],
  strength: number,
  counts: (scheme: string) => boolean = () => true,
): Cluster<Member>[][] {
  const parts: Cluster<Member>[][] = [];
  const pending = [{ some: [...group], isUnsure: false, after: undefined as string | undefined }];
  for (const { some, isUnsure, after } of pending) {
    const schemes = partingSchemesOf(some, strength).filter(
      (scheme) =>
        counts(scheme) && (after === undefined || (scheme !== after && inSchemeOrder(after, scheme) < 0)),
    );
    let isDivided = false;
    for (const scheme of schemes) {
      const { sides, rest } = divide(some, scheme);
      if (sides.length < 2 && !(isUnsure && isTelling(scheme))) continue;
      // What a decision has split off leaves the others with what it was split from.
      sides.find(([side]) => valuesOf(side!.marks, scheme).has('rest'))?.push(...rest.splice(0));
      const staysUnsure = isUnsure && !isTelling(scheme);
      for (const side of sides) pending.push({ some: side, isUnsure: staysUnsure, after: scheme });
      if (rest.length > 0) pending.push({ some: rest, isUnsure: true, after: scheme });
      isDivided = true;
      break;
    }
    if (!isDivided && isUnsure) for (const cluster of some) parts.push([cluster]);
    else if (!isDivided) parts.push(some);
  }
  return parts;
}

/** Whether a shared value speaks for two namesakes. */
function isTelling(scheme: string): boolean {
  return !/^(?:kind|form|class|spelling|archive|apart|settled)/.test(scheme);
}

/** Those in which at least two have a value. */
function partingSchemesOf(group: readonly Cluster<unknown>[], strength: number): string[] {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const { marks } of group.length > 1 ? group : []) {
    for (const scheme of marks.keys()) (seen.has(scheme) ? repeated : seen).add(scheme);
  }
  return [...repeated].filter((scheme) => (schemeOf(scheme).parts ?? 0) >= strength).sort(inSchemeOrder);
}

/** The sides that share values of a scheme, and the rest, which has no value or those of several sides. */
function divide<Member>(
  group: readonly Cluster<Member>[],
  scheme: string,
): { sides: Cluster<Member>[][]; rest: Cluster<Member>[] } {
  const holders = holdersOf(group, scheme);
  const rest = group.filter(({ marks }) => !marks.has(scheme));
  const holderCount = group.length - rest.length;
  const common = [...holders.values()].find(({ length }) => length === holderCount);
  if (common) return { sides: [common], rest };

  if (schemeOf(scheme).parts! >= STRONG || scheme === 'form') {
    const isSingle = ({ marks }: Cluster<Member>): boolean => marks.get(scheme)?.size === 1;
    const sides = [...holders.values()]
      .map((side) => side.filter(isSingle))
      .filter(({ length }) => length > 0);
    if (sides.length > 1) return { sides, rest: group.filter((cluster) => !isSingle(cluster)) };
    return { sides: group.filter(({ marks }) => marks.has(scheme)).map((cluster) => [cluster]), rest };
  }
  return { sides: overlapping(group, scheme), rest };
}

/** The sets that hang together by shared values of a scheme. */
export function overlapping<Member>(group: readonly Cluster<Member>[], scheme: string): Cluster<Member>[][] {
  const holders = holdersOf(group, scheme);
  const placed = new Set<Cluster<Member>>();
  const sides: Cluster<Member>[][] = [];
  for (const start of group) {
    if (placed.has(start) || !start.marks.has(scheme)) continue;
    const side = new Set([start]);
    for (const cluster of side) {
      placed.add(cluster);
      for (const value of valuesOf(cluster.marks, scheme)) {
        for (const holder of holders.get(value) ?? []) side.add(holder);
        holders.delete(value);
      }
    }
    sides.push([...side]);
  }
  return sides;
}
