import { z } from 'zod';
import { LayersChoice, limitOf, Named } from './members.js';
import { FactValue } from './search.js';

export const CHANGE_KINDS = ['new', 'changed', 'gone'] as const;

const Time = z.union([z.iso.date(), z.iso.datetime({ offset: true })], {
  error: 'must be a day such as 2026-05-31, or a time such as 2026-05-31T14:30:00Z',
});

export const ChangesQuery = z.object({
  since: Time.optional().describe('From this day (in UTC) or time on. By default, all that is kept.'),
  until: Time.optional().describe('Before this day or time.'),
  class: z
    .string()
    .optional()
    .describe('Only things of this class or one under it, such as `schema:Person`.'),
  provider: z.string().optional().describe("Only this provider's things."),
  change: z.enum(CHANGE_KINDS).optional().describe('All three unless given.'),
  layers: LayersChoice.describe('Without `mined`, guesses are left out. Inferences are never listed.'),
  after: z
    .string()
    .regex(/^[\da-f]{33}$/, 'must be the `next` of an earlier reply')
    .optional()
    .describe('The `next` of the reply before.'),
  limit: limitOf(50, 200),
});
export type ChangesQuery = z.input<typeof ChangesQuery>;

export const ChangedValue = FactValue.extend({ isGuess: z.boolean().describe('It is mined.') });
export type ChangedValue = z.infer<typeof ChangedValue>;

export const PropertyChange = z.object({
  path: z.array(z.string()).describe("One property, or several that lead through parts: an offer's price."),
  label: z.string(),
  added: z.array(ChangedValue),
  removed: z.array(ChangedValue).describe("Empty without the provider's or the operator's token."),
});
export type PropertyChange = z.infer<typeof PropertyChange>;

export const ThingChange = z.object({
  id: z.string(),
  at: z.string().describe('When the crawl that found it ended.'),
  change: z.enum(CHANGE_KINDS),
  provider: z.string(),
  thing: Named,
  classes: z.array(Named),
  properties: z.array(PropertyChange),
  isCut: z.boolean().describe('More values changed than are shown.'),
});
export type ThingChange = z.infer<typeof ThingChange>;

export const ThingChanges = z.object({
  changes: z.array(ThingChange).describe('The newest first.'),
  next: z.string().nullable(),
  historyFrom: z
    .string()
    .nullable()
    .describe('Nothing is known of earlier changes. Null before a first harvest.'),
  startsBeforeHistory: z
    .boolean()
    .describe('The range begins before that, so the answer covers only its rest.'),
});
export type ThingChanges = z.infer<typeof ThingChanges>;
