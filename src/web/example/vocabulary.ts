/** What asking by example offers: the classes and attributes that the data has, or all those of one ontology. */

import type { Kinds } from '../../api/browse.js';
import type { Summary } from '../../api/sparql.js';
import type { OntologyOutline, OntologyTerm } from '../../rdf/ontology-terms.js';
import { plainNameOf } from '../../rdf/plain-words.js';
import type { Iri } from '../../rdf/term.js';
import { iri, localNameOf } from '../../rdf/term.js';
import { get, inPath } from '../api.js';
import { formatShare, prefixedNameOf } from '../format.js';
import type { TreeNode } from './poincare.js';

export const ANY_CLASS = 'anything';

const MAX_OFFERED = 200;
/** A site has many words that it uses once or twice. */
const MAX_OWN_KINDS = 20;

export interface Offer {
  /** As F-logic writes it. */
  readonly name: string;
  readonly title: string;
  readonly iri: Iri;
}

export interface Vocabulary {
  /** By name. */
  readonly classes: ReadonlyMap<string, Offer>;
  /** Of the classes' names. */
  readonly tree: TreeNode<string>;
  attributesOf(className: string | undefined): Promise<Offer[]>;
}

type Class = Offer & { readonly parent: Iri | undefined };

export async function vocabularyOfData(layers: string | undefined): Promise<Vocabulary> {
  const { items } = await get<Kinds>('api/kinds', { layers, limit: MAX_OFFERED });
  const own = items.filter(({ role }) => role === 'own').slice(0, MAX_OWN_KINDS);
  const kinds = items.filter((kind) => !kind.site || own.includes(kind));
  const offerOf = (address: string, title: string): Offer => {
    const term = iri(address);
    return { name: `<${prefixedNameOf(term) ?? address}>`, title, iri: term };
  };
  const classes = kinds.map(({ iri: address, label, site, broader }) => ({
    ...offerOf(address, site ? `${label} (${site})` : label),
    parent: kinds.some((kind) => kind.iri === broader) ? iri(broader!) : undefined,
  }));

  return vocabularyOf(classes, async (className) => {
    const kind = classes.find(({ name }) => name === className)?.iri;
    if (!kind) {
      const { properties } = await get<Summary>('api/summary', { layers, limit: MAX_OFFERED });
      return byTitle(
        properties.map(({ iri: address, label }) => offerOf(address, plainNameOf(iri(address), label))),
      );
    }
    const described = await get<Kinds>('api/kinds', { kind, layers, properties: MAX_OFFERED });
    const properties = described.items[0]!.properties!;
    // Of two with one label, the first is the fuller.
    const distinct = properties.filter((one) => properties.find(({ label }) => label === one.label) === one);
    return distinct.map(({ iri: address, label, share }) =>
      offerOf(address, `${label} (${formatShare(share)})`),
    );
  });
}

export async function vocabularyOfOntology(ontology: string): Promise<Vocabulary> {
  const { terms } = await get<OntologyOutline>(`api/outlines/${inPath(ontology)}`);
  const offerOf = (term: OntologyTerm): Offer => ({
    name: localNameOf(term.iri),
    title: localNameOf(term.iri),
    iri: term.iri,
  });
  const byIri = new Map(terms.filter(({ kind }) => kind === 'class').map((term) => [term.iri, term]));
  function lineageOf(type: Iri): Set<Iri> {
    const lineage = new Set([type]);
    for (const member of lineage) for (const parent of byIri.get(member)?.parents ?? []) lineage.add(parent);
    return lineage;
  }
  // A class with several parents stands under the first. One in a cycle stands at the top.
  const classes = Array.from(byIri.values(), (term) => ({
    ...offerOf(term),
    parent: term.parents.find((parent) => byIri.has(parent) && !lineageOf(parent).has(term.iri)),
  }));

  // Those whose domain is the class or one above it, and those that any class may have.
  return vocabularyOf(classes, async (className) => {
    const type = classes.find(({ name }) => name === className);
    const lineage = type && lineageOf(type.iri);
    const fits = ({ kind, domains }: OntologyTerm): boolean =>
      kind === 'property' &&
      (!lineage || domains.length === 0 || domains.some((domain) => lineage.has(domain)));
    return byTitle(terms.filter(fits).map(offerOf));
  });
}

function byTitle<Item extends Offer>(offers: readonly Item[]): Item[] {
  return offers.toSorted((one, other) => one.title.localeCompare(other.title));
}

function vocabularyOf(unsorted: readonly Class[], load: Vocabulary['attributesOf']): Vocabulary {
  const classes = byTitle(unsorted);
  const byParent = Map.groupBy(classes, ({ parent }) => parent);
  const childrenOf = (parent: Iri | undefined): TreeNode<string>[] =>
    (byParent.get(parent) ?? []).map((offer) => ({ item: offer.name, children: childrenOf(offer.iri) }));
  const attributes = new Map<string | undefined, Offer[]>();
  return {
    classes: new Map(classes.map((offer) => [offer.name, offer])),
    tree: { item: ANY_CLASS, children: childrenOf(undefined) },
    async attributesOf(className) {
      if (!attributes.has(className)) attributes.set(className, await load(className));
      return attributes.get(className)!;
    },
  };
}
