/** What the merged graph says about each stored graph. */

import { Mark } from '../graph/marks.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Iri, Term, Triple } from '../rdf/term.js';
import { iri, literal } from '../rdf/term.js';
import { ol, prov, xsd } from '../rdf/vocabulary.js';
import type { GraphInfo } from '../store/graph-info.js';

/** The graph in which an export of quads holds the provenance. */
export const PROVENANCE_GRAPH: Iri = '<urn:ontoloom:provenance>';

/** The graph in which it holds the inferences. */
export const INFERENCE_GRAPH: Iri = '<urn:ontoloom:layer:inferred>';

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

/** The ids of the names of a provider's graphs. */
export function graphsOfProvider(snapshot: Snapshot, providerId: string): Int32Array {
  const { terms } = snapshot;
  const [attributedTo, provider] = [terms.find(prov('wasAttributedTo')), terms.find(providerIri(providerId))];
  return Int32Array.from(snapshot.match(undefined, attributedTo, provider, Mark.stated), ([graph]) => graph);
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
