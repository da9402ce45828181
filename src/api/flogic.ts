import { z } from 'zod';
import { AnswerChoice } from './sparql.js';

/** The parameters of a route whose query is made on the server. */
export const ShowChoice = AnswerChoice.extend({
  show: z
    .enum(['answer', 'sparql'])
    .optional()
    .describe('`sparql` gives the generated query, and runs nothing.'),
});

export const FLogicRequest = ShowChoice.extend({
  query: z.string().describe('Such as `FORALL R <- R:Researcher.`'),
  ontology: z.string().optional().describe('Where bare names resolve; `ka` unless given.'),
});
