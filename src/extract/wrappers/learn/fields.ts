/**
 * Learns fields and nested records. As in STALKER, a list of records is learned in two steps: a selector for the
 * records, and then each field inside one record, with the records that nobody labelled in the role of pages.
 */

import type { Field, Fields, RecordField } from '../definition/wrapper.js';
import type { Scope } from '../read/scope.js';
import type { Example, ExampleFields } from './example.js';
import { isRecord, isValue } from './example.js';
import { Judge } from './judge.js';
import { TextCensus } from './labels.js';
import { chooseSelector, findRecords } from './records.js';
import { learnRules } from './rules.js';
import { spaced } from './statistics.js';

/** More unlabelled pages or records cost time and seldom change the choice. */
export const MAX_UNLABELLED = 24;
const MIN_UNLABELLED = 4;

/** Leaves out the fields for which no rule is found. */
export function learnFields(examples: readonly Example[], unlabelled: readonly Scope[]): Fields {
  const labelled = examples.map(({ scope }) => scope);
  const others = unlabelled.filter((scope) => !labelled.some(({ root }) => root === scope.root));
  const scopes = [...labelled, ...spaced(others, Math.max(MAX_UNLABELLED - labelled.length, MIN_UNLABELLED))];
  const judge = new Judge(new TextCensus(scopes));

  const fields: Record<string, Field> = {};
  for (const name of new Set(examples.flatMap((example) => [...example.fields.keys()]))) {
    const shown = examples.flatMap(({ scope, fields: given }) => {
      const values = given.get(name);
      return values ? [{ scope, values: values.filter(isValue), records: values.filter(isRecord) }] : [];
    });
    const field = shown.some(({ records }) => records.length > 0)
      ? learnRecords(shown, scopes)
      : learnRules(name, shown, judge);
    if (field) fields[name] = field;
  }
  return fields;
}

/** The example records need not be all that a page has. */
function learnRecords(
  shown: readonly { scope: Scope; records: readonly ExampleFields[] }[],
  scopes: readonly Scope[],
): RecordField | undefined {
  const found = spaced(
    shown.flatMap(({ scope, records }) => findRecords(spaced(records, MAX_UNLABELLED), scope)),
    MAX_UNLABELLED / 2,
  );
  const examples = found.map(({ scope, element, fields }) => ({ scope: scope.within(element), fields }));
  const each = chooseSelector(found, examples, scopes);
  if (each === undefined) return undefined;
  const fields = learnFields(
    examples,
    scopes.flatMap((scope) => scope.records(each)),
  );
  return Object.keys(fields).length > 0 ? { each, fields } : undefined;
}
