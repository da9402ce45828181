/**
 * Learns patterns from a few example pairs, as DIPRE (Brin, 1998) and Snowball (Agichtein and Gravano, 2000) do.
 * Known pairs show patterns, patterns find new pairs, and the surest of those show more patterns. A pattern
 * loses trust when it gives a known subject another object.
 */

import { NAME_TYPES } from '../analysis/names.js';
import { tagTokens } from '../analysis/tagger.js';
import { tokenize } from '../analysis/tokens.js';
import { findValues } from '../analysis/values.js';
import { anyOf } from '../confidence.js';
import { withoutLegalForm } from '../legal-forms.js';
import type { Mention, Occurrence } from './occurrences.js';
import { textOfMention } from './occurrences.js';
import type { Match, Pattern, Signature } from './pattern.js';
import { isWeak, matchOf, writePattern } from './pattern.js';

export interface Pair {
  readonly subject: string;
  readonly object: string;
}

export interface Sighting extends Occurrence {
  readonly sentence: string;
  readonly page: string;
}

export interface LearnedPattern {
  readonly text: string;
  readonly confidence: number;
  /** How many distinct pairs it finds. */
  readonly pairCount: number;
  /** A sentence in which it was found. */
  readonly sentence: string;
}

export interface FoundPair extends Pair {
  readonly confidence: number;
  readonly patterns: string[];
  readonly sentence: string;
  readonly page: string;
}

export interface Learning extends Signature {
  readonly patterns: LearnedPattern[];
  /** Without the examples; the surest first. */
  readonly pairs: FoundPair[];
  /** The examples that no sentence has side by side. */
  readonly unseen: Pair[];
}

/** Meaning drifts with each round. */
const ROUNDS = 3;
const LEAST_SEED_CONFIDENCE = 0.6;
const LEAST_PATTERN_CONFIDENCE = 0.35;
const TRUST_IN_WEAK_PATTERN = 0.75;

/** A pair that is taken as true. An example has no patterns. */
type Seed = Pair & Pick<FoundPair, 'confidence' | 'patterns'>;

interface Candidate extends Pattern {
  readonly text: string;
  readonly sentence: string;
}

interface Rated extends Candidate {
  readonly confidence: number;
  /** One sighting for each distinct pair. */
  readonly finds: ReadonlyMap<string, Pair & { sighting: Sighting }>;
}

const fold = (label: string): string => withoutLegalForm(label).toLowerCase().replace(/^the /, '');
const idOf = ({ subject, object }: Pair): string => `${fold(subject)}\n${fold(object)}`;
const pairOf = (subject: Mention, object: Mention): Pair => ({
  subject: textOfMention(subject),
  object: textOfMention(object),
});

export function learnPatterns(examples: readonly Pair[], sightings: readonly Sighting[]): Learning {
  const idsOf = sightings.map(
    ({ first, second }) => [idOf(pairOf(first, second)), idOf(pairOf(second, first))] as const,
  );
  const byKey = new Map<string, Sighting[]>();
  for (const sighting of sightings) {
    if (!byKey.has(sighting.key)) byKey.set(sighting.key, []);
    byKey.get(sighting.key)!.push(sighting);
  }
  /** Where the pairs are seen, and in which order. */
  const sightingsOf = (
    seeds: ReadonlyMap<string, Seed>,
  ): { id: string; sighting: Sighting; isSubjectFirst: boolean }[] =>
    sightings.flatMap((sighting, index) =>
      idsOf[index]!.flatMap((id, order) =>
        seeds.has(id) ? [{ id, sighting, isSubjectFirst: order === 0 }] : [],
      ),
    );

  const exampleIds = examples.map(({ subject, object }) => idOf({ subject, object: asMentioned(object) }));
  const given = new Map(
    examples.map((pair, index): [string, Seed] => [
      exampleIds[index]!,
      { ...pair, confidence: 1, patterns: [] },
    ]),
  );
  const seen = sightingsOf(given);
  const signature = signatureOf(
    seen.map(({ sighting: { first, second }, isSubjectFirst }) =>
      isSubjectFirst ? [first, second] : [second, first],
    ),
  );
  const hasOneValue = new Set(examples.map(({ subject }) => fold(subject))).size === given.size;

  let seeds = given;
  let rated: Rated[] = [];
  let pairs = new Map<string, FoundPair>();
  for (let round = 0; round < ROUNDS; round++) {
    const candidates = new Map<string, Candidate>();
    for (const {
      sighting: { key, between, sentence },
      isSubjectFirst,
    } of sightingsOf(seeds)) {
      const name = `${isSubjectFirst} ${key}`;
      if (!candidates.has(name)) {
        candidates.set(name, { key, isSubjectFirst, sentence, text: writePattern(isSubjectFirst, between) });
      }
    }
    const known = {
      seeds,
      subjects: new Set(hasOneValue ? examples.map(({ subject }) => fold(subject)) : []),
    };
    rated = [...candidates.values()]
      .map((candidate) => rate(candidate, findsOf(candidate, signature, byKey.get(candidate.key)!), known))
      .filter(({ confidence, finds }) => confidence >= LEAST_PATTERN_CONFIDENCE && finds.size > 0);
    pairs = pairsFrom(rated);
    seeds = new Map([...[...pairs].filter(([, pair]) => pair.confidence >= LEAST_SEED_CONFIDENCE), ...given]);
  }
  const surestFirst = (one: { confidence: number }, other: { confidence: number }): number =>
    other.confidence - one.confidence;
  return {
    ...signature,
    patterns: rated
      .map(({ text, confidence, finds, sentence }) => ({ text, confidence, pairCount: finds.size, sentence }))
      .sort(surestFirst),
    pairs: [...pairs].flatMap(([id, pair]) => (given.has(id) ? [] : [pair])).sort(surestFirst),
    unseen: examples.filter((_, index) => !seen.some(({ id }) => id === exampleIds[index])),
  };
}

/** An example's date, however it is spelt, in the form that mentions have. */
function asMentioned(text: string): string {
  const tokens = tokenize(text);
  tagTokens(tokens);
  const [value] = findValues(tokens);
  return value?.type === 'date' && value.first === 0 && value.last === tokens.length - 1 ? value.value : text;
}

/** On each side, the type that has most of the examples behind it. Else any name will do. */
function signatureOf(pairs: readonly (readonly Mention[])[]): Signature {
  const commonType = (side: number): Match['subject']['type'] => {
    const names = pairs.map((pair) => pair[side]!).filter((mention) => mention.kind === 'name');
    const weightOf = (type: string): number =>
      names.reduce((sum, name) => sum + (name.type === type ? name.confidence : 0), 0);
    return NAME_TYPES.find((type) => weightOf(type) > names.length / 2) ?? 'other';
  };
  return { subjectType: commonType(0), objectType: pairs[0]?.[1]?.kind === 'date' ? 'date' : commonType(1) };
}

function findsOf(pattern: Pattern, signature: Signature, sightings: readonly Sighting[]): Rated['finds'] {
  const finds = new Map<string, Pair & { sighting: Sighting }>();
  for (const sighting of sightings) {
    const match = matchOf(pattern, signature, sighting);
    const pair = match && pairOf(match.subject, match.object);
    if (pair && !finds.has(idOf(pair))) finds.set(idOf(pair), { ...pair, sighting });
  }
  return finds;
}

/** The share of its checkable finds that are right, with Laplace's smoothing. A pattern cannot vouch for itself. */
function rate(
  candidate: Candidate,
  finds: Rated['finds'],
  known: { seeds: ReadonlyMap<string, Seed>; subjects: ReadonlySet<string> },
): Rated {
  let right = 0;
  let wrong = 0;
  for (const [id, { subject }] of finds) {
    const seed = known.seeds.get(id);
    const isExample = seed?.patterns.length === 0;
    if (!isExample && known.subjects.has(fold(subject))) wrong++;
    else if (seed && (isExample || seed.patterns.some((text) => text !== candidate.text))) {
      right += seed.confidence;
    }
  }
  const share = right === 0 ? 0 : (right + 1) / (right + wrong + 2);
  return { ...candidate, finds, confidence: share * (isWeak(candidate) ? TRUST_IN_WEAK_PATTERN : 1) };
}

function pairsFrom(patterns: readonly Rated[]): Map<string, FoundPair> {
  const pairs = new Map<string, FoundPair>();
  for (const { text, confidence, finds } of patterns) {
    for (const [id, { subject, object, sighting }] of finds) {
      const pair = pairs.get(id) ?? {
        subject,
        object,
        confidence: 0,
        patterns: [],
        sentence: sighting.sentence,
        page: sighting.page,
      };
      pairs.set(id, {
        ...pair,
        confidence: anyOf([pair.confidence, confidence]),
        patterns: [...pair.patterns, text],
      });
    }
  }
  return pairs;
}
