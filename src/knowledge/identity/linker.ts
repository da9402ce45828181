/**
 * Links entities across providers, at most one of each, by shared IRIs, keys and likeness. Only entities with a rare
 * word in common are compared. Weights move in a few coarse steps, so a change looks again at few other entities.
 */

import { BoundedMap } from '../../collections/bounded-map.js';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { hashText } from '../../text/hashing.js';
import { Blocks, hashesOf } from './blocks.js';
import type { Pair } from './clusters.js';
import { groupsAmong, keysOf, marksOfEntity } from './groups.js';
import type { Description, Likeness, Weighed } from './likeness.js';
import { describe, likenessOf } from './likeness.js';
import type { Entity, EntityChanges, ProviderEntities } from './provider-entities.js';
import { byPair } from './provider-entities.js';
import { isDecidedApart } from './resolution.js';

/** The weight of a word that up to so many entities have. */
const WEIGHTS = [
  [2, 6],
  [8, 5],
  [32, 3.5],
  [128, 2.5],
] as const;
const COMMON_WEIGHT = 1.5;
/** Lighter words propose no candidates. */
const RARE_WEIGHT = 3.5;
const TELLING_WEIGHT = 5;
/** The share of the lighter name's rare words, by weight, that makes two worth comparing. */
const MIN_SHARED_WEIGHT = 0.35;
/** A rival whose score is this near leaves a pair in doubt. */
const MARGIN = 0.08;

function weightOf(entityCount: number): number {
  return WEIGHTS.find(([most]) => entityCount <= most)?.[1] ?? COMMON_WEIGHT;
}

interface Filed extends Description {
  readonly hashes: readonly number[];
  weighed?: Weighed & { rareWeight: number };
}

export class Linker {
  readonly #byToken = new Blocks<Entity>();
  readonly #byKey = new Blocks<Entity>();
  readonly #withLikes = new Set<Entity>();
  /** For one round of changes only, since they are large. */
  readonly #descriptions = new BoundedMap<Entity, Filed>(MAX_DESCRIPTIONS);
  #isStarted = false;

  /** Gives the entities whose group may have changed. Until a second provider has entities, it does nothing. */
  settle(changes: EntityChanges, providers: Iterable<ProviderEntities>): Set<Entity> {
    let { added, removed } = changes;
    if (!this.#isStarted) {
      const inhabited = [...providers].filter(({ entities }) => entities.size > 0);
      if (inhabited.length < 2) return new Set();
      this.#isStarted = true;
      [added, removed] = [new Set(inhabited.flatMap(({ entities }) => [...entities])), new Set()];
    }
    const touched = new Set([...changes.kept].filter(({ group }) => group));
    const stale = this.#refile(added, removed, touched);
    for (const entity of stale) this.#forgetLikes(entity, touched);
    for (const entity of stale) {
      stale.delete(entity);
      this.#compare(entity, stale, touched);
    }
    const regrouped = this.#regroup(touched);
    this.#descriptions.clear();
    return regrouped;
  }

  /** The alike pairs that are not linked, the likeliest first. */
  doubts(): Pair<Entity>[] {
    const doubts: (Pair<Entity> & Pick<Likeness, 'score'>)[] = [];
    const isIn = (entity: Entity, { provider }: Entity): boolean =>
      entity.group?.entities.some((each) => each.provider === provider) ?? false;
    for (const one of this.#withLikes) {
      for (const [other, { score, evidence }] of one.alike!) {
        if (one.provider.id > other.provider.id || isIn(one, other) || isIn(other, one)) continue;
        if (isDecidedApart(marksOfEntity(one), marksOfEntity(other))) continue;
        doubts.push({ one, other, rule: 'likeness', evidence, score });
      }
    }
    return doubts.sort((a, b) => b.score - a.score || byPair(a, b));
  }

  /** Gives the entities to compare again: the new ones, and those with a word whose weight has moved. */
  #refile(added: ReadonlySet<Entity>, removed: ReadonlySet<Entity>, touched: Set<Entity>): Set<Entity> {
    const weightsBefore = new Map<number, number>();
    const note = (hash: number): unknown => getOrInsert(weightsBefore, hash, () => this.#weightAt(hash));
    for (const entity of removed) {
      const { hashes, marks } = this.#describe(entity);
      for (const hash of hashes) {
        note(hash);
        this.#byToken.delete(hash, entity);
      }
      for (const hash of hashesOf(keysOf(marks))) {
        this.#byKey.delete(hash, entity);
        const [neighbour] = this.#byKey.itemsOf(hash);
        if (neighbour) touched.add(neighbour);
      }
      this.#forgetLikes(entity, touched);
      for (const mate of entity.group?.entities ?? []) touched.add(mate);
    }
    for (const entity of added) {
      const { hashes, marks } = this.#describe(entity);
      for (const hash of hashes) {
        note(hash);
        this.#byToken.add(hash, entity);
      }
      for (const hash of hashesOf(keysOf(marks))) {
        if (this.#byKey.sizeOf(hash) > 0) touched.add(entity);
        this.#byKey.add(hash, entity);
      }
    }
    const stale = new Set(added);
    for (const [hash, weight] of weightsBefore) {
      if (this.#weightAt(hash) !== weight) {
        for (const entity of this.#byToken.itemsOf(hash)) stale.add(entity);
      }
    }
    return stale;
  }

  /** Leaves out those that have yet to have their turn. */
  #compare(entity: Entity, waiting: ReadonlySet<Entity>, touched: Set<Entity>): void {
    const description = this.#describe(entity);
    const shared = new Map<Entity, number>();
    for (const hash of description.hashes) {
      const weight = this.#weightAt(hash);
      for (const other of weight >= RARE_WEIGHT ? this.#byToken.itemsOf(hash) : []) {
        if (other.provider === entity.provider || waiting.has(other)) continue;
        shared.set(other, (shared.get(other) ?? 0) + weight);
      }
    }
    for (const [other, weight] of shared) {
      const [mine, its] = [this.#weigh(description), this.#weigh(this.#describe(other))];
      // One code or telephone number may be all that two names have in common.
      const isTelling = weight >= TELLING_WEIGHT && (mine.family === 'product' || mine.family === 'place');
      if (!isTelling && weight < MIN_SHARED_WEIGHT * Math.min(mine.rareWeight, its.rareWeight)) continue;
      const likeness = entity.provider.id < other.provider.id ? likenessOf(mine, its) : likenessOf(its, mine);
      if (!likeness) continue;
      (entity.alike ??= new Map()).set(other, likeness);
      (other.alike ??= new Map()).set(entity, likeness);
      for (const end of [entity, other]) {
        this.#withLikes.add(end);
        touched.add(end);
      }
    }
  }

  #forgetLikes(entity: Entity, touched: Set<Entity>): void {
    for (const other of entity.alike?.keys() ?? []) {
      other.alike!.delete(entity);
      if (other.alike!.size === 0) this.#withLikes.delete(other);
      touched.add(other).add(entity);
    }
    entity.alike = undefined;
    this.#withLikes.delete(entity);
  }

  #regroup(touched: ReadonlySet<Entity>): Set<Entity> {
    const starts = new Set<Entity>();
    // A new or lost likeness is a rival to the others of both its ends.
    for (const entity of touched) {
      for (const each of [entity, ...(entity.alike?.keys() ?? [])]) starts.add(each);
    }
    const done = new Set<Entity>();
    for (const start of starts) {
      if (done.has(start) || !start.provider.entities.has(start)) continue;
      const members = this.#around(start);
      for (const member of members) {
        for (const mate of member.group?.entities ?? []) starts.add(mate);
        member.group = undefined;
        done.add(member);
      }
      if (members.length === 1) continue;
      for (const group of groupsAmong(members, linksOf)) {
        for (const entity of group.entities) entity.group = group;
      }
    }
    return done;
  }

  #around(start: Entity): Entity[] {
    const found = new Set([start]);
    const seen = new Set<number>();
    for (const entity of found) {
      for (const [other] of linksOf(entity)) found.add(other);
      for (const hash of hashesOf(keysOf(this.#describe(entity).marks))) {
        if (seen.has(hash)) continue;
        seen.add(hash);
        for (const other of this.#byKey.itemsOf(hash)) found.add(other);
      }
    }
    return [...found];
  }

  #weightAt(hash: number): number {
    return weightOf(this.#byToken.sizeOf(hash));
  }

  #weigh(filed: Filed): Weighed & { rareWeight: number } {
    if (filed.weighed) return filed.weighed;
    const rare = filed.hashes.map((hash) => this.#weightAt(hash)).filter((weight) => weight >= RARE_WEIGHT);
    const { marks, family, name, words, tokens } = filed;
    const weights = Array.from(words, (word) => this.#weightAt(hashOf(filed, word)));
    const rareWeight = rare.reduce((sum, weight) => sum + weight, 0);
    filed.weighed = { marks, family, name, words, tokens, weights, rareWeight };
    return filed.weighed;
  }

  #describe(entity: Entity): Filed {
    return getOrInsert(this.#descriptions, entity, () => {
      const description = describe(marksOfEntity(entity));
      return {
        ...description,
        hashes: [...new Set(description.tokens.map((token) => hashOf(description, token)))],
      };
    });
  }
}

/** Some tens of megabytes. */
const MAX_DESCRIPTIONS = 20_000;

function hashOf({ family }: Description, token: string): number {
  return hashText(`${family} ${token}`);
}

/** Its sure likenesses that have no close rival from the same provider, at either end. */
function linksOf(entity: Entity): [Entity, Likeness][] {
  const hasRival = (of: Entity, partner: Entity, { score }: Likeness): boolean => {
    for (const [other, likeness] of of.alike!) {
      if (other !== partner && other.provider === partner.provider && likeness.score > score - MARGIN) {
        return true;
      }
    }
    return false;
  };
  return [...(entity.alike ?? [])].filter(
    ([other, likeness]) =>
      likeness.isSure && !hasRival(entity, other, likeness) && !hasRival(other, entity, likeness),
  );
}
