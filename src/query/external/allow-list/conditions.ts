/** Conditions in the server's SPARQL. They are never an error, and those known in advance are folded away. */
export type Condition = string | boolean;

/** The query, or the data that it meets, is not on the allow-list. */
export class NotListed extends Error {}

export function requireListed(test: unknown): asserts test {
  if (!test) throw new NotListed();
}

export function allOf(...conditions: Condition[]): Condition {
  const open = conditions.filter((condition) => condition !== true);
  return !open.includes(false) && (open.length === 0 || `(${open.join(' && ')})`);
}

export function anyOf(...conditions: Condition[]): Condition {
  const open = conditions.filter((condition) => condition !== false);
  return open.includes(true) || (open.length > 0 && `(${open.join(' || ')})`);
}

export function is(wanted: boolean, condition: Condition): Condition {
  if (typeof condition === 'boolean') return condition === wanted;
  return wanted ? condition : `!(${condition})`;
}

export function choice(condition: Condition, then: string, otherwise: string): string {
  if (typeof condition === 'boolean') return condition ? then : otherwise;
  return `IF(${condition}, ${then}, ${otherwise})`;
}

export function matches(text: string, pattern: string): string {
  return `REGEX(${text}, ${JSON.stringify(pattern)})`;
}
