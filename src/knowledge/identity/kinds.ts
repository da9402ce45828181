/** The broad kind of thing that a class stands for, by its place under schema.org's classes or else by its name. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isIri, localNameOf } from '../../rdf/term.js';
import { owl, PREFIXES, rdfs } from '../../rdf/vocabulary.js';
import { mergeTest } from '../trust.js';

/** What only ever is a part of something else, or of a vocabulary. */
export const NO_THING = 'kind none';

/** The marks that the classes under each of these give. The nearest one counts. */
const ROOTS = new Map(
  Object.entries({
    Person: 'kind person',
    'Organization Brand': 'kind organization',
    'Place Country City': 'kind place',
    'LocalBusiness EducationalOrganization': 'kind organization,kind place',
    Event: 'kind event',
    'Product Service': 'kind product',
    JobPosting: 'kind job',
    DefinedTerm: 'kind term',
    WebSite: 'kind site',
    CreativeWork: 'kind work',
    Article: 'kind work,form paper,form post',
    'ScholarlyArticle Report Thesis Chapter': 'kind work,form paper',
    'NewsArticle SocialMediaPosting': 'kind work,form post',
    'SoftwareApplication SoftwareSourceCode VideoGame': 'kind work,form software',
    Book: 'kind work,form book',
    Dataset: 'kind work,form dataset',
    Course: 'kind work,form course',
    Recipe: 'kind work,form recipe',
    Movie: 'kind work,form film',
    'CreativeWorkSeries Blog DataCatalog': 'kind work,form series',
    [`Intangible Action WebPage WebPageElement MediaObject Review Comment Quotation Claim CourseInstance
    HowToStep HowToSection HowToDirection HowToTip PublicationIssue PublicationVolume PublicationEvent`]:
      NO_THING,
  }).flatMap(([names, marks]) => names.split(/\s+/).map((name) => [name, marks.split(',')] as const)),
);

/** For classes that no ontology places. */
const BY_NAME = new Map(
  Object.entries({
    person: 'Person',
    organization: 'Organization',
    organisation: 'Organization',
    company: 'Organization',
    university: 'Organization',
    place: 'Place',
    country: 'Place',
    city: 'Place',
  }),
);

const SUBCLASS_OF = rdfs('subClassOf');
const EQUIVALENT = owl('equivalentClass');
const SAYS_NOTHING = new Set<Term>([owl('NamedIndividual'), owl('Thing'), `<${PREFIXES.schema}Thing>`]);
const VOCABULARIES = [PREFIXES.owl, PREFIXES.rdfs, PREFIXES.rdf];

export type Parents = ReadonlyMap<Term, readonly Iri[]>;

export function parentsIn(triples: readonly Triple[]): Parents {
  const parents = new Map<Term, Iri[]>();
  for (const [subject, predicate, object] of triples) {
    if ((predicate !== SUBCLASS_OF && predicate !== EQUIVALENT) || !isIri(object)) continue;
    getOrInsert(parents, subject, () => []).push(object);
    if (predicate === EQUIVALENT && isIri(subject)) getOrInsert(parents, object, () => []).push(subject);
  }
  return parents;
}

export class Kinds {
  readonly #known = new Map<Iri, readonly string[]>();

  readonly #parents: Parents;
  readonly #subjects: ReadonlySet<Term>;
  /** False for the ontologies' classes and properties, whose meaning no page may change. */
  readonly mayMerge: (term: Term) => boolean;

  constructor(ontologyTriples: readonly Triple[] = []) {
    this.#parents = parentsIn(ontologyTriples);
    this.#subjects = new Set(ontologyTriples.map(([subject]) => subject).filter(isIri));
    this.mayMerge = mergeTest(ontologyTriples);
    for (const type of this.#parents.keys()) if (isIri(type)) this.#known.set(type, this.#search(type));
  }

  isInOntology(term: Term): boolean {
    return this.#subjects.has(term);
  }

  /** None for a class of no known kind. `own` has the classes that the graph itself places. */
  marksOf(type: Iri, own?: Parents): readonly string[] {
    return this.#known.get(type) ?? this.#search(type, own);
  }

  equals(other: Kinds): boolean {
    const textOf = (kinds: Kinds): string =>
      [...kinds.#known, ...kinds.#subjects].map(String).sort().join('\n');
    return textOf(this) === textOf(other);
  }

  #search(type: Iri, own?: Parents): readonly string[] {
    if (saysNothing(type)) return [];
    if (VOCABULARIES.some((vocabulary) => type.startsWith(vocabulary, 1))) return [NO_THING];
    const seen = new Set([type]);
    const marks = new Set<string>();
    for (const each of seen) {
      const root = each.startsWith(PREFIXES.schema, 1) ? ROOTS.get(localNameOf(each)) : undefined;
      if (root) for (const mark of root) marks.add(mark);
      else for (const parent of this.#parents.get(each) ?? own?.get(each) ?? []) seen.add(parent);
    }
    if (marks.size > 0) return [...marks].sort();
    return [...seen].flatMap((each) => ROOTS.get(BY_NAME.get(localNameOf(each).toLowerCase())!) ?? []);
  }
}

export function saysNothing(type: Term): boolean {
  return SAYS_NOTHING.has(type);
}
