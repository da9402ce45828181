import { z } from 'zod';
import { ShowChoice } from './sparql.js';

export const FLogicRequest = ShowChoice.extend({
  query: z.string().describe('Such as `FORALL R <- R:Researcher.`'),
  ontology: z.string().optional().describe('Where bare names resolve; `ka` unless given.'),
});
