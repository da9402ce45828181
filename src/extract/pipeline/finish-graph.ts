/** Turns what an extractor gave into what may be stored. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { Problem } from '../../problems/problem.js';
import type { Evidence } from '../../rdf/packed-graph.js';
import { repairTriples } from '../../rdf/repair.js';
import type { Resource, Triple } from '../../rdf/term.js';
import type { Facts } from '../extractor.js';
import { closedToExtractorsOf, withoutClosedTerms } from '../trust.js';
import { nameBlankNodes } from './blank-nodes.js';

export interface FinishedGraph {
  readonly triples: readonly Triple[];
  readonly evidence: readonly Evidence[];
  readonly diagnostics: readonly Diagnostic[];
}

/** `url` is the page's or the site's, as a valid IRI. */
export function finishGraph(
  facts: Facts,
  url: string,
  maxTriples: number,
  catalogueUrl?: string,
): FinishedGraph {
  if (!Array.isArray(facts?.triples)) throw new Error('It must return an object with an array of `triples`.');
  if (facts.triples.length > maxTriples) {
    const message = `It gave more triples than the ${maxTriples} that are left for this page. Split the page, or ask the operator to raise maxPageTriples.`;
    throw new Problem('over-limit', message);
  }
  const isClosed = closedToExtractorsOf(url);
  const repaired = repairTriples(facts.triples);
  const allowed = withoutClosedTerms(repaired.triples, isClosed);
  const names = nameBlankNodes(allowed.triples, catalogueUrl ?? url, catalogueUrl !== undefined);
  const named = ([subject, predicate, object]: Triple): Triple => [
    (names.get(subject) ?? subject) as Resource,
    predicate,
    names.get(object) ?? object,
  ];
  return {
    triples: names.size > 0 ? allowed.triples.map(named) : allowed.triples,
    evidence: (facts.evidence ?? []).flatMap((item) =>
      repairTriples([item.triple])
        .triples.filter((triple) => !triple.some(isClosed))
        .map((triple) => ({ ...item, triple: named(triple) })),
    ),
    diagnostics: [...(facts.diagnostics ?? []), ...repaired.diagnostics, ...allowed.diagnostics],
  };
}
