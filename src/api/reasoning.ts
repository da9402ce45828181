import { z } from 'zod';
import { LAYERS } from '../rdf/layers.js';

const Source = z.object({
  page: z.string().describe('The page, or the site for what was mined from many pages.'),
  graph: z.string(),
  providerId: z.string(),
  extractor: z.string(),
});

export const ProofStepView = z.object({
  triple: z
    .tuple([z.string(), z.string(), z.string()])
    .describe('Subject, predicate and object, as in N-Triples.'),
  layer: z.enum(LAYERS).optional().describe('None for a step that is too trivial to be in the merged graph.'),
  rule: z.string().optional().describe("The OWL 2 RL rule's name, or the text of the operator's rule."),
  premises: z.array(z.number()).describe('Places in `steps`, counting from 0.'),
  sources: z.array(Source).describe('The first few graphs that state it.'),
  sourceCount: z.number(),
  ontologies: z.array(z.string()).describe('The ontologies that state it.'),
});

export const Proof = z.object({
  steps: z.array(ProofStepView).describe('The first is the fact that was asked about.'),
});

const ContradictionView = z.object({
  kind: z.enum(['contradiction', 'limit']).describe('A `limit` tells that something was not inferred.'),
  rule: z.string(),
  message: z.string(),
  providerIds: z.array(z.string()).describe('The providers whose pages have a part in it.'),
  factCount: z.number().describe('How many of the first steps are the facts that clash.'),
  steps: z.array(ProofStepView),
});

export const ContradictionPage = z.object({ total: z.number(), items: z.array(ContradictionView) });

export const ContradictionQuery = z.object({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(0).max(1000).default(100),
});

export type ProofStepView = z.infer<typeof ProofStepView>;
export type Proof = z.infer<typeof Proof>;
export type ContradictionPage = z.infer<typeof ContradictionPage>;
