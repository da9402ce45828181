/**
 * Which IRIs stand for one thing, and which of them represents it. Each provider's mentions are resolved on their own,
 * the entities are linked across providers, and the operator's equalities come on top. The result is a function of
 * the sources as they stand, whatever the order in which they came, and the work follows what has changed.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri } from '../../rdf/term.js';
import type { Anchor } from './anchors.js';
import { disguised, formerSighting, undisguised } from './anchors.js';
import type { Pair, Reason } from './clusters.js';
import type { Equality } from './equalities.js';
import { Equalities } from './equalities.js';
import { Linker } from './linker.js';
import { RANKS } from './marks.js';
import type { Mention } from './mentions.js';
import { isHosted, Mentions, rankIn } from './mentions.js';
import type { Entity, EntityChanges, Profile } from './provider-entities.js';
import { byPair, irisOf, isGone, ProviderEntities, reasonsFrom } from './provider-entities.js';
import { MAX_DOUBTS } from './resolution.js';
import type { Sighting } from './sightings.js';
import { successorsOf } from './successors.js';

export interface Alias extends Reason {
  readonly iri: Iri;
  /** None if no provider describes it. */
  readonly providerId: string | undefined;
}

export interface Doubt extends Pair<Iri> {
  readonly providerIds: readonly [string, string];
}

/** What is known of one provider's mention. */
export interface Mentioned {
  readonly iri: Iri;
  readonly providerId: string;
  /** The provider's own representative. */
  readonly representative: Iri;
  readonly evidence: string;
  /** That of all mentions of the provider's entity. */
  readonly entityEvidence: readonly string[];
}

export interface Changes {
  /** The IRIs whose representative may have changed, for any provider. */
  readonly changed: Set<Iri>;
  /** The mentions that have gone. One `isMissed` if people may know its IRI, and its entity lives on. */
  readonly vanished: (Anchor & { readonly isMissed: boolean })[];
}

export class Identity {
  readonly #providers = new Map<string, ProviderEntities>();
  readonly #mentions = new Mentions();
  readonly #linker = new Linker();
  #given: readonly Equality[] = [];
  #hasNewEqualities = false;
  #equalities = this.#equalitiesNow();

  /** Replaces what a source, such as a graph, shows. It takes effect at the next `settle`. */
  put(source: string, providerId: string, sightings: readonly Sighting[]): void {
    const provider = getOrInsert(this.#providers, providerId, () => new ProviderEntities(providerId));
    this.#mentions.put(source, provider, sightings);
  }

  /** Lets an IRI that no source has any more find the entity that its evidence fits. */
  remember({ iri, providerId, evidence }: Anchor): void {
    this.put(`former ${providerId} ${iri}`, providerId, [formerSighting(iri, evidence)]);
  }

  isMentioned(iri: Iri): boolean {
    return this.#mentions.has(iri);
  }

  isStated(iri: Iri): boolean {
    return this.#mentions.of(iri).some(({ profile }) => rankIn(profile!.evidence) < RANKS.mined);
  }

  setEqualities(equalities: readonly Equality[]): void {
    this.#given = equalities;
    this.#hasNewEqualities = true;
  }

  settle(): Changes {
    const moved = [...this.#mentions.settle()].map(([mention, before]) => ({
      mention,
      before,
      was: before?.representative ?? mention.iri,
      wasYielding: before?.rank === RANKS.yielding,
    }));
    const changes: EntityChanges = { added: new Set(), removed: new Set(), kept: new Set() };
    for (const provider of new Set(moved.map(({ mention }) => mention.provider))) provider.settle(changes);
    const linked = this.#linker.settle(changes, this.#providers.values());

    const changed = new Set<Iri>();
    const touched = new Set([...changes.added, ...changes.kept, ...linked]);
    if (this.#hasNewEqualities || (moved.length > 0 && this.#given.length > 0)) {
      const earlier = this.#equalities;
      this.#equalities = this.#equalitiesNow();
      this.#hasNewEqualities = false;
      for (const iri of this.#equalities.differencesFrom(earlier)) {
        changed.add(iri);
        for (const entity of this.#entitiesOf(iri)) touched.add(entity);
      }
    }
    for (const entity of touched) this.#announce(entity, changed);
    for (const { mention, was, wasYielding } of moved) {
      const { iri, profile } = mention;
      const isSame =
        (profile?.representative ?? iri) === was && (profile?.rank === RANKS.yielding) === wasYielding;
      const isShared = this.#mentions.of(iri).some((other) => other !== mention);
      if (!isSame || isShared || (was !== iri && profile?.rank === RANKS.foreign)) changed.add(iri);
    }
    const vanished = moved.flatMap(({ mention: { iri, provider, profile }, before, was }) => {
      if (profile || !before || rankIn(before.evidence) === RANKS.absent) return [];
      const isKnown = was === iri || before.rank <= RANKS.foreign;
      const isMissed = isKnown && (before.entity?.profiles.some(isLive) ?? false);
      // Its former self, if there is one, now speaks for it.
      changed.add(iri);
      return [{ iri, providerId: provider.id, evidence: before.evidence, isMissed }];
    });
    return { changed: new Set(Array.from(changed, undisguised)), vanished };
  }

  /** What stands for an IRI in a provider's graphs. Another provider has a say only in the IRIs of its own site. */
  representativeIn(providerId: string, iri: Iri): Iri {
    if (!this.#mentions.has(iri)) return this.#equalities.representativeOf(iri);
    const own = this.#mentions.find(providerId, iri);
    return own ? own.profile!.representative! : this.#equalities.representativeOf(this.#linked(iri, true));
  }

  /** What an IRI in a query or request stands for. */
  representativeOf(iri: Iri): Iri {
    const isFormer = !this.#mentions.has(iri) && this.#mentions.has(disguised(iri));
    const linked = undisguised(this.#linked(isFormer ? disguised(iri) : iri, false));
    return this.#equalities.representativeOf(linked);
  }

  /** What an IRI in a correction to a provider's graphs stands for. */
  locate(providerId: string, iri: Iri): Iri {
    const former = this.#mentions.has(iri) ? undefined : this.#mentions.find(providerId, disguised(iri));
    if (former) return undisguised(former.profile!.representative!);
    return this.#mentions.has(iri) ? this.representativeIn(providerId, iri) : this.representativeOf(iri);
  }

  /** All IRIs of whatever an IRI stands for to anybody. */
  irisOf(iri: Iri): Iri[] {
    const own = this.#mentions.of(iri).map(({ profile }) => profile!.representative!);
    const members = [...new Set([this.representativeOf(iri), ...own])].flatMap((each) =>
      this.#equalities.membersOf(each),
    );
    const profiles = members
      .flatMap((member) => this.#entitiesOf(member))
      .flatMap((entity) => entity.profiles);
    return [...members, ...profiles.flatMap((profile) => [...irisOf(profile)])];
  }

  /** Whether a provider's mention is a short form, or was merged into another, so that its label is a second one. */
  yields(providerId: string, iri: Iri): boolean {
    return this.#mentions.find(providerId, iri)?.profile!.rank === RANKS.yielding;
  }

  /** The mention that an IRI is, or else one of the thing that it stands for: a provider's own, or any. */
  mentionOf(iri: Iri, providerId?: string): Mentioned | undefined {
    const isWanted = (provider: ProviderEntities): boolean => provider.id === (providerId ?? provider.id);
    const all = this.#mentions.of(iri).filter(({ provider }) => isWanted(provider));
    const direct = all.find(({ profile }) => isHosted(profile!.evidence)) ?? all[0];
    const members = this.#equalities.membersOf(this.representativeOf(iri));
    const entities = direct ? [] : members.flatMap((member) => this.#entitiesOf(member));
    const profile = direct?.profile ?? entities.find(({ provider }) => isWanted(provider))?.profiles[0];
    if (!profile) return undefined;
    const { provider, profiles } = profile.entity!;
    return {
      iri: direct?.iri ?? profile.iri,
      providerId: provider.id,
      representative: profiles[0]!.iri,
      evidence: profile.evidence,
      entityEvidence: profiles.map(({ evidence }) => evidence),
    };
  }

  /** Of the IRIs that a provider's graphs had, with their evidence: what now stands for each that they have no more. */
  successorsOf(
    providerId: string,
    earlier: ReadonlyMap<Iri, ReadonlySet<string>>,
    arrived: ReadonlySet<Iri>,
  ): Map<Iri, Iri> {
    const departed = new Map([...earlier].filter(([iri]) => !this.#mentions.find(providerId, iri)));
    return successorsOf(this.#providers.get(providerId), departed, arrived);
  }

  /** A provider's own representatives, by those that stand for them among all providers, where the two differ. */
  ownRepresentatives(providerId: string): Map<Iri, Iri> {
    const own = new Map<Iri, Iri>();
    for (const { profiles } of this.#providers.get(providerId)?.entities ?? []) {
      const { iri, representative } = profiles[0]!;
      const known = own.get(representative!);
      if (representative !== iri && (known === undefined || iri < known)) own.set(representative!, iri);
    }
    for (const shared of own.keys()) {
      if (this.#mentions.find(providerId, shared)?.profile!.entity!.profiles[0]!.iri === shared) {
        own.delete(shared);
      }
    }
    return own;
  }

  /** All other IRIs of the thing, each with the reason that ties it to the rest. */
  aliasesOf(iri: Iri): Alias[] {
    const representative = this.representativeOf(iri);
    const equalities = this.#equalities.reasonsOf(representative);
    const aliases = this.#equalities.membersOf(representative).flatMap((member): Alias[] => {
      const entities = this.#entitiesOf(member);
      const reason = equalities.get(member);
      if (entities.length === 0) return reason ? [{ iri: member, providerId: undefined, ...reason }] : [];
      const links = reasonsFrom(entities[0]!, entities[0]!.group?.joins ?? []);
      return entities.flatMap((entity) => aliasesIn(entity, links.get(entity) ?? reason));
    });
    const isShown = ({ iri: alias }: Alias): boolean =>
      undisguised(alias) === alias || !this.#mentions.has(undisguised(alias));
    const shown = aliases.filter(isShown).map((alias) => ({ ...alias, iri: undisguised(alias.iri) }));
    return shown.filter((alias) => alias.iri !== representative);
  }

  /** The pairs that may be one thing: those within each provider, and then the likeliest across providers. */
  doubts(providerId?: string): Doubt[] {
    const providers = [...this.#providers.values()].filter(({ id }) => id === (providerId ?? id));
    const within = providers.flatMap((provider) => [...provider.doubts()]);
    within.sort(byPair);
    const partners = new Map<Iri, Iri[]>();
    return [...within, ...(providerId === undefined ? this.#linker.doubts() : [])].flatMap((doubt) => {
      const [one, other] = [doubt.one.profiles[0]!, doubt.other.profiles[0]!];
      const [ofOne, ofOther] = [one, other].map((end) =>
        getOrInsert(partners, end.representative!, () => []),
      );
      if (ofOne === ofOther || ofOne!.includes(other.representative!)) return [];
      if (Math.max(ofOne!.length, ofOther!.length) >= MAX_DOUBTS) return [];
      ofOne!.push(other.representative!);
      ofOther!.push(one.representative!);
      const providerIds = [doubt.one.provider.id, doubt.other.provider.id] as const;
      return [{ one: one.iri, other: other.iri, providerIds, rule: doubt.rule, evidence: doubt.evidence }];
    });
  }

  #announce(entity: Entity, changed: Set<Iri>): void {
    const representative = this.#equalities.representativeOf(linkedIriOf(entity));
    for (const profile of entity.profiles) {
      const before = profile.representative;
      profile.representative = representative;
      // New mentions are told one by one. Who follows a foreign IRI depends on the entity's other ones.
      const isChanged = before !== undefined && before !== representative;
      const isForeign = entity.profiles.length > 1 && !isHosted(profile.evidence);
      if (isChanged || isForeign) for (const iri of irisOf(profile)) changed.add(iri);
    }
  }

  /** The entities that are linked under an IRI. */
  #entitiesOf(iri: Iri): Entity[] {
    const entities = this.#mentions.of(iri).map(({ profile }) => profile!.entity!);
    const own = entities.filter((entity) => linkedIriOf(entity) === iri);
    return [...new Set(own.flatMap((entity) => entity.group?.entities ?? entity))];
  }

  /**
   * The host of an IRI says what it stands for, or else all who describe it, if they agree. For `others`, who only
   * refer to it, a stranger may give it a new representative but not make it one with a second IRI.
   */
  #linked(iri: Iri, isForOthers: boolean): Iri {
    const all = this.#mentions.of(iri);
    const hosts = all.filter(({ profile }) => isHosted(profile!.evidence));
    const speakers = hosts.length > 0 ? hosts : all;
    const [first, ...others] = new Set(speakers.map(({ profile }) => linkedIriOf(profile!.entity!)));
    if (!first || others.length > 0) return iri;
    return isForOthers && hosts.length === 0 && all.some(joinsForeignIris) ? iri : first;
  }

  #equalitiesNow(): Equalities {
    return new Equalities(this.#given, {
      representativeOf: (iri) => this.#linked(iri, false),
      rankOf: (iri) => {
        const ranks = this.#mentions.of(iri).map(({ profile }) => profile!.rank);
        return ranks.length > 0 ? Math.min(...ranks) : RANKS.foreign;
      },
    });
  }
}

function isLive(profile: Profile): boolean {
  return !isGone(profile) && profile.rank < RANKS.absent;
}

function linkedIriOf(entity: Entity): Iri {
  return (entity.group?.entities[0] ?? entity).profiles[0]!.iri;
}

function joinsForeignIris({ profile }: Mention): boolean {
  const foreign = profile!.entity!.profiles.filter(({ evidence }) => !isHosted(evidence));
  return foreign.length > 1 || /^same /m.test(profile!.evidence);
}

/** `reason` ties the entity's own representative to the rest. */
function aliasesIn(entity: Entity, reason: Reason | undefined): Alias[] {
  const reasons = entity.provider.reasonsOf(entity);
  const providerId = entity.provider.id;
  return entity.profiles.flatMap((profile) =>
    [...irisOf(profile)].sort().flatMap((iri) => {
      const own = reasons.get(profile) ?? (iri === profile.iri ? reason : sameEvidence(profile));
      return own ? [{ iri, providerId, rule: own.rule, evidence: own.evidence }] : [];
    }),
  );
}

function sameEvidence({ evidence }: Profile): Reason {
  return { rule: 'name', evidence: `the same name, "${/^name (.*)/m.exec(evidence)![1]}"` };
}
