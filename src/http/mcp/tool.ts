import { z } from 'zod';
import { shortForm } from '../../rdf/short-form.js';
import { iri } from '../../rdf/term.js';
import type { Listing } from './fit.js';

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  run(input: z.output<Input>): Promise<Listing>;
}

/** Infers the type of the input from its schema. */
export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

export const Offset = z
  .int()
  .min(0)
  .max(1e9)
  .default(0)
  .describe('The nextOffset of an answer that was cut.');

/** A class or property as a query writes it. */
export function inQuery(address: string): string {
  return shortForm(iri(address));
}
