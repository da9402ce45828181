/** Rewrites a page's mined graphs with the names that the site pass has settled on. */

import type { Rename } from '../../extract/extractor.js';
import type { ExtractorOutput } from '../../extract/pipeline/jobs.js';
import type { PackedGraph } from '../../rdf/packed-graph.js';
import { packGraph, unpackEvidence, unpackTriples } from '../../rdf/packed-graph.js';
import type { Resource, Term, Triple } from '../../rdf/term.js';
import { literal } from '../../rdf/term.js';
import { rdfs } from '../../rdf/vocabulary.js';

export type PageRename = Omit<Rename, 'url'>;

const LABEL = rdfs('label');

/** `stored` is the page's column of that name. */
export function withRenames(
  outputs: readonly ExtractorOutput[],
  stored: string | null,
): readonly ExtractorOutput[] {
  if (stored === null) return outputs;
  const renames = new Map((JSON.parse(stored) as PageRename[]).map((rename) => [rename.from, rename]));
  return outputs.map(({ extractor, layer, graph }) => ({
    extractor,
    layer,
    graph: layer === 'mined' && graph !== 'keep' ? renamed(graph, renames) : graph,
  }));
}

function renamed(graph: PackedGraph, renames: ReadonlyMap<Term, PageRename>): PackedGraph {
  const triples = unpackTriples(graph);
  if (!triples.some(([subject, , object]) => renames.has(subject) || renames.has(object))) return graph;
  const rewrite = ([subject, predicate, object]: Triple): Triple => {
    const { to = subject, label } = renames.get(subject) ?? {};
    const value = predicate === LABEL && label ? literal(label) : (renames.get(object)?.to ?? object);
    return [to as Resource, predicate, value];
  };
  const evidence = unpackEvidence(graph).map((item) => ({ ...item, triple: rewrite(item.triple) }));
  return packGraph(triples.map(rewrite), evidence);
}
