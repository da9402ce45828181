import { z } from 'zod';
import { AnswerChoice } from './sparql.js';

export const FLogicRequest = AnswerChoice.extend({
  query: z.string().describe('Such as `FORALL R <- R:Researcher.`'),
  ontology: z.string().optional().describe('Where bare names resolve; `ka` unless given.'),
  show: z
    .enum(['answer', 'sparql'])
    .default('answer')
    .describe('`sparql` gives the generated query, and runs nothing.'),
});
