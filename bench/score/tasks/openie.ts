/**
 * `openie`: open relations by CaRB's measure (Bhardwaj, Aggarwal and Mausam, 2019). Two tuples are compared word by word
 * within subject, relation and objects. For precision, tuples pair off one to one; for recall, one may serve several.
 */

import { dataSetPath, readJsonLines } from '../../data-sets.js';
import predict from '../../predict/tasks/openie.js';
import type { Row, Scores, Tally } from '../tally.js';
import { mean, pairOff, pooled, scoresOf, sum, tallyOf, withF1 } from '../tally.js';

export interface Tuple {
  readonly subject: string;
  readonly relation: string;
  readonly objects: readonly string[];
  readonly confidence?: number;
}

interface Sentence {
  readonly tuples: readonly Tuple[];
}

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

/** Tuples that are less confident than `threshold` are left out. */
export function scoreTuples(given: readonly Sentence[], wanted: readonly Sentence[], threshold = 0): Scores {
  const kept = given.map(({ tuples }) => tuples.filter(({ confidence = 1 }) => confidence >= threshold));
  const pairs = wanted.flatMap(({ tuples }, index) =>
    pairOff(kept[index]!, tuples, (ours, gold) => compareTuples(ours, gold).precision),
  );
  const recalls = wanted.flatMap(({ tuples }, index) =>
    tuples.map((gold) => Math.max(0, ...kept[index]!.map((ours) => compareTuples(ours, gold).recall))),
  );
  return withF1(sum(pairs.map(({ closeness }) => closeness)) / (kept.flat().length || 1), mean(recalls));
}

export default function* score(): Generator<Row> {
  const file = dataSetPath('carb', 'dev.jsonl');
  const [given, wanted] = [[...predict([file])], readJsonLines<Sentence>(file)];
  yield ['carb, all tuples', scoreTuples(given, wanted)];

  // Published figures are for the threshold that turns out best.
  const thresholds = new Set(given.flatMap(({ tuples }) => tuples.map(({ confidence }) => confidence)));
  const curve = [...thresholds].map((threshold) => scoreTuples(given, wanted, threshold));
  yield ['carb, at the best threshold', curve.sort((one, other) => other.f1 - one.f1)[0] ?? NO_MATCH];
}
