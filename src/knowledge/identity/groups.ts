/** Forms groups from entities of several providers. It is a pure function of their evidence and likeness. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Pair, Reason } from './clusters.js';
import { Cluster, familiesOf, holdersOf, reasonOfKey, rootsOf, sharedKeysOf } from './clusters.js';
import type { Likeness } from './likeness.js';
import type { Marks } from './marks.js';
import {
  ABSENT,
  ABSOLUTE,
  addMarks,
  differenceOf,
  FIRM,
  marksIn,
  RANKS,
  schemeOf,
  sharedValue,
  standingOf,
  STATED,
  valuesOf,
  WEAK,
} from './marks.js';
import type { Entity, Group } from './provider-entities.js';
import { byIri } from './provider-entities.js';
import { isTorn } from './resolution.js';

/** These count from every mention. All else is taken from the stated ones, if there are any. */
const BINDING = /^(?:apart|alone|hosts|uses)/;

export function marksOfEntity({ profiles }: Entity): Marks {
  const all = profiles.map(({ evidence }) => marksIn(evidence));
  const best = all.reduce<number>((least, marks) => Math.min(least, standingOf(marks)), ABSENT);
  const isWhole = all.length === 1 && best !== ABSENT;
  const marks: Marks = isWhole ? all[0]! : new Map();
  for (const each of isWhole ? [] : all) {
    const counts = standingOf(each) === best && best !== ABSENT;
    addMarks(marks, counts ? each : new Map([...each].filter(([scheme]) => BINDING.test(scheme))));
  }
  marks.set('rank', new Set([String(best === STATED ? RANKS.site : RANKS.mined)]));
  // One site's own page is another's outside link.
  const addresses = new Set([...valuesOf(marks, 'link'), ...valuesOf(marks, 'page')]);
  if (addresses.size > 0) marks.set('link', addresses);
  marks.delete('page');
  if (!marks.has('alone') && !isTorn(marks)) return marks;
  return new Map([...marks].filter(([scheme]) => BINDING.test(scheme) || scheme === 'rank'));
}

/** What two entities must share to be linked other than by likeness. */
export function keysOf(marks: Marks): string[] {
  const keys = [...valuesOf(marks, 'hosts'), ...valuesOf(marks, 'uses')];
  for (const [name, values] of marks) {
    const { joins, isGlobal } = schemeOf(name);
    if (joins && isGlobal) for (const value of values) keys.push(name + value);
  }
  return keys;
}

/** What one provider has chosen does not bind the others. */
function inOrder(one: Entity, other: Entity): number {
  const [a, b] = [one.profiles[0]!, other.profiles[0]!];
  const byRank = Math.max(a.rank, RANKS.site) - Math.max(b.rank, RANKS.site);
  return byRank || byIri(a.iri, b.iri) || (one.provider.id < other.provider.id ? -1 : 1);
}

export function groupsAmong(
  entities: readonly Entity[],
  linksOf: (entity: Entity) => readonly (readonly [Entity, Likeness])[],
): Group[] {
  const grouping = new Grouping(entities.toSorted(inOrder));
  grouping.joinByIris();
  grouping.joinByKeys();
  grouping.joinByLikeness(linksOf);
  return grouping.groups();
}

class Grouping {
  readonly #clusters: Cluster<Entity>[];
  readonly #joins: Pair<Entity>[] = [];
  readonly #isStated = new Set<Cluster<Entity>>();

  constructor(entities: readonly Entity[]) {
    this.#clusters = entities.map((entity) => {
      const marks = marksOfEntity(entity).set('provider', new Set([entity.provider.id]));
      return new Cluster(entity, marks);
    });
    for (const cluster of this.#clusters) if (cluster.standing === STATED) this.#isStated.add(cluster);
  }

  /** An entity follows the site whose IRI it uses, but only one, so that it cannot join two of that site's. */
  joinByIris(): void {
    const [hosts, users] = [holdersOf(this.#clusters, 'hosts'), holdersOf(this.#clusters, 'uses')];
    const reasonOf = (iri: string): Reason => ({ rule: 'iri', evidence: `both use ${iri}` });
    const followed = this.#clusters.flatMap((cluster) => {
      const used = [cluster.first.profiles[0]!.iri, ...[...valuesOf(cluster.marks, 'uses')].sort()];
      const iri = used.find((each) => valuesOf(cluster.marks, 'uses').has(each) && hosts.has(each));
      return iri ? [{ cluster, iri }] : [];
    });
    for (const { cluster, iri } of followed) this.#join(hosts.get(iri)![0]!, cluster, reasonOf(iri));
    for (const iri of [...new Set([...hosts.keys(), ...users.keys()])].sort()) {
      const [first, ...others] = hosts.get(iri) ?? users.get(iri)!;
      for (const other of others) {
        if (this.#mayJoin(first!, other, ABSOLUTE)) this.#join(first!, other, reasonOf(iri));
      }
    }
  }

  joinByKeys(): void {
    for (const key of sharedKeysOf(rootsOf(this.#clusters))) {
      if (!schemeOf(key.scheme).isGlobal) continue;
      const holders = rootsOf(key.holders).filter(({ marks }) => marks.has('kind'));
      let families = familiesOf(holders);
      if (key.scheme === 'email' && families.length > 1) continue;
      if (key.strength === WEAK) families = [...holdersOf(holders, 'name').values()];
      for (const family of families) {
        const byProvider = holdersOf(rootsOf(family), 'provider');
        const isOnly = ({ marks }: Cluster<Entity>): boolean =>
          [...valuesOf(marks, 'provider')].every((provider) => byProvider.get(provider)!.length === 1);
        const [first, ...others] = rootsOf(family).filter(isOnly);
        for (const other of others) {
          if (this.#mayJoin(first!, other, key.strength)) this.#join(first!, other, reasonOfKey(key));
        }
      }
    }
  }

  joinByLikeness(linksOf: (entity: Entity) => readonly (readonly [Entity, Likeness])[]): void {
    const places = new Map(this.#clusters.map(({ first }, place) => [first, place]));
    const links = this.#clusters.flatMap((one, place) =>
      linksOf(one.first)
        .map(([other, likeness]) => ({ place, otherPlace: places.get(other)!, ...likeness }))
        .filter(({ otherPlace }) => otherPlace > place),
    );
    links.sort((a, b) => b.score - a.score || a.place - b.place || a.otherPlace - b.otherPlace);
    for (const { place, otherPlace, evidence } of links) {
      const [one, other] = [this.#clusters[place]!, this.#clusters[otherPlace]!];
      if (this.#mayJoin(one, other, FIRM)) this.#join(one, other, { rule: 'likeness', evidence });
    }
  }

  groups(): Group[] {
    const joins = new Map<Cluster<Entity>, Pair<Entity>[]>();
    const clusterOf = new Map(this.#clusters.map((cluster) => [cluster.first, cluster]));
    for (const join of this.#joins) getOrInsert(joins, clusterOf.get(join.one)!.root, () => []).push(join);
    return Array.from(joins, ([root, own]) => ({ entities: root.members.toSorted(inOrder), joins: own }));
  }

  #mayJoin(one: Cluster<Entity>, other: Cluster<Entity>, strength: number): boolean {
    const [a, b] = [one.root, other.root];
    const isGuess = !this.#isStated.has(one) || !this.#isStated.has(other);
    if (isGuess && a.standing === STATED && b.standing === STATED) return false;
    return !sharedValue(a.marks, b.marks, 'provider') && !differenceOf(a.marks, b.marks, strength, true);
  }

  #join(one: Cluster<Entity>, other: Cluster<Entity>, reason: Reason): void {
    if (one.join(other)) this.#joins.push({ one: one.first, other: other.first, ...reason });
  }
}
