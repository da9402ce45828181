/** Everybody's corrections at one moment. The operator's hold for all graphs, and count as the latest. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { toLine } from '../../rdf/lines.js';
import { isSiteTerm } from '../../rdf/site-terms.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { iri, isIri } from '../../rdf/term.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import type { Database } from '../../store/database.js';
import { OPERATOR } from '../../store/documents.js';
import type { GraphInfo } from '../../store/graph-info.js';
import { graphIriOf } from '../../store/graphs.js';
import { sitesOf } from '../../store/sites.js';
import type { Anchor } from '../identity/anchors.js';
import { tripleOf } from './correction.js';
import { Corrector } from './corrector.js';
import type { StoredCorrection } from './stored.js';
import { CORRECTIONS, readCorrections } from './stored.js';

export interface AddedGraph {
  readonly info: GraphInfo;
  readonly triples: Triple[];
}

/** What added facts are derived from. */
const SOURCE = 'urn:ontoloom:corrections';

export class CorrectionsInForce {
  readonly #correctors = new Map<string, Corrector | undefined>();
  #providersAxioms: Set<string> | undefined;

  constructor(
    readonly byOwner: ReadonlyMap<string, readonly StoredCorrection[]> = new Map(),
    private readonly origins: ReadonlyMap<string, readonly string[]> = new Map(),
  ) {}

  static async read(database: Database): Promise<CorrectionsInForce> {
    const byOwner = await readCorrections(database);
    const origins = new Map<string, string[]>();
    for (const owner of byOwner.keys()) {
      origins.set(
        owner,
        (await sitesOf(database, owner)).map((site) => site.origin),
      );
    }
    return new CorrectionsInForce(byOwner, origins);
  }

  /** Known only for those who have made corrections. */
  originsOf(providerId: string): readonly string[] {
    return this.origins.get(providerId) ?? [];
  }

  unanchoredIris(): Iri[] {
    const unanchored = [...this.byOwner.values()].flat().filter(({ anchors }) => !anchors);
    return [...new Set(unanchored.flatMap(({ correction }) => tripleOf(correction)).filter(isIri))];
  }

  /** Gives the corrections that have no anchors those of their IRIs. */
  withAnchors(known: readonly Anchor[]): CorrectionsInForce {
    const byIri = new Map<Term, Anchor[]>();
    for (const anchor of known) getOrInsert(byIri, anchor.iri, () => []).push(anchor);
    const anchored = Array.from(this.byOwner, ([owner, own]) => {
      const anchorsOf = ({ correction }: StoredCorrection): Anchor[] =>
        tripleOf(correction)
          .flatMap((term) => byIri.get(term) ?? [])
          .filter(({ providerId }) => owner === OPERATOR || owner === providerId);
      return [
        owner,
        own.map((made) => (made.anchors ? made : { ...made, anchors: anchorsOf(made) })),
      ] as const;
    });
    return new CorrectionsInForce(new Map(anchored), this.origins);
  }

  /** For one provider's graphs as SQL holds them; nothing if no correction concerns them. */
  correctorFor(providerId: string): Corrector | undefined {
    const owner = this.byOwner.has(providerId) ? providerId : OPERATOR;
    if (!this.#correctors.has(owner)) this.#correctors.set(owner, this.resolvedFor(owner));
    return this.#correctors.get(owner);
  }

  /** The same for graphs in which representatives have taken the place of aliases. */
  resolvedFor(providerId: string, resolve?: (iri: Iri) => Iri): Corrector | undefined {
    const owners = providerId === OPERATOR ? [OPERATOR] : [providerId, OPERATOR];
    const all = owners.flatMap((owner) => this.byOwner.get(owner) ?? []);
    return all.length > 0 ? new Corrector(all, resolve) : undefined;
  }

  additionsOf(owner: string): Triple[] {
    return this.correctorFor(owner)?.additions(this.byOwner.get(owner)?.length ?? 0) ?? [];
  }

  /** Whether a triple in OWL's terms was added by a provider. */
  isProvidersAxiom(triple: Triple): boolean {
    this.#providersAxioms ??= new Set(
      [...this.byOwner.keys()]
        .flatMap((owner) => (owner === OPERATOR ? [] : this.additionsOf(owner)))
        .filter((added) => added.some((term) => term.startsWith(PREFIXES.owl, 1)))
        .map(toLine),
    );
    return this.#providersAxioms.has(toLine(triple));
  }

  /** The added facts: a graph for each owner, and one for each site, since only there may a provider state axioms. */
  addedGraphs(correctorFor: (owner: string) => Corrector): AddedGraph[] {
    const graphs: AddedGraph[] = [];
    for (const [providerId, own] of this.byOwner) {
      const origins = this.originsOf(providerId);
      const byUrl = new Map([SOURCE, ...origins].map((url): [string, Triple[]] => [url, []]));
      for (const triple of correctorFor(providerId).additions(own.length)) {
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
}
