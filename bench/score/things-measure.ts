/**
 * How well harvested entities answer to a site's real things. An entity is recognised by a name. Each thing then claims
 * the entity that has most of its facts, and any other entity of that name is a wrong copy. What the truth is silent
 * on is not judged: other properties of a thing, and unknown entities of a kind that it lists only in part.
 */

import type { Tally } from './tally.js';
import { lettersOf, pooled } from './tally.js';

export interface Thing {
  readonly kind: string;
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly facts?: Record<string, readonly string[]>;
}

export interface Truth {
  readonly things: readonly Thing[];
  /** The kinds of which it lists every thing. */
  readonly complete: readonly string[];
  /** The properties of which it lists only some values. */
  readonly open?: readonly string[];
}

export interface Entity {
  readonly names: string[];
  /** A value that is a resource comes once for each of its names, with one `id`. */
  readonly values: { property: string; id: string; text: string }[];
}

/** Pages write a venue or a place with more or less around it. */
const LOOSELY_WRITTEN = new Set(['isPartOf', 'location']);

/** Accents do not count, nor whether an address or a number is given as a link. */
const keyOf = (text: string): string =>
  lettersOf(
    text
      .replace(/^(?:mailto|tel):/, '')
      .normalize('NFKD')
      .replace(/\p{M}/gu, ''),
  );

const keysOf = ({ name, aliases = [] }: Thing): string[] => [name, ...aliases].map(keyOf);

const isHalfOrMoreOf = (part: string, whole: string): boolean =>
  whole.includes(part) && 2 * part.length >= whole.length;

/** A date may be more exact than the truth's, and a person may go by any of their names. */
function says(text: string, property: string, wanted: string, people: ReadonlyMap<string, Thing>): boolean {
  if (property.toLowerCase().includes('date')) return text.startsWith(wanted);
  if (property.endsWith('price')) return Number(text) === Number(wanted);
  const [given, person] = [keyOf(text), people.get(wanted)];
  const keys = person ? keysOf(person) : [keyOf(wanted)];
  if (!LOOSELY_WRITTEN.has(property)) return keys.includes(given);
  return keys.some((key) => isHalfOrMoreOf(key, given) || isHalfOrMoreOf(given, key));
}

/** The truth has one line for a preprint and its article, which may rightly be two entities. */
function versionsOf({ kind, facts: { isPartOf = [], datePublished = [] } = {} }: Thing): number {
  return kind === 'publication' ? Math.max(1, isPartOf.length, datePublished.length) : 1;
}

/** The entities by the key of the name that they answer to. A thing's own name beats another's alias. */
function recognise(entities: readonly Entity[], things: readonly Thing[]): Map<string, Entity[]> {
  const byName = new Map(things.map(({ name }) => [keyOf(name), [] as Entity[]]));
  const byAlias = new Map(
    things.flatMap((thing) => keysOf(thing).map((key) => [key, byName.get(keyOf(thing.name))])),
  );
  for (const entity of entities) {
    const homes = entity.names.map(keyOf).map((key) => byName.get(key) ?? byAlias.get(key));
    homes.find(Boolean)?.push(entity);
  }
  return byName;
}

export function scoreKind(
  kind: string,
  entities: readonly Entity[],
  truth: Truth,
): { things: Tally; facts: Tally; copies: number } {
  const things = truth.things.filter((thing) => thing.kind === kind);
  const people = new Map(
    truth.things.filter((thing) => thing.kind === 'person').map((one) => [one.name, one]),
  );

  function tallyFacts({ facts = {} }: Thing, sources: readonly Entity[]): Tally {
    const tallies = Object.entries(facts).map(([property, wanted]) => {
      const values = sources
        .flatMap((entity) => entity.values)
        .filter((value) => value.property === property);
      const given = new Set(values.map(({ id }) => id)).size;
      const met = wanted.filter((each) => values.some(({ text }) => says(text, property, each, people)));
      const right = Math.min(met.length, given);
      return { right, wanted: wanted.length, given: truth.open?.includes(property) ? right : given };
    });
    return pooled(tallies);
  }

  const unclaimed = recognise(entities, things);
  const countUnclaimed = (): number => [...unclaimed.values()].flat().length;
  const unknown = truth.complete.includes(kind) ? entities.length - countUnclaimed() : 0;
  const claims = things.map((thing) => {
    const candidates = unclaimed.get(keyOf(thing.name))!;
    candidates.sort((one, other) => tallyFacts(thing, [other]).right - tallyFacts(thing, [one]).right);
    return candidates.splice(0, versionsOf(thing));
  });
  const [found, copies] = [claims.filter((claim) => claim.length > 0).length, countUnclaimed()];
  return {
    things: { right: found, given: found + copies + unknown, wanted: things.length },
    facts: pooled(things.map((thing, index) => tallyFacts(thing, claims[index]!))),
    copies,
  };
}
