/** What the merged graph says about each stored graph. */

import type { Iri, Term, Triple } from '../rdf/term.js';
import { iri, literal } from '../rdf/term.js';
import { ol, prov, xsd } from '../rdf/vocabulary.js';
import type { GraphInfo } from '../store/graphs.js';

/** The graph in which an export of quads holds the provenance. */
export const PROVENANCE_GRAPH: Iri = '<urn:ontoloom:provenance>';

export function providerIri(providerId: string): Iri {
  return iri(`urn:ontoloom:provider:${providerId}`);
}

export function ontologyGraphIri(name: string): Iri {
  return iri(`urn:ontoloom:ontology:${name}`);
}

/** Whether a term names one of our graphs or providers, of which only we may speak. */
export function isReserved(term: Term): boolean {
  return /^<urn:ontoloom:(?:graph:|layer:|provider:|ontology:|provenance>)/.test(term);
}

export function provenanceOf({
  graph,
  source,
  providerId,
  extractor,
  layer,
  changedAt,
}: GraphInfo): Triple[] {
  return [
    [graph, prov('wasDerivedFrom'), source],
    [graph, prov('wasAttributedTo'), providerIri(providerId)],
    [graph, prov('generatedAtTime'), literal(changedAt, xsd('dateTime'))],
    [graph, ol('extractor'), literal(extractor)],
    [graph, ol('layer'), literal(layer)],
  ];
}
