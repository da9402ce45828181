import type { z } from 'zod';
import { Problem } from '../problems/problem.js';
import { IN_PLAIN_WORDS } from './plain-issues.js';

/** A list that is wrong throughout would give a message of any length. */
const MAX_ERRORS_TOLD = 20;

/** Checks a value at the edge. The error names each field that is wrong. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
): z.output<Schema> {
  const result = schema.safeParse(value, IN_PLAIN_WORDS);
  if (result.success) return result.data;
  const errors = result.error.issues
    .slice(0, MAX_ERRORS_TOLD)
    .map((issue) => ({ field: issue.path.join('.'), message: issue.message }));
  const causes = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message));
  throw new Problem('invalid', `${what} is not valid. ${causes.join('; ')}.`, { errors });
}
