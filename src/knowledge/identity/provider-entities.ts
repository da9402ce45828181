/**
 * Keeps one provider's entities current. Mentions with equal evidence share a profile, so that the publisher on every
 * page is compared once. A change resolves again just the profiles that hang together with it by names and keys.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri } from '../../rdf/term.js';
import { hashText } from '../../text/hashing.js';
import { Blocks, hashesOf } from './blocks.js';
import type { Pair, Reason } from './clusters.js';
import type { Likeness } from './likeness.js';
import { marksIn, rankOf } from './marks.js';
import { blocksOf, identifies, resolve } from './resolution.js';

/** Mentions of which all is the same but their IRIs. */
export interface Profile {
  readonly evidence: string;
  readonly rank: number;
  /** The one of its mentions that represents the others. */
  iri: Iri;
  /** All of them, if there are several. */
  iris: Set<Iri> | undefined;
  entity: Entity | undefined;
  /** The representative that was last announced for it, across providers. */
  representative: Iri | undefined;
}

export interface Entity {
  readonly provider: ProviderEntities;
  /** The first represents it. */
  profiles: readonly Profile[];
  /** The entities of other providers that are like it. */
  alike: Map<Entity, Likeness> | undefined;
  group: Group | undefined;
}

/** Linked entities of several providers. */
export interface Group {
  /** The first represents it. */
  readonly entities: readonly Entity[];
  readonly joins: readonly Pair<Entity>[];
}

export interface EntityChanges {
  readonly added: Set<Entity>;
  readonly removed: Set<Entity>;
  /** They have the profiles that they had, but maybe another representative. */
  readonly kept: Set<Entity>;
}

export function irisOf(profile: Profile): Iterable<Iri> {
  return profile.iris ?? [profile.iri];
}

/** A short IRI is mostly the readable one. */
export function byIri(one: Iri, other: Iri): number {
  return one.length - other.length || (one < other ? -1 : Number(one > other));
}

export function byPair(a: Pair<Entity>, b: Pair<Entity>): number {
  const nameOf = ({ one, other }: Pair<Entity>): string =>
    [one.profiles[0]!.iri, other.profiles[0]!.iri, one.provider.id, other.provider.id].join();
  return nameOf(a) < nameOf(b) ? -1 : 1;
}

export class ProviderEntities {
  readonly entities = new Set<Entity>();
  /** By their evidence, the profiles that several mentions may share. */
  readonly #shared = new Blocks<Profile>();
  readonly #blocks = new Blocks<Profile>();
  readonly #doubts = new Map<Entity, Pair<Profile>[]>();
  /** By an entity's `profiles`, which are a new array whenever anything around it is resolved again. */
  readonly #joins = new WeakMap<readonly Profile[], readonly Pair<Profile>[]>();
  readonly #unsettled = new Set<Profile>();
  /** New profiles that had nothing in common with any other. */
  #loners: Profile[] = [];
  readonly #dissolved = new Set<Entity>();
  readonly #leaderless = new Set<Profile>();

  constructor(readonly id: string) {}

  /** The text as a profile already holds it, which saves a copy. */
  intern(evidence: string): string {
    return this.#sharing(evidence)?.evidence ?? evidence;
  }

  add(iri: Iri, evidence: string): Profile {
    const known = this.#sharing(evidence);
    if (known) {
      (known.iris ??= new Set([known.iri])).add(iri);
      if (byIri(iri, known.iri) < 0) {
        known.iri = iri;
        this.#unsettled.add(known);
      }
      return known;
    }
    const marks = marksIn(evidence);
    const rank = rankOf(marks);
    const profile = { evidence, rank, iri, iris: undefined, entity: undefined, representative: undefined };
    if (identifies(marks)) this.#shared.add(hashText(evidence), profile);
    const hashes = hashesOf(blocksOf(marks));
    if (hashes.some((hash) => this.#blocks.sizeOf(hash) > 0)) this.#unsettled.add(profile);
    else this.#loners.push(profile);
    for (const hash of hashes) this.#blocks.add(hash, profile);
    return profile;
  }

  remove(iri: Iri, profile: Profile): void {
    if (profile.iris && profile.iris.size > 1) {
      profile.iris.delete(iri);
      if (iri === profile.iri) this.#leaderless.add(profile);
      return;
    }
    profile.iris = new Set();
    this.#shared.delete(hashText(profile.evidence), profile);
    if (profile.entity) this.#dissolved.add(profile.entity);
    for (const hash of hashesOfProfile(profile)) {
      this.#blocks.delete(hash, profile);
      const [neighbour] = this.#blocks.itemsOf(hash);
      if (neighbour) this.#unsettled.add(neighbour);
    }
  }

  settle(changes: EntityChanges): void {
    for (const profile of this.#leaderless) {
      if (isGone(profile)) continue;
      profile.iri = [...profile.iris!].reduce((best, iri) => (byIri(iri, best) < 0 ? iri : best));
      this.#unsettled.add(profile);
    }
    for (const entity of this.#dissolved) this.#retire(entity, changes);
    for (const profile of this.#unsettled) {
      if (!isGone(profile)) this.#resolveAround(profile, changes);
    }
    for (const profile of this.#loners) {
      if (!profile.entity && !isGone(profile)) this.#establish([profile], changes);
    }
    for (const set of [this.#leaderless, this.#dissolved, this.#unsettled]) set.clear();
    this.#loners = [];
  }

  *doubts(): Generator<Pair<Entity>> {
    for (const doubts of this.#doubts.values()) {
      for (const { one, other, ...reason } of doubts) {
        yield { one: one.entity!, other: other.entity!, ...reason };
      }
    }
  }

  /** Why each profile of an entity belongs to the one that represents it. Few ask, so it is worked out only then. */
  reasonsOf({ profiles }: Entity): Map<Profile, Reason> {
    const first = profiles[0]!;
    if (profiles.length > 1 && !this.#joins.has(profiles)) {
      const found = new Map<readonly Profile[], Pair<Profile>[]>([[profiles, []]]);
      for (const join of resolve([...this.#around([first])]).joins) {
        getOrInsert(found, join.one.entity!.profiles, () => []).push(join);
      }
      for (const [members, joins] of found) this.#joins.set(members, joins);
    }
    return reasonsFrom(first, this.#joins.get(profiles) ?? []);
  }

  /** The profiles that hang together with any of some texts of evidence, by names and keys. */
  neighboursOf(texts: readonly string[]): Set<Profile> {
    const hashes = new Set(texts.flatMap((evidence) => hashesOfProfile({ evidence })));
    return this.#around([...hashes].flatMap((hash) => [...this.#blocks.itemsOf(hash)]));
  }

  #sharing(evidence: string): Profile | undefined {
    for (const profile of this.#shared.itemsOf(hashText(evidence))) {
      if (profile.evidence === evidence) return profile;
    }
    return undefined;
  }

  #around(starts: readonly Profile[]): Set<Profile> {
    const found = new Set(starts);
    const seen = new Set<number>();
    for (const profile of found) {
      for (const hash of hashesOfProfile(profile)) {
        if (seen.has(hash)) continue;
        seen.add(hash);
        for (const neighbour of this.#blocks.itemsOf(hash)) found.add(neighbour);
      }
    }
    return found;
  }

  #resolveAround(start: Profile, changes: EntityChanges): void {
    const profiles = [...this.#around([start])];
    const before = new Set(
      profiles.flatMap(({ entity }) => (entity && this.entities.has(entity) ? entity : [])),
    );
    for (const profile of profiles) this.#unsettled.delete(profile);
    for (const entity of before) this.#doubts.delete(entity);

    const { entities, doubts } = resolve(profiles);
    for (const members of entities) {
      const sorted = members.toSorted((one, other) => one.rank - other.rank || byIri(one.iri, other.iri));
      const known = members[0]!.entity;
      const isSame =
        known?.profiles.length === members.length && members.every(({ entity }) => entity === known);
      if (isSame && before.delete(known)) {
        known.profiles = sorted;
        changes.kept.add(known);
      } else this.#establish(sorted, changes);
    }
    for (const entity of before) this.#retire(entity, changes);
    for (const doubt of doubts) {
      const entity = doubt.one.entity!;
      this.#doubts.set(entity, [...(this.#doubts.get(entity) ?? []), doubt]);
    }
  }

  #establish(profiles: readonly Profile[], changes: EntityChanges): void {
    const entity: Entity = { provider: this, profiles, alike: undefined, group: undefined };
    for (const profile of profiles) profile.entity = entity;
    this.entities.add(entity);
    changes.added.add(entity);
  }

  #retire(entity: Entity, changes: EntityChanges): void {
    this.entities.delete(entity);
    this.#doubts.delete(entity);
    changes.removed.add(entity);
  }
}

export function isGone({ iris }: Profile): boolean {
  return iris?.size === 0;
}

function hashesOfProfile({ evidence }: Pick<Profile, 'evidence'>): number[] {
  return hashesOf(blocksOf(marksIn(evidence)));
}

/** For each member that the joins reach from the start, the reason of the join that leads to it. */
export function reasonsFrom<Member>(start: Member, joins: readonly Pair<Member>[]): Map<Member, Reason> {
  const edges = new Map<Member, [Member, Reason][]>();
  for (const { one, other, ...reason } of joins) {
    getOrInsert(edges, one, () => []).push([other, reason]);
    getOrInsert(edges, other, () => []).push([one, reason]);
  }
  const reasons = new Map<Member, Reason>();
  const reached = new Set([start]);
  for (const member of reached) {
    for (const [next, reason] of edges.get(member) ?? []) {
      if (!reached.has(next)) reasons.set(next, reason);
      reached.add(next);
    }
  }
  return reasons;
}
