import { z } from 'zod';

const MAX_EXAMPLES = 100;
const MAX_PATTERNS = 200;

const shortText = z.string().trim().min(1).max(200);
const confidence = z.number().min(0).max(1);

const Pair = z.strictObject({ subject: shortText, object: shortText });

export const PatternRequest = z.strictObject({
  property: shortText.describe(
    'An IRI, a prefixed name such as `schema:location`, a name from the ontology, or words that label a new property.',
  ),
  examples: z
    .array(Pair)
    .min(1)
    .max(MAX_EXAMPLES)
    .describe('Pairs that the property holds between, spelt as the pages spell them.'),
  name: shortText
    .optional()
    .describe(
      'What to call the set; by default after the property. Learning again under a name keeps its approved patterns.',
    ),
  provider: shortText.optional().describe("Learn from this provider's pages only."),
});
export type PatternRequest = z.input<typeof PatternRequest>;

export const PatternApproval = z.strictObject({
  patterns: z
    .array(shortText)
    .max(MAX_PATTERNS)
    .describe(
      'The texts of all patterns that shall be in force, such as `{object}-based {subject}`. They may be your own.',
    ),
});
export type PatternApproval = z.input<typeof PatternApproval>;

export const PatternSet = z.object({
  name: z.string(),
  property: z.string().describe('An IRI, or the label of a property that each site gets for itself.'),
  examples: z.array(Pair),
  unseenExamples: z.array(Pair).describe('No harvested sentence has these side by side.'),
  subjectType: z.enum(['person', 'organization', 'place', 'other']),
  objectType: z.enum(['person', 'organization', 'place', 'other', 'date']),
  pagesRead: z.number(),
  pagesLeftOut: z.number().describe('Past the limit on pages. Those that mention an example are read first.'),
  patterns: z.array(
    z.object({
      text: z.string(),
      approved: z.boolean(),
      confidence,
      pairCount: z.number().optional().describe('How many pairs it found, if it was learned.'),
      sentence: z.string().optional(),
    }),
  ),
  pairs: z
    .array(Pair.extend({ confidence, patterns: z.array(z.string()), sentence: z.string(), page: z.string() }))
    .describe('The surest of the pairs that were found beyond the examples.'),
});
export type PatternSet = z.output<typeof PatternSet>;
