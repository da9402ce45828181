/** The parts that several requests or replies have. */

import { z } from 'zod';

export const DiagnosticView = z.object({
  severity: z.enum(['error', 'warning', 'info']),
  code: z.string(),
  message: z.string(),
  extractor: z.string().optional(),
  line: z.number().optional(),
  column: z.number().optional(),
});

export const Named = z.object({ iri: z.string(), label: z.string() });

export const LayersChoice = z
  .string()
  .optional()
  .describe('Any of `stated`, `mined` and `inferred`, separated by commas.');

/** A `limit` in a query string. */
export function limitOf(usual: number, most: number): z.ZodDefault<z.ZodCoercedNumber> {
  return z.coerce.number().int().min(1).max(most).default(usual);
}
