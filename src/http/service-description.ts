/** The SPARQL 1.1 Service Description, with the statistics of the default graph in VoID. */

import type { Summary } from '../api/sparql.js';
import type { Resource, Triple } from '../rdf/term.js';
import { blankNode, iri, literal } from '../rdf/term.js';
import { namespace, PREFIXES, rdf, xsd } from '../rdf/vocabulary.js';

const sd = namespace('http://www.w3.org/ns/sparql-service-description#');
const format = namespace('http://www.w3.org/ns/formats/');
const vocabulary = namespace(PREFIXES.void);

const FORMATS = [
  ...['JSON', 'XML', 'CSV', 'TSV'].map((name) => `SPARQL_Results_${name}`),
  'Turtle',
  'N-Triples',
  'JSON-LD',
  'RDF_XML',
  'N-Quads',
  'TriG',
];

export interface ServiceFacts {
  readonly endpoint: string;
  readonly dump: string;
  readonly isFederated: boolean;
  readonly summary: Summary;
}

export function describeService({ endpoint, dump, isFederated, summary }: ServiceFacts): Triple[] {
  const service = iri(endpoint);
  const dataset = iri(`${endpoint}#dataset`);
  const graph = iri(`${endpoint}#default-graph`);
  const features = ['UnionDefaultGraph', ...(isFederated ? ['BasicFederatedQuery'] : [])];
  const count = (subject: Resource, name: string, value: number): Triple => [
    subject,
    vocabulary(name),
    literal(String(value), xsd('integer')),
  ];
  const partitions = (kind: string, measure: string, usages: Summary['classes']): Triple[] =>
    usages.flatMap((usage, position): Triple[] => {
      const partition = blankNode(`${kind}${position}`);
      return [
        [graph, vocabulary(`${kind}Partition`), partition],
        [partition, vocabulary(kind), iri(usage.iri)],
        count(partition, measure, usage.count),
      ];
    });

  return [
    [service, rdf('type'), sd('Service')],
    [service, sd('endpoint'), service],
    [service, sd('supportedLanguage'), sd('SPARQL11Query')],
    ...FORMATS.map((name): Triple => [service, sd('resultFormat'), format(name)]),
    ...features.map((name): Triple => [service, sd('feature'), sd(name)]),
    [service, sd('defaultDataset'), dataset],
    [dataset, rdf('type'), sd('Dataset')],
    [dataset, sd('defaultGraph'), graph],
    [graph, rdf('type'), sd('Graph')],
    [graph, rdf('type'), vocabulary('Dataset')],
    [graph, vocabulary('sparqlEndpoint'), service],
    [graph, vocabulary('dataDump'), iri(dump)],
    count(graph, 'triples', summary.triples),
    count(graph, 'classes', summary.classCount),
    count(graph, 'properties', summary.propertyCount),
    ...partitions('class', 'entities', summary.classes),
    ...partitions('property', 'triples', summary.properties),
  ];
}
