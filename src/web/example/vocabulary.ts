/** One ontology as query by example sees it: a tree of classes, and the attributes that each can have. */

import type { OntologyOutline, OntologyTerm } from '../../rdf/ontology-terms.js';
import type { Iri } from '../../rdf/term.js';
import { localNameOf } from '../../rdf/term.js';
import type { TreeNode } from './poincare.js';

export const ANY_CLASS = 'anything';

export class Vocabulary {
  readonly classes: ReadonlyMap<string, OntologyTerm>;
  readonly attributes: ReadonlyMap<string, OntologyTerm>;
  readonly tree: TreeNode<string>;
  readonly #byIri: ReadonlyMap<Iri, OntologyTerm>;

  constructor({ terms }: OntologyOutline) {
    const named = terms
      .map((term) => [localNameOf(term.iri), term] as const)
      .sort(([one], [other]) => one.localeCompare(other));
    this.classes = new Map(named.filter(([, term]) => term.kind === 'class'));
    this.attributes = new Map(named.filter(([, term]) => term.kind === 'property'));
    this.#byIri = new Map([...this.classes.values()].map((term) => [term.iri, term]));
    this.tree = this.#buildTree();
  }

  /** Those whose domain is the class or one above it, and those that any class may have. */
  attributesOf(className: string | undefined): string[] {
    const term = this.classes.get(className ?? '');
    const lineage = term && this.#lineageOf(term);
    const fits = ({ domains }: OntologyTerm): boolean =>
      !lineage || domains.length === 0 || domains.some((domain) => lineage.has(domain));
    return [...this.attributes].filter(([, attribute]) => fits(attribute)).map(([name]) => name);
  }

  #lineageOf(term: OntologyTerm): Set<Iri> {
    const lineage = new Set([term.iri]);
    for (const member of lineage) {
      for (const parent of this.#byIri.get(member)?.parents ?? []) lineage.add(parent);
    }
    return lineage;
  }

  /** A class with several parents stands under the first. One in a cycle stands at the top. */
  #buildTree(): TreeNode<string> {
    const parentOf = (term: OntologyTerm): Iri | undefined =>
      term.parents.find(
        (parent) => this.#byIri.has(parent) && !this.#lineageOf(this.#byIri.get(parent)!).has(term.iri),
      );
    const byParent = Map.groupBy(this.classes.values(), parentOf);
    const childrenOf = (parent: Iri | undefined): TreeNode<string>[] =>
      (byParent.get(parent) ?? []).map((term) => ({
        item: localNameOf(term.iri),
        children: childrenOf(term.iri),
      }));
    return { item: ANY_CLASS, children: childrenOf(undefined) };
  }
}
