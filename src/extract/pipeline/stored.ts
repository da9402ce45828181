/** A page's earlier results, as a job brings them from the store. */

import type { PackedGraph } from '../../rdf/packed-graph.js';
import { packText, unpackLine, unpackTriples } from '../../rdf/packed-graph.js';
import type { Triple } from '../../rdf/term.js';

/** By extractor. */
type Summaries = Readonly<Record<string, unknown>>;

export function triplesOf(graph: PackedGraph | undefined): Triple[] {
  return graph ? unpackTriples(graph) : [];
}

/** A line of JSON for each extractor, so that a site pass parses only its own. */
export function packSummaries(summaries: Summaries): Uint8Array | undefined {
  const lines = Object.entries(summaries).map(([name, summary]) => JSON.stringify({ [name]: summary }));
  return lines.length > 0 ? packText(lines.join('\n')) : undefined;
}

export function unpackSummary(packed: Uint8Array | undefined, extractor: string): unknown {
  const line = packed && unpackLine(packed, `{"${extractor}":`);
  return line ? (JSON.parse(line) as Summaries)[extractor] : undefined;
}
