/** The trust rule: how far a triple of a harvested graph gets. Pages give facts, never the meaning of terms. */

import { isSiteTerm } from '../rdf/site-terms.js';
import type { Term, Triple } from '../rdf/term.js';
import { valueOf } from '../rdf/term.js';
import { owl, PREFIXES, rdf, rdfs } from '../rdf/vocabulary.js';
import { OPERATOR } from '../store/documents.js';
import type { GraphInfo } from '../store/graph-info.js';
import { isReserved } from './provenance.js';

/** It stays in its own graph. */
export const CONFINED = 0;
/** It is in the merged graph, but nothing is inferred from it. */
export const VISIBLE = 1;
/** The reasoner takes it as true. */
export const OBEYED = 2;

export type Trust = typeof CONFINED | typeof VISIBLE | typeof OBEYED;

const owlTerms = (names: string): Term[] => names.split(/\s+/).map(owl);

/** Axioms that say something of their subject alone. */
const ONE_WAY_AXIOMS = new Set<Term>(['subClassOf', 'subPropertyOf', 'domain', 'range'].map(rdfs));

const AXIOM_PREDICATES = new Set<Term>([
  ...ONE_WAY_AXIOMS,
  ...owlTerms(`equivalentClass equivalentProperty inverseOf disjointWith propertyDisjointWith complementOf
    intersectionOf unionOf disjointUnionOf oneOf members distinctMembers propertyChainAxiom hasKey
    onProperty onProperties onClass onDataRange onDatatype withRestrictions datatypeComplementOf
    someValuesFrom allValuesFrom hasValue hasSelf cardinality minCardinality maxCardinality
    qualifiedCardinality minQualifiedCardinality maxQualifiedCardinality
    sourceIndividual assertionProperty targetIndividual targetValue`),
]);

/** Refused as the object of any property, since an ontology may make that a subproperty of `rdf:type`. */
const AXIOM_CLASSES = new Set<Term>(
  owlTerms(`FunctionalProperty InverseFunctionalProperty SymmetricProperty AsymmetricProperty
    TransitiveProperty ReflexiveProperty IrreflexiveProperty Restriction
    AllDisjointClasses AllDisjointProperties AllDifferent NegativePropertyAssertion`),
);

const TYPE = rdf('type');
const SAME_AS = owl('sameAs');
/** Lists are data in a page, but must not lengthen a list of an ontology. */
const UNOBEYED_PREDICATES = new Set<Term>([SAME_AS, rdf('first'), rdf('rest')]);

/**
 * These extractors give each page a title, an author and a date in Dublin Core. A page's address often stands for
 * its subject too, and "Ada's home page" must not become Ada's name.
 */
const ABOUT_PAGES = new Set(['page', 'content']);

/** Every term that can make a triple an axiom belongs to RDF, RDFS, XSD or OWL, so most triples need no further test. */
const isBuiltIn = (term: Term): boolean =>
  /^<http:\/\/www\.w3\.org\/(?:1999\/02|2000\/01|2001\/XML|2002\/07)/.test(term);

type Source = Pick<GraphInfo, 'providerId' | 'scope' | 'layer' | 'url' | 'source' | 'extractor'>;

export function trustIn(triple: Triple, graph: Source): Trust {
  const [subject, predicate, object] = triple;
  if (isReserved(subject) || isReserved(object)) return CONFINED;
  if (ABOUT_PAGES.has(graph.extractor) && predicate.startsWith(PREFIXES.dcterms, 1)) return VISIBLE;
  if (graph.providerId === OPERATOR || (!isBuiltIn(predicate) && !isBuiltIn(object))) return OBEYED;
  if (AXIOM_PREDICATES.has(predicate) || AXIOM_CLASSES.has(object)) {
    return isOwnAxiom(triple, graph) ? OBEYED : CONFINED;
  }
  if (predicate === SAME_AS && graph.extractor === 'corrections' && isOwnAxiom(triple, graph)) return OBEYED;
  return UNOBEYED_PREDICATES.has(predicate) ? VISIBLE : OBEYED;
}

/** An axiom about a site's terms, mined or added by its provider, and that changes the meaning of no other term. */
function isOwnAxiom(
  [subject, predicate, object]: Triple,
  { layer, source, url, extractor }: Source,
): boolean {
  if (layer !== 'mined' && extractor !== 'corrections') return false;
  const sites = [url, valueOf(source)].filter((site) => URL.canParse(site));
  const isOwn = (term: Term): boolean => sites.some((site) => isSiteTerm(term, site));
  if (!isOwn(subject)) return false;
  if (!ONE_WAY_AXIOMS.has(predicate)) {
    return isOwn(object) || (predicate === TYPE && AXIOM_CLASSES.has(object));
  }
  return (
    ![AXIOM_PREDICATES, AXIOM_CLASSES, UNOBEYED_PREDICATES].some((terms) => terms.has(object)) &&
    object !== TYPE
  );
}

/** Axioms whose object is an individual. */
const ABOUT_INDIVIDUALS = new Set(owlTerms('hasValue sourceIndividual targetIndividual'));
const INDIVIDUAL_TYPES = new Set(owlTerms('NamedIndividual Thing'));

/**
 * Tells which terms keys may make equal: none of the ontologies' classes and properties. A page could
 * otherwise give one class another's key value, and so change what both mean.
 */
export function mergeTest(ontologyTriples: readonly Triple[]): (term: Term) => boolean {
  const vocabulary = new Set<Term>();
  for (const [subject, predicate, object] of ontologyTriples) {
    const isAxiom = AXIOM_PREDICATES.has(predicate) && !ABOUT_INDIVIDUALS.has(predicate);
    const isDeclaration = predicate === TYPE && isBuiltIn(object) && !INDIVIDUAL_TYPES.has(object);
    if (isAxiom || isDeclaration) vocabulary.add(subject).add(object);
  }
  return (term) => !vocabulary.has(term) && !isBuiltIn(term) && !isReserved(term);
}
