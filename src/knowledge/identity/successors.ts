/**
 * What has become of mentions that no graph has any more. Their last evidence is resolved together with the mentions
 * that are there, and changes nothing among those.
 */

import type { Iri } from '../../rdf/term.js';
import { RANKS, textOf } from './marks.js';
import { rankIn } from './mentions.js';
import type { Profile, ProviderEntities } from './provider-entities.js';
import { byIri, irisOf } from './provider-entities.js';
import type { Evidenced } from './resolution.js';
import { resolve } from './resolution.js';

/** Mentions that are one thing, the best IRI first, with the marks of all. */
interface Departed extends Evidenced {
  readonly iris: readonly Iri[];
  readonly rank: number;
}

const PLACE = /^(?:home|page|anchor|slug|archive)\b/m;

/**
 * For each departed IRI, one that stands for its thing: a present one if there is any, else the best of the departed.
 * `departed` has the evidence of each, and `arrived` the IRIs that came as those went.
 */
export function successorsOf(
  provider: ProviderEntities | undefined,
  departed: ReadonlyMap<Iri, ReadonlySet<string>>,
  arrived: ReadonlySet<Iri>,
): Map<Iri, Iri> {
  const successors = new Map<Iri, Iri>();
  /** Gives the things that found no successor. */
  const match = (things: readonly Departed[], isWanted: (profile: Profile) => boolean): Departed[] => {
    const present = provider?.neighboursOf(things.map(({ evidence }) => evidence)) ?? [];
    const members = [...things, ...[...present].filter(({ rank }) => rank !== RANKS.former)];
    return resolve<Departed | Profile>(members).entities.flatMap((entity) => {
      const own = entity.filter((member): member is Departed => !isPresent(member));
      if (own.length === 0) return [];
      const thing = joined(own);
      const heir = entity.filter(isPresent).find(isWanted);
      for (const iri of thing.iris) successors.set(iri, heir?.iri ?? thing.iris[0]!);
      return heir ? [] : [thing];
    });
  };

  const mentions = Array.from(departed, ([iri, texts]) => departedOf(iri, [...texts]));
  const left = match(mentions, ({ rank }) => rank < RANKS.absent);
  // Two things with pages of their own are kept apart, unless one's page came just as the other's went.
  const hasMovedIn = (profile: Profile): boolean =>
    PLACE.test(profile.evidence) && [...irisOf(profile)].some((iri) => arrived.has(iri));
  const placed = left.filter(({ evidence }) => PLACE.test(evidence));
  if (placed.length > 0 && arrived.size > 0) match(placed.map(withoutPlace), hasMovedIn);
  return successors;
}

function isPresent(member: Departed | Profile): member is Profile {
  return 'entity' in member;
}

function departedOf(iri: Iri, texts: readonly string[]): Departed {
  const marks = texts.flatMap((text) => text.split('\n')).filter((mark) => !mark.startsWith('rank '));
  const rank = texts.reduce<number>((best, text) => Math.min(best, rankIn(text)), RANKS.absent);
  return { iri, iris: [iri], rank, evidence: textOf([...marks, `rank ${RANKS.absent}`]) };
}

function joined(things: readonly Departed[]): Departed {
  const sorted = things.toSorted(
    (one, other) => one.rank - other.rank || byIri(one.iris[0]!, other.iris[0]!),
  );
  const evidence = textOf(things.flatMap((thing) => thing.evidence.split('\n')));
  return { ...sorted[0]!, iris: sorted.flatMap(({ iris }) => iris), evidence };
}

function withoutPlace(thing: Departed): Departed {
  return { ...thing, evidence: textOf(thing.evidence.split('\n').filter((mark) => !PLACE.test(mark))) };
}
