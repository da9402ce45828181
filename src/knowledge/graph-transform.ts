/** The seam at which a provider's corrections change its graphs, on their way from SQL to the merged graph. */
import type { Triple } from '../rdf/term.js';
import type { Document } from '../store/documents.js';
import type { GraphInfo } from '../store/graphs.js';

/**
 * Gives what stands in the place of one stored triple: itself, others or nothing. It must depend on its
 * arguments alone, since the log hands the follower a graph's differences and not the whole graph.
 */
export type GraphTransform = (triple: Triple, graph: GraphInfo) => readonly Triple[];

/** The transform for one provider's graphs, from the operator's corrections and the provider's own. */
export function transformOf(_corrections: {
  readonly operator: readonly Document[];
  readonly provider: readonly Document[];
}): GraphTransform | undefined {
  return undefined;
}
