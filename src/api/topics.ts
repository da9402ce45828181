import { z } from 'zod';

const MOST_EXAMPLES = 20_000;

const Label = z.string().trim().min(1).max(200);

export const TopicExample = z
  .strictObject({
    label: Label.describe('The topic. Nested ones are written from the broadest down, as `Health/Cancer`.'),
    url: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe('A page to fetch, or the address of `html`.'),
    html: z.string().optional().describe('A page, of which the main text is used.'),
    text: z.string().optional().describe('Plain text, used as it is.'),
  })
  .refine(({ url, html, text }) => (url ?? html ?? text) !== undefined, 'Give a url, html or text.');
export type TopicExample = z.infer<typeof TopicExample>;

export const TopicTraining = z.strictObject({
  examples: z.array(TopicExample).max(MOST_EXAMPLES),
  dictionary: z
    .array(z.strictObject({ term: Label, topic: Label.optional() }))
    .max(MOST_EXAMPLES)
    .optional()
    .describe('Words and phrases that matter in the domain, each perhaps with the topic that it points to.'),
  dryRun: z.boolean().optional().describe('Only evaluate: keep no model.'),
});
export type TopicTraining = z.infer<typeof TopicTraining>;

export const TopicModelView = z.object({
  name: z.string(),
  labels: z.array(z.string()).readonly(),
  examples: z.number(),
  folds: z.number(),
  accuracy: z.number().describe('How often the likeliest label of a held-out example was its own.'),
  coverage: z.number().describe('The share of held-out examples that were sure enough to get a topic.'),
  precision: z.number().describe('How often that topic was right.'),
  confusion: z
    .array(z.array(z.number()).readonly())
    .readonly()
    .describe('A row for each true label and a column for each predicted one, in the order of `labels`.'),
});
export type TopicModelView = z.infer<typeof TopicModelView>;

export const TrainedTopics = TopicModelView.extend({
  skipped: z
    .array(
      z.object({ example: z.number().describe('Its place in the request, from 0.'), reason: z.string() }),
    )
    .describe('The examples that could not be read, or had no text.'),
});
export type TrainedTopics = z.infer<typeof TrainedTopics>;
