/**
 * What several names have in common, by WordNet. All senses of all names are searched together, so each
 * name picks the others' sense: "Turkey" is a country beside "Spain" and a bird beside "Goose".
 */

import { singularOf } from '../lemmas.js';
import type { Synset } from './database.js';
import { fallsUnder, sensesOf, synsetAt } from './database.js';

export interface Concept {
  /** In the singular and, unless it is a name, in lower case: "country". */
  readonly label: string;
  /** Those of the given names that fall under it. */
  readonly members: readonly string[];
}

/** WordNet lacks many names, so a concept needs only this share of them, and at least two. */
const LEAST_SHARE = 0.6;
/** "Entity", "object", "artifact" and the like, at depths below this, say nothing about a group. */
const LEAST_DEPTH = 5;
/** Beyond this many steps from the names on average, a shared ancestor is a coincidence. */
const MOST_MEAN_COST = 5;
/** A later sense of a word costs this many steps more than the one before it. */
const SENSE_COST = 0.4;
/** The everyday word for a concept, where WordNet's first word is another or its subdivisions are too fine. */
const EVERYDAY_CONCEPTS = [
  ['country', 0, 'country'],
  ['country', 1, 'country'],
  ['city', 0, 'city'],
  ['natural language', 0, 'language'],
  ['state', 0, 'state'],
  ['month', 0, 'month'],
  ['sport', 0, 'sport'],
  ['mammal', 0, 'mammal'],
] as const;
/** WordNet files these right under its vaguest concepts, or they are too broad to name a group by. */
const VAGUE = new Set(
  `person, intellectual, region, location, area, district, administrative district, geographical area, activity, act,
   instrumentality, unit, organism, group, content, message, state, condition, structure, device, action, change, part,
   work, happening, quality, property, line, point, matter`.split(/,\s+/),
);

export function commonConcept(names: readonly string[]): Concept | undefined {
  const distinct = [...new Set(names)];
  const tally = new Map<Synset, { members: string[]; cost: number }>();
  for (const name of distinct) {
    for (const [concept, cost] of conceptsAbove(name)) {
      const entry = tally.get(concept) ?? { members: [], cost: 0 };
      entry.members.push(name);
      entry.cost += cost;
      tally.set(concept, entry);
    }
  }
  const needed = Math.max(2, Math.ceil(distinct.length * LEAST_SHARE));
  const [best] = [...tally]
    .filter(([, { members, cost }]) => members.length >= needed && cost / members.length <= MOST_MEAN_COST)
    .flatMap(([concept, entry]) => {
      const label = labelOf(concept);
      return label ? [{ label, ...entry }] : [];
    })
    .sort((one, other) => other.members.length - one.members.length || one.cost - other.cost);
  return best && { label: best.label, members: best.members };
}

/** Every ancestor of every sense, with the fewest steps that lead to it. */
function conceptsAbove(name: string): Map<Synset, number> {
  const costs = new Map<Synset, number>();
  const climb = (synset: Synset, cost: number): void => {
    for (const parent of synset.parents.map(synsetAt)) {
      if (cost >= (costs.get(parent) ?? Infinity)) continue;
      costs.set(parent, cost);
      climb(parent, cost + 1);
    }
  };
  const bare = name.replace(/^the\s+/i, '');
  for (const form of new Set([bare, singularOf(bare)])) {
    sensesOf(form).forEach((sense, rank) => {
      const cost = 1 + rank * SENSE_COST;
      climb(sense, cost);
      // "Korea" is only a peninsula, but its parts "North Korea" and "South Korea" are countries.
      const namesakes = sense.isInstance ? sense.parts.map(synsetAt) : [];
      for (const part of namesakes) {
        if (part.words[0]!.endsWith(` ${sense.words[0]}`)) climb(part, cost + 1);
      }
    });
  }
  return costs;
}

function labelOf(concept: Synset): string | undefined {
  const everyday = EVERYDAY_CONCEPTS.find(([word, sense]) => fallsUnder(concept, sensesOf(word)[sense]!));
  if (everyday) return everyday[2];
  const label = concept.words[0]!;
  return depthOf(concept) >= LEAST_DEPTH && !VAGUE.has(label) ? label : undefined;
}

function depthOf({ parents }: Synset): number {
  return parents.length === 0 ? 0 : 1 + depthOf(synsetAt(parents[0]!));
}
