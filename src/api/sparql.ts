import { z } from 'zod';
import { Problem } from '../problems/problem.js';
import { RDF_MEDIA_TYPES } from '../rdf/formats.js';
import { LayersChoice, Named } from './members.js';

/** The formats of a SELECT or ASK answer. The first is the default. */
export const RESULT_MEDIA_TYPES = {
  json: 'application/sparql-results+json',
  xml: 'application/sparql-results+xml',
  csv: 'text/csv',
  tsv: 'text/tab-separated-values',
  /** CSV in which no text can become a formula. */
  spreadsheet: 'text/csv',
} as const;

/** The formats of a CONSTRUCT or DESCRIBE answer. The first is the default. */
export const GRAPH_MEDIA_TYPES = {
  turtle: RDF_MEDIA_TYPES.turtle,
  ntriples: RDF_MEDIA_TYPES.ntriples,
  jsonld: RDF_MEDIA_TYPES.jsonld,
  rdfxml: RDF_MEDIA_TYPES.rdfxml,
  nquads: RDF_MEDIA_TYPES.nquads,
  trig: RDF_MEDIA_TYPES.trig,
} as const;

export const ANSWER_MEDIA_TYPES = { ...RESULT_MEDIA_TYPES, ...GRAPH_MEDIA_TYPES } as const;

export type AnswerFormat = keyof typeof ANSWER_MEDIA_TYPES;

/** The parameters of every route that answers a query. */
export const AnswerChoice = z.object({
  format: z
    .string()
    .optional()
    .describe(`Overrides \`Accept\`: ${Object.keys(ANSWER_MEDIA_TYPES).join(', ')}, or a media type.`),
  layers: LayersChoice,
});
export type AnswerChoice = z.infer<typeof AnswerChoice>;

/** The parameters of a route whose query is made on the server. */
export const ShowChoice = AnswerChoice.extend({
  show: z
    .enum(['answer', 'sparql'])
    .optional()
    .describe('`sparql` gives the generated query, and runs nothing.'),
});

const Usage = Named.extend({ count: z.number() });

export const Summary = z.object({
  triples: z.number().describe('In the chosen layers.'),
  layers: z.record(z.string(), z.number()).describe('The triples of each chosen layer.'),
  classCount: z.number(),
  propertyCount: z.number(),
  classes: z.array(Usage).describe('With the number of their instances, the commonest first.'),
  properties: z.array(Usage).describe('With the number of their triples, the commonest first.'),
  prefixes: z.record(z.string(), z.string()).describe('Those that a query need not declare.'),
});
export type Summary = z.infer<typeof Summary>;

const Repeatable = z.union([z.string(), z.array(z.string())]).optional();

/** Other parameters are passed over: clients add several to suit other servers. */
export const ProtocolParameters = z.object({
  query: z.string().optional().describe('Without it, a GET gives the service description.'),
  'default-graph-uri': Repeatable.describe('In place of FROM. May be repeated.'),
  'named-graph-uri': Repeatable.describe('In place of FROM NAMED. May be repeated.'),
  ...AnswerChoice.shape,
  show: z
    .enum(['answer', 'plan'])
    .optional()
    .describe('`plan` gives the steps by which the query would be answered, as text, and runs nothing.'),
  update: z.unknown().optional().describe('Refused: the endpoint is read-only.'),
});
export type ProtocolParameters = z.infer<typeof ProtocolParameters>;

export const GraphChoice = z.object({
  graph: z.string().optional().describe('The IRI of a named graph.'),
  default: z.string().optional().describe('Chooses the default graph. It needs no value.'),
  ...AnswerChoice.shape,
});

export const SummaryChoice = z.object({
  layers: LayersChoice,
  limit: z.coerce
    .number()
    .int()
    .min(0)
    .max(5000)
    .optional()
    .describe('The most classes, and properties, to list.'),
});

export const EmptinessRequest = z.object({ query: z.string(), layers: LayersChoice });

export const Emptiness = z.object({
  reason: z.string().optional().describe('In plain words. Missing if there is an answer.'),
  cause: z
    .enum(['layers', 'unused', 'value', 'condition', 'page'])
    .optional()
    .describe(
      '`layers`: the answer is in a layer that was left out. `unused`: no fact has a class or property. `value`: no fact has a thing or text in that place. `condition`: the conditions do not hold together. `page`: the page is past the last.',
    ),
  parameter: z.string().optional().describe('Of a template: the parameter whose value is to blame.'),
  near: z.array(z.string()).optional().describe('Values for that parameter that are spelt much alike.'),
  condition: z
    .string()
    .optional()
    .describe(
      'The first pattern or filter that leaves no solution. Missing if the `WHERE` clause has solutions.',
    ),
  matchesAlone: z.boolean().optional().describe('It fails only together with those before it.'),
});
export type Emptiness = z.infer<typeof Emptiness>;

export function updateRefusal(): Problem {
  return new Problem(
    'forbidden',
    'This endpoint is read-only and takes no SPARQL Update. To change a fact, change its page and crawl again.',
  );
}
