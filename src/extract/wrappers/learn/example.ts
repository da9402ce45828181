/** What a teacher shows the learner. */

import type { AnyNode } from 'domhandler';
import type { Scope } from '../read/scope.js';

export interface ExampleValue {
  readonly text: string;
  /** Where the teacher pointed. Without it, every place that shows the text is considered. */
  readonly clicked?: { readonly node: AnyNode; readonly attribute?: string };
}

/** By field. An empty list says that the field is absent; a field left out is unknown. */
export type ExampleFields = ReadonlyMap<string, readonly (ExampleValue | ExampleFields)[]>;

export interface Example {
  readonly scope: Scope;
  readonly fields: ExampleFields;
}

export function isValue(given: ExampleValue | ExampleFields): given is ExampleValue {
  return 'text' in given;
}

export function isRecord(given: ExampleValue | ExampleFields): given is ExampleFields {
  return !isValue(given);
}

/** The values at every depth. */
export function leavesOf(fields: ExampleFields): ExampleValue[] {
  return [...fields.values()].flat().flatMap((given) => (isValue(given) ? given : leavesOf(given)));
}

/** Drops the values that have no spelling. A field that loses all of its values becomes unknown, not absent. */
export function respelled(
  fields: ExampleFields,
  spell: (value: ExampleValue, field: string) => string | undefined,
): ExampleFields {
  const result = new Map<string, (ExampleValue | ExampleFields)[]>();
  for (const [name, given] of fields) {
    const found = given.flatMap((value): (ExampleValue | ExampleFields)[] => {
      if (!isValue(value)) return [respelled(value, spell)].filter((record) => record.size > 0);
      const text = spell(value, name);
      return text === undefined ? [] : [{ ...value, text }];
    });
    if (found.length > 0 || given.length === 0) result.set(name, found);
  }
  return result;
}
