/** Applies the patterns that the operator has approved. */

import type { Sentence } from '../../language/analysis/sentences.js';
import { textOf } from '../../language/analysis/sentences.js';
import { occurrencesIn } from '../../language/patterns/occurrences.js';
import type { Match, Pattern, Signature } from '../../language/patterns/pattern.js';
import { matchOf, readPattern } from '../../language/patterns/pattern.js';
import type { Iri } from '../../rdf/term.js';
import type { Lesson } from '../extractor.js';

export interface TaughtProperty {
  readonly label: string;
  /** An ontology's property. Without it, each site gets one of its own. */
  readonly iri?: Iri;
  /** The ontology gives it text for values. */
  readonly takesLiterals?: boolean;
}

/** A lesson's text, as JSON. */
export interface PatternLesson extends Signature {
  readonly property: TaughtProperty;
  readonly patterns: readonly { readonly text: string; readonly confidence: number }[];
}

export interface TaughtFact extends Match {
  readonly property: TaughtProperty;
  readonly confidence: number;
  readonly sentence: string;
}

interface Rule {
  readonly pattern: Pattern;
  readonly lesson: PatternLesson;
  readonly confidence: number;
}

const rulesByLessons = new WeakMap<readonly Lesson[], Rule[]>();

function rulesOf(lessons: readonly Lesson[]): Rule[] {
  const rules =
    rulesByLessons.get(lessons) ??
    lessons
      .map(({ text }) => JSON.parse(text) as PatternLesson)
      .flatMap((lesson) =>
        lesson.patterns.map(({ text, confidence }) => ({ pattern: readPattern(text)!, lesson, confidence })),
      );
  rulesByLessons.set(lessons, rules);
  return rules;
}

export function* taughtFacts(
  sentences: readonly Sentence[],
  lessons: readonly Lesson[],
): Generator<TaughtFact> {
  const rules = rulesOf(lessons);
  const keys = new Set(rules.map(({ pattern }) => pattern.key));
  for (const sentence of rules.length > 0 ? sentences : []) {
    for (const occurrence of occurrencesIn(sentence, (key) => keys.has(key))) {
      for (const { pattern, lesson, confidence } of rules) {
        const match = pattern.key === occurrence.key && matchOf(pattern, lesson, occurrence);
        if (match) yield { ...match, property: lesson.property, confidence, sentence: textOf(sentence) };
      }
    }
  }
}
