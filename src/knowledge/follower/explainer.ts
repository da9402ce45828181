/** Traces facts back to the pages and ontologies that they come from. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { ALL_MARKS, Mark, marksOf } from '../../graph/marks.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Layer } from '../../rdf/layers.js';
import { LAYERS } from '../../rdf/layers.js';
import type { Iri, Triple } from '../../rdf/term.js';
import type { ProofStep } from '../../reason/owl/proof.js';
import type { GraphInfo } from '../../store/graph-info.js';
import { canonicalTerm } from '../canonical-literal.js';
import { ontologiesWith } from '../edition.js';
import { graphsOfProvider } from '../provenance.js';
import type { HeldGraph } from './held-graph.js';
import { termOfText } from './held-graph.js';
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
  /** The findings whose proofs rest on a row, and those that restrain a graph. */
  readonly byCause: ReadonlyMap<number | Iri, readonly KindedFinding[]>;
}

/** A site's name may stand on every one of its pages. */
const MAX_LISTED_GRAPHS = 20;

export class Explainer {
  #findings: Findings | undefined;

  constructor(private readonly merged: MergedGraph) {}

  /** One provider's graphs can be listed first. `marks` chooses the graphs' layers. */
  sourcesOf(triples: readonly Triple[], providerId?: string, marks: number = ALL_MARKS): FactSources[] {
    const { table, snapshot } = this.merged;
    const rank = (info: GraphInfo): string =>
      `${info.providerId === providerId ? 0 : 1} ${info.source} ${info.graph}`;
    return triples.map((triple) => {
      const row = this.#rowOf(triple);
      const ids = [table.subject(row), table.predicate(row), table.object(row)];
      const graphs = this.#holdersOf(row, marks).map((graph) => graph.info!);
      const ontologies = ontologiesWith(snapshot!, ids).map((name) => this.merged.graphAt(name, 'ontology')!);
      return {
        layer: this.merged.layerAt(row),
        graphs: graphs.sort((one, other) => (rank(one) < rank(other) ? -1 : 1)).slice(0, MAX_LISTED_GRAPHS),
        graphCount: graphs.length,
        ontologies: ontologies.flatMap(({ origin }) => (origin.kind === 'ontology' ? [origin.name] : [])),
      };
    });
  }

  /** The proof of a triple that follows from stated ones never has a mined step. */
  why(triple: Triple, layers: readonly Layer[] = LAYERS): ExplainedStep[] | undefined {
    const { table, reasoner, snapshot } = this.merged;
    const row = this.#rowOf(triple);
    const marks = marksOf(layers);
    const hiddenMark = [0, Mark.inferredFromMined, Mark.inferred][reasoner.engine.gradeOf(row)]!;
    const mark = this.merged.layerAt(row)
      ? snapshot!.markOf(table.subject(row), table.predicate(row), table.object(row))
      : hiddenMark;
    if ((mark & marks) === 0) return undefined;
    const steps =
      mark === Mark.stated ? [{ triple: table.tripleAt(row), premises: [] }] : reasoner.prove([row]);
    return this.#explain([steps], undefined, marks | Mark.stated)[0];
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
    const { table, snapshot } = this.merged;
    const idOf = (url: string): number => table.terms.find(termOfText(url));
    const byUrl = new Map(urls.map((url) => [idOf(url), [] as HeldGraph[]]));
    for (const name of graphsOfProvider(snapshot!, providerId)) {
      const graph = this.merged.graphAt(name, 'harvest');
      const siblings = graph && byUrl.get(graph.idOf('url'));
      if (siblings && graph.info!.scope === 'page') siblings.push(graph);
    }
    const { byCause } = this.#findingsAt(version);
    return urls.map((url) => diagnosePage(byUrl.get(idOf(url))!, byCause, table));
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
    const byCause = new Map<number | Iri, KindedFinding[]>();
    const providersByRow = new Map<number, string[]>();
    const providersOf = (row: number): string[] =>
      getOrInsert(providersByRow, row, () => [
        ...new Set(this.#holdersOf(row).map(({ info }) => info!.providerId)),
      ]);
    const file = (
      finding: KindedFinding,
      causes: (number | Iri)[],
      providerIds: string[],
    ): Findings['all'][0] => {
      for (const cause of causes) getOrInsert(byCause, cause, () => []).push(finding);
      return { ...finding, providerIds: [...new Set(providerIds)].sort() };
    };
    const excesses = Array.from(this.merged.budget.excesses, ({ rule, message, rows, restrained }) => {
      const names = [...restrained.keys()];
      const providerIds = names.flatMap(
        (name) => this.merged.graphAt(name, 'harvest')?.info!.providerId ?? [],
      );
      return file({ kind: 'limit', rule, message, rows }, names, providerIds);
    });
    const others = findings.map((finding) => {
      const grounds = reasoner.prove(finding.rows).map((step) => this.#rowOf(step.triple));
      return file(finding, grounds, grounds.flatMap(providersOf));
    });
    return { all: [...excesses, ...others], byCause };
  }

  #explain(proofs: readonly ProofStep[][], providerId?: string, marks?: number): ExplainedStep[][] {
    const triples = proofs.flat().map((step) => step.triple);
    const sources = this.sourcesOf(triples, providerId, marks);
    let next = 0;
    return proofs.map((steps) => steps.map((step) => ({ ...step, ...sources[next++]! })));
  }

  #rowOf([subject, predicate, object]: Triple): number {
    return this.merged.table.findTriple([subject, predicate, canonicalTerm(object)]);
  }

  /** The harvested graphs that bring a row into the merged graph. */
  #holdersOf(row: number, marks?: number): HeldGraph[] {
    const { table, snapshot } = this.merged;
    const names = snapshot!.graphsOf(table.subject(row), table.predicate(row), table.object(row), marks);
    const graphs = Array.from(names, (name) => this.merged.graphAt(name, 'harvest')!);
    return graphs.filter((graph) => !graph.list('confined').includes(row));
  }
}
