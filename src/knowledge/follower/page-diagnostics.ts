/** What only the merged graph can tell a provider about a page: its contradictions, and its axioms that are not obeyed. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Iri } from '../../rdf/term.js';
import type { Finding } from '../../reason/owl/contradictions.js';
import type { TripleTable } from '../../reason/tables/triple-table.js';
import type { HeldGraph } from './held-graph.js';

export type KindedFinding = Finding & { readonly kind: 'contradiction' | 'limit' };

/** Enough to show a pattern. The list of contradictions has them all. */
const MAX_LISTED_FINDINGS = 20;

/** Takes one page's graphs, and the findings by the rows that their proofs rest on, or by the graphs that they restrain. */
export function diagnosePage(
  graphs: readonly HeldGraph[],
  findingsBy: ReadonlyMap<number | Iri, readonly KindedFinding[]>,
  table: TripleTable,
): Diagnostic[] {
  const findings = new Set<KindedFinding>();
  const axioms = new Set<number>();
  for (const graph of graphs) {
    for (const key of [graph.name, ...graph.list('obeyed', 'visible')]) {
      findingsBy.get(key)?.forEach((found) => findings.add(found));
    }
    if (graph.info?.layer === 'stated') graph.list('confined').forEach((row) => axioms.add(row));
  }
  return [...aboutFindings([...findings]), ...aboutAxioms([...axioms], table)];
}

function aboutFindings(findings: readonly KindedFinding[]): Diagnostic[] {
  const listed = findings
    .toSorted((one, other) => (one.message < other.message ? -1 : 1))
    .slice(0, MAX_LISTED_FINDINGS)
    .map(({ kind, message }): Diagnostic => ({
      severity: 'warning',
      code: kind === 'limit' ? 'inference-limit' : 'contradiction',
      message,
    }));
  const rest = findings.length - listed.length;
  if (rest === 0) return listed;
  const message = `There are ${rest} more, which the provider's list of contradictions has.`;
  return [...listed, { ...listed.at(-1)!, message }];
}

function aboutAxioms(rows: readonly number[], table: TripleTable): Diagnostic[] {
  if (rows.length === 0) return [];
  const example = table.tripleAt(rows[0]!).join(' ');
  const message = `The page's class and property axioms (${rows.length}, such as ${example}) stay in its own graph, and nothing is inferred from them. The operator can install them as an ontology.`;
  return [{ severity: 'info', code: 'axioms-not-obeyed', message }];
}
