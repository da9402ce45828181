/** Everybody's corrections at one moment. The operator's hold for all graphs, and count as the latest. */

import type { Correction, MadeCorrection } from '../../api/corrections.js';
import { getOrInsert } from '../../get-or-insert.js';
import type { Descriptions } from '../../rdf/descriptions.js';
import { groupBySubject } from '../../rdf/descriptions.js';
import { isSiteTerm } from '../../rdf/site-terms.js';
import type { Term, Triple } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import type { Database } from '../../store/database.js';
import { OPERATOR } from '../../store/documents.js';
import type { GraphInfo } from '../../store/graphs.js';
import { graphIriOf } from '../../store/graphs.js';
import { sitesOf } from '../../store/sites.js';
import { tripleOf } from './correction.js';
import { Corrector } from './corrector.js';
import { CORRECTIONS, readCorrections } from './stored.js';

export interface AddedGraph {
  readonly info: GraphInfo;
  readonly triples: Triple[];
}

/** What added facts are derived from. */
const SOURCE = 'urn:ontoloom:corrections';

export class CorrectionsInForce {
  readonly #correctors = new Map<string, Corrector>();
  readonly #additions = new Map<Corrector, Descriptions>();

  constructor(private readonly byOwner: ReadonlyMap<string, readonly MadeCorrection[]> = new Map()) {
    for (const [owner, own] of byOwner) {
      const all = owner === OPERATOR ? own : [...own, ...(byOwner.get(OPERATOR) ?? [])];
      this.#correctors.set(owner, new Corrector(all.map((made) => made.correction)));
    }
  }

  static async read(database: Database): Promise<CorrectionsInForce> {
    return new CorrectionsInForce(await readCorrections(database));
  }

  /** For the graphs of one provider; nothing if no correction concerns them. */
  correctorFor(providerId: string): Corrector | undefined {
    return this.#correctors.get(providerId) ?? this.#correctors.get(OPERATOR);
  }

  /** A graph as the corrections leave it, with the facts that they add about its subjects. */
  withCorrections(triples: Triple[], providerId: string): Triple[] {
    const corrector = this.correctorFor(providerId);
    if (!corrector) return triples;
    const corrected = corrector.correctGraph(triples) ?? triples;
    const additions = getOrInsert(this.#additions, corrector, () =>
      groupBySubject(corrector.additions(Infinity)),
    );
    const subjects = new Set(additions.size > 0 ? corrected.map(([subject]) => subject) : []);
    return [...corrected, ...[...subjects].flatMap((subject) => additions.get(subject) ?? [])];
  }

  /** For a graph with none of these terms, nothing has changed since the earlier corrections. */
  termsTouchedSince(earlier: CorrectionsInForce): Set<Term> {
    const [before, after] = [earlier.#byId(), this.#byId()];
    const touched = new Set<Term>();
    const passesTo = new Map<Term, Term[]>();
    const pass = (from: Term, to: Term): unknown => getOrInsert(passesTo, from, () => []).push(to);
    for (const [id, correction] of new Map([...before, ...after])) {
      const { kind } = correction;
      const [term, predicate, target] = tripleOf(correction);
      if (before.has(id) !== after.has(id)) touched.add(term);
      // Joined terms share all that is said of either, and a new parent or fact names other terms.
      if (kind === 'merge' || kind === 'map') pass(term, target);
      if (kind !== 'reject' && kind !== 'rename') pass(target, term);
      if (kind === 'add') pass(predicate, term);
    }
    for (const term of touched) for (const other of passesTo.get(term) ?? []) touched.add(other);
    return touched;
  }

  /** The added facts: a graph for each owner, and one for each site, since only there may a provider state axioms. */
  async addedGraphs(database: Database): Promise<AddedGraph[]> {
    const graphs: AddedGraph[] = [];
    for (const [providerId, own] of this.byOwner) {
      const origins = (await sitesOf(database, providerId)).map((site) => site.origin);
      const byUrl = new Map([SOURCE, ...origins].map((url): [string, Triple[]] => [url, []]));
      for (const triple of this.#correctors.get(providerId)!.additions(own.length)) {
        byUrl.get(origins.find((origin) => isSiteTerm(triple[0], origin)) ?? SOURCE)!.push(triple);
      }

      for (const [url, triples] of byUrl) {
        const key = { providerId, scope: 'site', url, extractor: CORRECTIONS } as const;
        const about = { graph: graphIriOf(key), source: iri(SOURCE), changedAt: own.at(-1)!.madeAt };
        if (triples.length > 0) graphs.push({ info: { ...key, ...about, layer: 'stated' }, triples });
      }
    }
    return graphs;
  }

  #byId(): Map<string, Correction> {
    return new Map([...this.byOwner.values()].flat().map(({ id, correction }) => [id, correction]));
  }
}
