/**
 * Takes stored graphs into the merged graph. On the way, aliases give place to their representatives and corrections
 * apply. When identity or the corrections change, it goes again over just the graphs that have the terms concerned.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { iri, isIri } from '../../rdf/term.js';
import type { Pattern, Rule } from '../../reason/engine/rule.js';
import type { Equality } from '../../reason/reasoner.js';
import { OPERATOR } from '../../store/documents.js';
import type { GraphInfo } from '../../store/graph-info.js';
import type { Corrector } from '../corrections/corrector.js';
import { termsTouchedBetween } from '../corrections/corrector.js';
import { CorrectionsInForce } from '../corrections/in-force.js';
import type { Anchor } from '../identity/anchors.js';
import { anchorEvidenceOf } from '../identity/anchors.js';
import type { Decisions } from '../identity/decisions.js';
import { decisionsIn } from '../identity/decisions.js';
import { DerivedEqualities } from '../identity/derived-equalities.js';
import type { Changes } from '../identity/identity.js';
import { Identity } from '../identity/identity.js';
import { Kinds } from '../identity/kinds.js';
import { withRepresentatives } from '../identity/rewriting.js';
import { sightingsIn } from '../identity/sightings.js';
import type { Ontology } from '../installed-ontologies.js';
import { ontologyGraphIri, provenanceOf } from '../provenance.js';
import { GraphsByTerm } from './graphs-by-term.js';
import type { HeldGraph } from './held-graph.js';
import { storedTriples } from './held-graph.js';
import type { MergedGraph } from './merged-graph.js';

interface Stored {
  readonly info: GraphInfo;
  readonly triples: readonly Triple[];
}

interface ResolvedCorrections {
  readonly corrector: Corrector | undefined;
  /** What it takes each IRI of the corrections for. */
  readonly resolved: Map<Iri, Iri>;
}

const IN_ONTOLOGY = {
  providerId: OPERATOR,
  scope: 'links',
  layer: 'stated',
  extractor: '',
  source: iri(''),
} as const;

export class Intake {
  readonly identity = new Identity();
  kinds = new Kinds();
  #corrections = new CorrectionsInForce();
  #decisions: Decisions = { sightings: new Map(), equalities: [], apart: [] };
  #ontologies: readonly Ontology[] = [];
  #rules: readonly Rule[] = [];
  /** The individuals that ontologies and rules name, and their representatives as those were last put. */
  #constants = new Map<Iri, Iri>();
  /** By provider. */
  readonly #correctors = new Map<string, ResolvedCorrections>();
  /** The graphs of the facts that corrections add, which SQL does not hold. */
  #addedGraphs = new Map<Iri, GraphInfo>();
  readonly #staged = new Map<Iri, Stored>();
  /** What has changed since the last `settle`, for the derived equalities. */
  #touched: Set<Iri> | 'all' = new Set();
  #hasNewCorrections = false;
  #hasNewOntologies = false;
  #retired: Anchor[] = [];
  readonly #graphsByTerm: GraphsByTerm;
  readonly #derived = new DerivedEqualities({
    representativeOf: (term) => this.identity.representativeOf(term),
    isIndividual: (term) => this.kinds.mayMerge(term),
    isStated: (term) => this.identity.isStated(term),
    isTrusted: (triple) => !this.#corrections.isProvidersAxiom(triple),
  });

  constructor(private readonly merged: MergedGraph) {
    this.#graphsByTerm = new GraphsByTerm(merged);
  }

  noteEquality(equality: Equality): void {
    this.#derived.note(equality);
  }

  isAdded(name: Iri): boolean {
    return this.#addedGraphs.has(name);
  }

  /** As SQL holds it after the changes so far. */
  storedAt(name: Iri): readonly Triple[] {
    const held = this.merged.graphAt(name, 'harvest');
    return this.#staged.get(name)?.triples ?? (held ? storedTriples(this.merged.table, held) : []);
  }

  /** Gives a graph new contents, which enter the merged graph at the next `settle`. */
  stage(row: GraphInfo, triples: readonly Triple[]): void {
    if (this.#touched !== 'all' && !this.#derived.isEmpty) {
      for (const [subject] of this.storedAt(row.graph)) this.#touched.add(subject as Iri);
    }
    this.#staged.set(row.graph, { info: infoOf(row), triples });
    this.sight(row, triples);
  }

  /** Shows a graph to identity alone. For a whole load: sight all, `settle`, `enter` all, and settle again. */
  sight(info: GraphInfo, triples: readonly Triple[]): void {
    const corrected = this.#corrections.correctorFor(info.providerId)?.correctGraph(triples) ?? triples;
    this.identity.put(info.graph, info.providerId, sightingsIn(corrected, info, this.kinds));
  }

  enter(row: GraphInfo, stored: readonly Triple[]): void {
    const triples = this.transform(row, stored);
    this.#put(infoOf(row), triples ?? stored, triples && stored);
    this.#graphsByTerm.note(row.graph);
  }

  /** Nothing if they stay as they are. */
  transform(info: GraphInfo, stored: readonly Triple[]): Triple[] | undefined {
    const rewritten = withRepresentatives(stored, info, this.identity);
    return this.#correctorFor(info.providerId)?.correctGraph(rewritten ?? stored) ?? rewritten;
  }

  graphsWith(iris: Iterable<Iri>): HeldGraph[] {
    return this.#graphsByTerm.graphsWith(iris).filter(({ name }) => !this.isAdded(name));
  }

  setOntologies(ontologies: readonly Ontology[], rules: readonly Rule[]): void {
    [this.#ontologies, this.#rules, this.#touched] = [ontologies, rules, 'all'];
    const before = this.kinds;
    this.kinds = new Kinds(ontologies.flatMap(({ triples }) => triples));
    this.merged.reasoner.restrictKeysTo(this.kinds.mayMerge);
    this.#hasNewOntologies = true;
    if (this.kinds.equals(before)) return;
    for (const graph of this.merged.graphs()) {
      if (graph.info && !this.isAdded(graph.name)) this.sight(graph.info, this.storedAt(graph.name));
    }
    for (const { info, triples } of this.#staged.values()) this.sight(info, triples);
  }

  setCorrections(corrections: CorrectionsInForce): void {
    const before = this.#corrections;
    const earlier = [...this.#staged.values()];
    this.#corrections = corrections;
    this.#touched = 'all';
    this.#hasNewCorrections = true;
    const owners = new Set([...before.byOwner.keys(), ...corrections.byOwner.keys()]);
    const touched = [...owners].flatMap((owner) => [
      ...termsTouchedBetween(before.correctorFor(owner), corrections.correctorFor(owner)),
    ]);
    for (const graph of this.merged.graphsWith(touched)) {
      if (!this.isAdded(graph.name)) this.stage(graph.info!, this.storedAt(graph.name));
    }
    // Graphs that are staged in this step have been sighted under the earlier corrections.
    for (const { info, triples } of earlier) this.sight(info, triples);

    const decisions = decisionsIn(corrections.byOwner, (providerId) => corrections.originsOf(providerId));
    for (const providerId of new Set([...this.#decisions.sightings.keys(), ...decisions.sightings.keys()])) {
      this.identity.put(`decisions ${providerId}`, providerId, decisions.sightings.get(providerId) ?? []);
    }
    this.#decisions = decisions;
    this.#tellEqualities();
    for (const providerId of owners) {
      const [origin] = corrections.originsOf(providerId);
      const source = {
        scope: 'site',
        layer: 'stated',
        extractor: 'corrections',
        source: iri(`${origin}/`),
      } as const;
      const added = origin ? corrections.additionsOf(providerId) : [];
      if (providerId !== OPERATOR) {
        this.identity.put(`additions ${providerId}`, providerId, sightingsIn(added, source, this.kinds));
      }
    }
  }

  /** Brings the merged graph in line with all changes so far. Gives the IRIs that no graph describes any more. */
  settle(): Iri[] {
    const { changed, vanished } = this.identity.settle();
    const touched = this.#touched === 'all' ? 'all' : [...this.#touched, ...changed];
    this.#touched = new Set();
    if (this.#derived.dropAbout(touched)) this.#tellEqualities();
    const retired = vanished.filter(({ isMissed }) => isMissed);
    for (const { iri: former, providerId, evidence } of retired) {
      const anchor = { iri: former, providerId, evidence: anchorEvidenceOf([evidence]) };
      this.identity.remember(anchor);
      this.#retired.push(anchor);
    }
    this.#apply({ changed: new Set([...changed, ...this.identity.settle().changed]) });
    return vanished.map((mention) => mention.iri);
  }

  /** Merges what the reasoner finds equal, until it finds no more. */
  infer(): void {
    this.merged.infer();
    while (this.#derived.takeUp(this.#decisions.apart)) {
      this.#tellEqualities();
      this.#apply(this.identity.settle());
      this.merged.infer();
    }
  }

  /** The IRIs that entities have lost since the last call, for somebody to store. */
  takeRetired(): Anchor[] {
    return this.#retired.splice(0);
  }

  #tellEqualities(): void {
    this.identity.setEqualities([...this.#decisions.equalities, ...this.#derived.all]);
  }

  #apply({ changed }: Pick<Changes, 'changed'>): void {
    const { identity, merged } = this;
    for (const term of changed) {
      const representative = identity.representativeOf(term);
      merged.setAlias(term, representative === term ? undefined : representative);
    }
    const recorrected = this.#recorrect(changed.size > 0);
    const corrected = [...(recorrected ?? [])]
      .filter(isIri)
      .flatMap((term) => [term, ...identity.irisOf(term)]);
    const concerned = [...this.graphsWith(changed), ...merged.graphsWith(corrected)].map(({ name }) => name);
    for (const name of new Set(concerned)) {
      if (this.#staged.has(name) || this.isAdded(name)) continue;
      this.enter(merged.graphAt(name, 'harvest')!.info!, this.storedAt(name));
    }
    for (const { info, triples } of this.#staged.values()) this.enter(info, triples);
    this.#staged.clear();
    if (recorrected) this.#putAdditions();
    const isMoved = ([term, was]: [Iri, Iri]): boolean => identity.representativeIn(OPERATOR, term) !== was;
    if (this.#hasNewOntologies || (changed.size > 0 && [...this.#constants].some(isMoved))) {
      this.#putOntologies();
    }
  }

  /** Renews the correctors that are out of date. Gives the terms to go over, if anything has changed. */
  #recorrect(hasIdentityChanged: boolean): Set<Term> | undefined {
    const isCorrected = this.#hasNewCorrections;
    let terms = isCorrected ? new Set<Term>() : undefined;
    this.#hasNewCorrections = false;
    for (const [providerId, before] of isCorrected || hasIdentityChanged ? this.#correctors : []) {
      const isMoved = ([term, was]: [Iri, Iri]): boolean => this.identity.locate(providerId, term) !== was;
      if (!isCorrected && ![...before.resolved].some(isMoved)) continue;
      const renewed = this.#resolveCorrections(providerId);
      this.#correctors.set(providerId, renewed);
      terms ??= new Set();
      for (const term of termsTouchedBetween(before.corrector, renewed.corrector)) terms.add(term);
    }
    return terms;
  }

  #correctorFor(providerId: string): Corrector | undefined {
    return getOrInsert(this.#correctors, providerId, () => this.#resolveCorrections(providerId)).corrector;
  }

  #resolveCorrections(providerId: string): ResolvedCorrections {
    const resolved = new Map<Iri, Iri>();
    const resolve = (term: Iri): Iri =>
      getOrInsert(resolved, term, () => this.identity.locate(providerId, term));
    return { corrector: this.#corrections.resolvedFor(providerId, resolve), resolved };
  }

  #putAdditions(): void {
    const added = this.#corrections.addedGraphs((providerId) => this.#correctorFor(providerId)!);
    const before = this.#addedGraphs;
    this.#addedGraphs = new Map(added.map(({ info }) => [info.graph, info]));
    for (const info of before.values()) if (!this.isAdded(info.graph)) this.#put(info, []);
    for (const { info, triples } of added) this.#put(info, triples);
  }

  #putOntologies(): void {
    const { identity, merged } = this;
    this.#hasNewOntologies = false;
    this.#constants = new Map();
    const resolve = <Given extends string>(operand: Given): Given | Iri => {
      if (!isIri(operand as Term) || !this.kinds.mayMerge(operand as Iri)) return operand;
      return getOrInsert(this.#constants, operand as Iri, () =>
        identity.representativeIn(OPERATOR, operand as Iri),
      );
    };
    for (const { name, origin } of merged.ontologies()) merged.replace(name, origin, []);
    for (const { name, triples } of this.#ontologies) {
      for (const [subject, , object] of triples) [subject, object].forEach(resolve);
      const rewritten = withRepresentatives(triples, IN_ONTOLOGY, identity);
      merged.replace(ontologyGraphIri(name), { kind: 'ontology', name }, rewritten ?? triples);
    }
    const inPattern = ([subject, predicate, object]: Pattern): Pattern => [
      resolve(subject),
      predicate,
      resolve(object),
    ];
    merged.reasoner.setRules(
      this.#rules.map((rule) => ({ ...rule, body: rule.body.map(inPattern), head: inPattern(rule.head) })),
    );
  }

  #put(info: GraphInfo, triples: readonly Triple[], stored?: readonly Triple[]): void {
    this.merged.replace(
      info.graph,
      { kind: 'provenance', info },
      triples.length > 0 ? provenanceOf(info) : [],
    );
    this.merged.replace(info.graph, { kind: 'harvest', info }, triples, stored);
  }
}

/** A row of SQL also has the packed triples, which must not be kept. */
function infoOf({
  graph,
  providerId,
  scope,
  url,
  source,
  extractor,
  layer,
  changedAt,
}: GraphInfo): GraphInfo {
  return { graph, providerId, scope, url, source, extractor, layer, changedAt };
}
