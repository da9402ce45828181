import { z } from 'zod';
import { LayersChoice, limitOf } from './members.js';
import { AnswerChoice } from './sparql.js';

/** Of one parameter. Each name among them costs a few queries. */
export const MAX_VALUES = 100;

export const Suggestion = z.object({ value: z.string(), label: z.string().optional() });
export type Suggestion = z.infer<typeof Suggestion>;

export const TemplateParameter = z.object({
  name: z.string(),
  type: z.enum(['string', 'iri', 'number', 'integer', 'typed']),
  required: z.boolean().describe('False where it is optional or has a default.'),
  multiple: z.boolean().optional().describe('It takes several values: repeated, or as a JSON array.'),
  datatype: z.string().optional().describe('The IRI of a `typed` value.'),
  language: z.string().optional().describe('The tag that a `string` gets.'),
  default: z.string().optional(),
  values: z
    .array(z.string())
    .optional()
    .describe('The choices that `enumerate` lists, or finds in the data.'),
});
export type TemplateParameter = z.infer<typeof TemplateParameter>;

export const TemplateView = z.object({
  name: z.string(),
  summary: z.string(),
  description: z.string(),
  tags: z.array(z.string()),
  method: z.enum(['GET', 'POST']).describe('The one that OpenAPI shows. Both are answered.'),
  form: z.enum(['select', 'ask', 'construct', 'describe']).optional(),
  parameters: z.array(TemplateParameter),
  pageSize: z.number().optional(),
  transforms: z.boolean().describe("Its JSON has the shape of its `transform`, not SPARQL's."),
  text: z.string(),
  error: z.string().optional().describe('Why it cannot run.'),
});
export type TemplateView = z.infer<typeof TemplateView>;

export const TemplateChoice = AnswerChoice.extend({
  page: z
    .string()
    .optional()
    .describe('Counts from 1, or is `all`. A `Link` header offers `next` while more rows exist.'),
  show: z
    .enum(['answer', 'sparql', 'count', 'why'])
    .optional()
    .describe(
      '`sparql` gives the generated query, and runs nothing. `count` gives the number of rows on all pages. `why` says why there are none.',
    ),
});

export const SuggestionRequest = z.object({
  parameter: z.string(),
  q: z.string().max(200).default('').describe('Only values or labels that contain this.'),
  limit: limitOf(20, 1000),
  layers: LayersChoice,
});
