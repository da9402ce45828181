/** Traces facts back to the pages and ontologies that they come from. */

import type { Diagnostic } from '../../diagnostic.js';
import type { Layer } from '../../rdf/layers.js';
import type { Triple } from '../../rdf/term.js';
import type { ProofStep } from '../../reason/owl/proof.js';
import type { GraphInfo } from '../../store/graphs.js';
import { canonicalTerm } from '../canonical-literal.js';
import { CONFINED } from '../trust.js';
import type { HeldGraph } from './held-graph.js';
import type { MergedGraph } from './merged-graph.js';
import type { KindedFinding } from './page-diagnostics.js';
import { diagnosePage } from './page-diagnostics.js';

export interface FactSources {
  /** None if the merged graph lacks the triple, or hides it as trivial. */
  readonly layer: Layer | undefined;
  /** The first few harvested graphs that state it, in the order of their pages. */
  readonly graphs: readonly GraphInfo[];
  readonly graphCount: number;
  readonly ontologies: readonly string[];
}

export type ExplainedStep = ProofStep & FactSources;

export interface Contradiction {
  /** A `limit` is no contradiction, but tells that something was not inferred. */
  readonly kind: 'contradiction' | 'limit';
  readonly rule: string;
  readonly message: string;
  /** The providers whose pages have a part in it. */
  readonly providerIds: readonly string[];
  /** How many of the first steps are the facts that clash. */
  readonly factCount: number;
  readonly steps: readonly ExplainedStep[];
}

export interface ContradictionChoice {
  readonly providerId?: string;
  readonly offset: number;
  readonly limit: number;
}

export interface ContradictionList {
  readonly total: number;
  readonly items: readonly Contradiction[];
}

interface Findings {
  readonly version: number;
  readonly all: readonly (KindedFinding & Pick<Contradiction, 'providerIds'>)[];
  /** The findings whose proofs rest on a row. */
  readonly byRow: ReadonlyMap<number, readonly KindedFinding[]>;
}

/** A site's name may stand on every one of its pages. */
const MAX_LISTED_GRAPHS = 20;

export class Explainer {
  #findings: Findings | undefined;

  constructor(private readonly merged: MergedGraph) {}

  /** One provider's graphs can be listed first. */
  sourcesOf(triples: readonly Triple[], providerId?: string): FactSources[] {
    const rows = triples.map((triple) => this.#rowOf(triple));
    const holders = this.#holdersOf(rows);
    const rank = (info: GraphInfo): string =>
      `${info.providerId === providerId ? 0 : 1} ${info.source} ${info.graph}`;
    return rows.map((row) => {
      const origins = (holders.get(row) ?? []).map((graph) => graph.origin);
      const graphs = origins.flatMap((origin) => (origin.kind === 'harvest' ? [origin.info] : []));
      return {
        layer: this.merged.layerAt(row),
        graphs: graphs.sort((one, other) => (rank(one) < rank(other) ? -1 : 1)).slice(0, MAX_LISTED_GRAPHS),
        graphCount: graphs.length,
        ontologies: origins.flatMap((origin) => (origin.kind === 'ontology' ? [origin.name] : [])),
      };
    });
  }

  why(triple: Triple): ExplainedStep[] | undefined {
    const row = this.#rowOf(triple);
    if (!this.merged.layerAt(row) && !this.merged.reasoner.holds(row)) return undefined;
    return this.#explain([this.merged.reasoner.prove([row])])[0];
  }

  contradictions({ providerId, offset, limit }: ContradictionChoice, version: number): ContradictionList {
    const chosen = this.#findingsAt(version).all.filter(
      (finding) => !providerId || finding.providerIds.includes(providerId),
    );
    const page = chosen.slice(offset, offset + limit);
    const proofs = this.#explain(
      page.map(({ rows }) => this.merged.reasoner.prove(rows)),
      providerId,
    );
    return {
      total: chosen.length,
      items: page.map(({ rows, ...finding }, place) => ({
        ...finding,
        factCount: new Set(rows).size,
        steps: proofs[place]!,
      })),
    };
  }

  /** For each of a provider's pages, named as its index lists it. */
  diagnosticsOf(providerId: string, urls: readonly string[], version: number): Diagnostic[][] {
    const graphs = new Map(urls.map((url) => [url, [] as HeldGraph[]]));
    for (const graph of this.merged.graphs()) {
      if (graph.origin.kind !== 'harvest') continue;
      const { info } = graph.origin;
      if (info.providerId === providerId && info.scope === 'page') graphs.get(info.url)?.push(graph);
    }
    const { byRow } = this.#findingsAt(version);
    return urls.map((url) => diagnosePage(graphs.get(url)!, byRow, this.merged.table));
  }

  #findingsAt(version: number): Findings {
    if (this.#findings?.version !== version) this.#findings = { version, ...this.#find() };
    return this.#findings;
  }

  #find(): Omit<Findings, 'version'> {
    const { reasoner } = this.merged;
    const findings = [
      ...reasoner.limitsReached().map((finding) => ({ ...finding, kind: 'limit' as const })),
      ...reasoner
        .contradictions()
        .sort((one, other) => (one.message < other.message ? -1 : 1))
        .map((finding) => ({ ...finding, kind: 'contradiction' as const })),
    ];
    const grounds = findings.map(({ rows }) => reasoner.prove(rows).map((step) => this.#rowOf(step.triple)));
    const providersByRow = new Map<number, string[]>();
    for (const [row, graphs] of this.#holdersOf(grounds.flat())) {
      const providerIds = graphs.flatMap(({ origin }) =>
        origin.kind === 'harvest' ? [origin.info.providerId] : [],
      );
      providersByRow.set(row, [...new Set(providerIds)]);
    }
    const all = findings.map((finding, place) => ({
      ...finding,
      providerIds: [...new Set(grounds[place]!.flatMap((row) => providersByRow.get(row)!))].sort(),
    }));
    const byRow = new Map(Array.from(providersByRow.keys(), (row) => [row, [] as KindedFinding[]]));
    all.forEach((finding, place) => grounds[place]!.forEach((row) => byRow.get(row)!.push(finding)));
    return { all, byRow };
  }

  #explain(proofs: readonly ProofStep[][], providerId?: string): ExplainedStep[][] {
    const sources = this.sourcesOf(
      proofs.flat().map((step) => step.triple),
      providerId,
    );
    let next = 0;
    return proofs.map((steps) => steps.map((step) => ({ ...step, ...sources[next++]! })));
  }

  #rowOf([subject, predicate, object]: Triple): number {
    return this.merged.table.findTriple([subject, predicate, canonicalTerm(object)]);
  }

  /** One pass over all graphs, a few milliseconds for a million quads, spares an index from triples to graphs. */
  #holdersOf(rows: readonly number[]): Map<number, HeldGraph[]> {
    const holders = new Map(rows.map((row) => [row, [] as HeldGraph[]]));
    const isWanted = new Uint8Array(this.merged.table.end);
    for (const row of rows) isWanted[row] = 1;
    for (const graph of this.merged.graphs()) {
      for (let place = 0; place < graph.rows.length; place++) {
        const row = graph.rows[place]!;
        if (isWanted[row] === 0 || graph.trust[place] === CONFINED) continue;
        const found = holders.get(row)!;
        if (found.at(-1) !== graph) found.push(graph);
      }
    }
    return holders;
  }
}
