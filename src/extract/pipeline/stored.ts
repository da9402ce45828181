/** A page's earlier results, as a job brings them from the store. */

import type { PackedGraph } from '../../rdf/packed-graph.js';
import { packText, unpackText, unpackTriples } from '../../rdf/packed-graph.js';
import type { Triple } from '../../rdf/term.js';

/** By extractor. */
type Summaries = Readonly<Record<string, unknown>>;

export function triplesOf(graph: PackedGraph | undefined): Triple[] {
  return graph ? unpackTriples(graph) : [];
}

export function packSummaries(summaries: Summaries): Uint8Array | undefined {
  return Object.keys(summaries).length > 0 ? packText(JSON.stringify(summaries)) : undefined;
}

export function unpackSummaries(packed: Uint8Array | undefined): Summaries {
  return packed ? (JSON.parse(unpackText(packed)) as Summaries) : {};
}
