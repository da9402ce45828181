/** Learns a broken field again, with the values that it had before as the examples. */

import { Problem } from '../../../problems/problem.js';
import type { Field } from '../definition/wrapper.js';
import { isRecordField, readsLink, rulesOf } from '../definition/wrapper.js';
import type { ExampleFields } from '../learn/example.js';
import { leavesOf, respelled } from '../learn/example.js';
import { learnFields } from '../learn/fields.js';
import { looseSpellingOf } from '../learn/spelling.js';
import { mean, spaced } from '../learn/statistics.js';
import type { Item } from '../read/item.js';
import { textsIn } from '../read/item.js';
import { readField } from '../read/read-page.js';
import type { Scope } from '../read/scope.js';
import { keyOf } from '../read/text.js';
import { withinTime } from '../read/time-limit.js';
import type { Comparison } from './verify.js';

/** The pages beyond these test the new rule. */
const MAX_EXAMPLES = 12;
/** Values change too during a redesign; with fewer left than this, a match may be chance. */
const MIN_SHOWN_SHARE = 0.4;
/** The F1 with which the new rule must give the old values. */
const MIN_AGREEMENT = 0.85;
/** A rule for every other page has learned the pages, not the template. */
const EXAMPLES_PER_EXTRA_RULE = 4;

/** Nothing unless a new rule is found in time, and can be trusted. */
export function relearn(
  name: string,
  field: Field,
  comparisons: readonly Comparison[],
  unlabelled: readonly Scope[],
  limitMs: number,
): Field | undefined {
  try {
    return withinTime(limitMs, name, () => trustedRule(name, field, comparisons, unlabelled));
  } catch (error) {
    if (error instanceof Problem && error.kind === 'timeout') return undefined;
    throw error;
  }
}

function trustedRule(
  name: string,
  field: Field,
  comparisons: readonly Comparison[],
  unlabelled: readonly Scope[],
): Field | undefined {
  const known = comparisons.filter(({ before }) => before.length > 0);
  const examples = known
    .map(({ scope, before }) => ({
      scope,
      fields: respelled(asExample({ [name]: before }), ({ text }) => looseSpellingOf(text, scope)),
    }))
    .filter(({ fields }) => fields.size > 0);
  if (examples.length < Math.max(Math.min(known.length, 2), MIN_SHOWN_SHARE * known.length)) return undefined;

  const learned = learnFields(spaced(examples, MAX_EXAMPLES), unlabelled)[name];
  const repaired = learned && withMeaningOf(field, learned);
  if (!repaired || ruleCount(repaired) > ruleCount(field) + examples.length / EXAMPLES_PER_EXTRA_RULE) {
    return undefined;
  }

  const wanted = examples.map(({ fields }) => keysOf(fields));
  const agreement = mean(
    examples.map(({ scope }, index) => agreementOf(readField(repaired, scope), wanted[index] ?? new Set())),
  );
  // A value that is the same everywhere might have been found in any fixed text, unless a label vouches for it.
  const isConstant = examples.length > 1 && new Set(wanted.map((keys) => [...keys].join())).size === 1;
  return agreement >= MIN_AGREEMENT && (!isConstant || 'after' in repaired) ? repaired : undefined;
}

function asExample(item: Item): ExampleFields {
  const entries = Object.entries(item).map(
    ([name, values]) =>
      [
        name,
        values.map((value) => (typeof value === 'string' ? { text: value } : asExample(value))),
      ] as const,
  );
  return new Map(entries);
}

function keysOf(fields: ExampleFields): Set<string> {
  return new Set(leavesOf(fields).map(({ text }) => keyOf(text)));
}

/** F1. A list may have gained records since, and those do not count against it. */
function agreementOf(values: readonly (string | Item)[], wanted: ReadonlySet<string>): number {
  const keys = values.flatMap((value) => {
    if (typeof value === 'string') return keyOf(value);
    const own = textsIn(value).map(keyOf);
    return own.filter((key) => wanted.has(key)).length >= own.length / 2 ? own : [];
  });
  const found = new Set(keys);
  return (2 * [...found].filter((key) => wanted.has(key)).length) / (found.size + wanted.size);
}

/** The new rules with the old properties, types and classes. Nothing if a nested field was not learned. */
function withMeaningOf(old: Field, learned: Field): Field | undefined {
  if (!isRecordField(old)) {
    return { property: old.property, type: old.type ?? (readsLink(old) ? 'link' : undefined), ...learned };
  }
  if (!isRecordField(learned)) return undefined;
  const fields: Record<string, Field> = {};
  for (const [name, inner] of Object.entries(old.fields)) {
    const repaired = learned.fields[name] && withMeaningOf(inner, learned.fields[name]);
    if (!repaired) return undefined;
    fields[name] = repaired;
  }
  return { ...old, each: learned.each, fields };
}

function ruleCount(field: Field): number {
  if (isRecordField(field)) return Math.max(...Object.values(field.fields).map(ruleCount));
  return rulesOf(field).length;
}
