/** Why a fact is true, and what cannot be. */

import { Problem } from '../problems/problem.js';
import type { Layer } from '../rdf/layers.js';
import { LAYERS } from '../rdf/layers.js';
import { OntologyTerms } from '../rdf/ontology-terms.js';
import { readFact } from '../rdf/read-fact.js';
import { repairTriples } from '../rdf/repair.js';
import type { Triple } from '../rdf/term.js';
import { isIri } from '../rdf/term.js';
import type { ContradictionChoice, ContradictionList, ExplainedStep } from './follower/explainer.js';
import { keepsValue } from './identity/kept-values.js';
import type { Knowledge } from './knowledge.js';
import type { Ontologies } from './ontologies.js';

export class Reasoning {
  constructor(private readonly parts: { knowledge: Knowledge; ontologies: Ontologies }) {}

  /** Takes one triple in N-Triples, or in Turtle with the known prefixes. The proof's first step is that triple. */
  async why(fact: string, { layers }: { readonly layers?: readonly Layer[] } = {}): Promise<ExplainedStep[]> {
    const { prefixes } = new OntologyTerms(await this.parts.ontologies.outlines(), 'ka');
    const typed = await readFact(fact, prefixes);
    const [triple = typed] = repairTriples([typed]).triples;
    const { knowledge } = this.parts;
    // As given first, since a page keeps its own title even where its address is an alias of a thing.
    const steps =
      (await knowledge.why(triple, layers)) ??
      (await knowledge.why(await this.#withoutAliases(triple), layers));
    if (steps) return steps;
    const verdict =
      layers && layers.length < LAYERS.length
        ? 'in none of the chosen layers'
        : 'neither stated nor inferred';
    throw new Problem('not-found', `${triple.join(' ')} is ${verdict}.`);
  }

  contradictions({
    providerId,
    offset = 0,
    limit = 100,
  }: Partial<ContradictionChoice> = {}): Promise<ContradictionList> {
    return this.parts.knowledge.contradictions({ providerId, offset, limit });
  }

  async #withoutAliases([subject, predicate, object]: Triple): Promise<Triple> {
    const ends = keepsValue(predicate) ? [subject] : [subject, object];
    const [one = subject, other = object] = isIri(subject)
      ? await this.parts.knowledge.identity('representativesOf', ends.filter(isIri))
      : [];
    return [one, predicate, other];
  }
}
