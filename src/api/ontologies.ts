import { z } from 'zod';
import { DiagnosticView } from './members.js';

export const OntologyView = z.object({
  name: z.string(),
  triples: z.number(),
  classes: z.number(),
  properties: z.number(),
  diagnostics: z.array(DiagnosticView).describe('What was mended or left out on reading it.'),
});

const iris = z.array(z.string());

export const OutlineView = z.object({
  name: z.string(),
  prefixes: z.record(z.string(), z.string()),
  terms: z.array(
    z.object({
      iri: z.string().describe('In angle brackets, like all IRIs here.'),
      kind: z.enum(['class', 'property']),
      label: z.string(),
      parents: iris,
      domains: iris,
      ranges: iris,
      values: z.enum(['resources', 'literals']).optional(),
    }),
  ),
});

export const RulesView = z.object({ name: z.string(), text: z.string() });

export const StoredRules = z.object({ name: z.string(), rules: z.number() });

export type OntologyView = z.infer<typeof OntologyView>;
export type OutlineView = z.infer<typeof OutlineView>;
export type RulesView = z.infer<typeof RulesView>;
export type StoredRules = z.infer<typeof StoredRules>;
