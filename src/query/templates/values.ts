/** Reads what a caller gives for a template's parameters. */

import { MAX_VALUES } from '../../api/templates.js';
import { Problem } from '../../problems/problem.js';

/** Each is a text, a number or a boolean, or an array of them for a parameter that takes several. */
export type TemplateValues = Readonly<Record<string, unknown>>;

/** In the place of an entity that the pages give only as text. */
export class OnlyText {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

/** Without the blank ones, which a form sends for its empty fields. */
export function valuesFor(
  values: TemplateValues,
  { name, multiple }: { name: string; multiple?: boolean },
): (string | OnlyText)[] {
  const refusal = (fault: string): Problem =>
    new Problem('invalid', `The parameter "${name}" takes ${fault}.`, { parameter: name });
  const given = [Object.hasOwn(values, name) ? values[name] : undefined].flat();
  if (given.length > 1 && !multiple) throw refusal('one value');
  if (given.length > MAX_VALUES) throw refusal(`up to ${MAX_VALUES} values`);
  return given.flatMap((value) => {
    if (value === undefined || value === null || value === '') return [];
    if (typeof value === 'string' || value instanceof OnlyText) return value;
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
    throw refusal('a text, a number or a boolean');
  });
}
