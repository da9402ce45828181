/**
 * `openie`: open relations by CaRB's measure (Bhardwaj, Aggarwal and Mausam, 2019). Two tuples are compared word by word
 * within subject, relation and objects. For precision, tuples pair off one to one; for recall, one may serve several.
 */

import { getOrInsert } from '../../../dist/collections/get-or-insert.js';
import { dataSetPath, readJsonLines } from '../../data-sets.js';
import predict from '../../predict/tasks/openie.js';
import type { Row, Scores, Tally } from '../tally.js';
import { mean, pairOff, pooled, scoresOf, tallyOf, withF1 } from '../tally.js';

export interface Tuple {
  readonly subject: string;
  readonly relation: string;
  readonly objects: readonly string[];
  readonly confidence?: number;
}

interface Sentence {
  readonly tuples: readonly Tuple[];
}

type Credit = Record<'precisions' | 'recalls', number[]>;

const FORMS_OF_BE = ['am', 'are', 'be', 'been', 'being', 'is', 'was', 'were'];
/** With these the speaker may be the subject or the object. */
const VERBS_OF_SAYING = ['added', 'adds', 'said', 'says', 'told'];
const NO_MATCH = withF1(0, 0);

/** The sentences come tokenised. */
const tokensOf = (text: string): string[] => text.match(/\S+/g) ?? [];

/** Extractors write a bare "be" for a verb that the sentence only implies, so one that is left over matches any form. */
function compareRelations(given: string[], wanted: string[]): Tally {
  const tally = tallyOf(given, wanted);
  const [givenBe, wantedBe] = [given, wanted].map(
    (tokens) => tokens.filter((token) => token === 'be').length,
  );
  const isImplied = givenBe! > wantedBe! && FORMS_OF_BE.some((form) => wanted.includes(form));
  return { ...tally, right: tally.right + Number(isImplied) };
}

export function compareTuples(given: Tuple, wanted: Tuple): Scores {
  const relation = compareRelations(tokensOf(given.relation), tokensOf(wanted.relation));
  const needsObject = wanted.objects.length > 0;
  if (relation.right === 0 || (needsObject && given.objects.length === 0)) return NO_MATCH;

  const readAs = (subject: string, object: string): Scores => {
    const subjects = tallyOf(tokensOf(subject), tokensOf(wanted.subject));
    const objects = tallyOf(tokensOf(object), tokensOf(wanted.objects.join(' ')));
    return scoresOf(pooled(needsObject ? [relation, subjects, objects] : [relation, subjects]));
  };
  const object = given.objects.join(' ');
  const readings = [readAs(given.subject, object)];
  if (object && VERBS_OF_SAYING.some((verb) => wanted.relation.includes(verb))) {
    readings.push(readAs(object, given.subject));
  }
  return readings.sort((one, other) => other.precision - one.precision || other.recall - one.recall)[0]!;
}

/** What a sentence's tuples earn: a precision for each that is given, and a recall for each that is wanted. */
function creditOf(given: readonly Tuple[], wanted: readonly Tuple[]): Credit {
  const pairs = pairOff(given, wanted, (ours, gold) => compareTuples(ours, gold).precision);
  return {
    precisions: given.map((_tuple, place) => pairs[place]?.closeness ?? 0),
    recalls: wanted.map((gold) => Math.max(0, ...given.map((ours) => compareTuples(ours, gold).recall))),
  };
}

/** The scores with each confidence as the least that counts, from the highest down. The last are those of all tuples. */
export function curveOf(given: readonly Sentence[], wanted: readonly Sentence[]): Scores[] {
  const sentencesAt = new Map<number, Set<number>>();
  for (const [index, { tuples }] of given.entries()) {
    for (const { confidence = 1 } of tuples) getOrInsert(sentencesAt, confidence, () => new Set()).add(index);
  }
  const credits = wanted.map(({ tuples }) => creditOf([], tuples));
  const steps = [...sentencesAt].sort(([one], [other]) => other - one);
  return steps.map(([threshold, changed]) => {
    for (const index of changed) {
      const kept = given[index]!.tuples.filter(({ confidence = 1 }) => confidence >= threshold);
      credits[index] = creditOf(kept, wanted[index]!.tuples);
    }
    const meanOf = (part: keyof Credit): number => mean(credits.flatMap((credit) => credit[part]));
    return withF1(meanOf('precisions'), meanOf('recalls'));
  });
}

export default function* score(): Generator<Row> {
  const file = dataSetPath('carb', 'dev.jsonl');
  const curve = curveOf([...predict([file])], readJsonLines(file));
  yield ['carb, all tuples', curve.at(-1) ?? NO_MATCH];
  // Published figures are for the threshold that turns out best.
  yield ['carb, at the best threshold', curve.sort((one, other) => other.f1 - one.f1)[0] ?? NO_MATCH];
}
