/** Finds the data sets and the further pages of an RDF catalogue: DCAT, schema.org's `DataCatalog`, or Hydra. */

import { Problem } from '../../problems/problem.js';
import type { Term, Triple } from '../../rdf/term.js';
import { isIri, valueOf } from '../../rdf/term.js';
import { namespace, PREFIXES, rdf, schema } from '../../rdf/vocabulary.js';
import type { ListedUrl } from '../../store/pages.js';
import { pageUrlOf, quoted } from './entries.js';

export interface CataloguePage {
  readonly members: ReadonlySet<Term>;
  /** The addresses of the data sets that it names and does not describe. */
  readonly pages: readonly ListedUrl[];
  /** The next page, and the catalogues that it names and does not describe. */
  readonly parts: readonly ListedUrl[];
}

const dcat = namespace(PREFIXES.dcat);
const hydra = namespace('http://www.w3.org/ns/hydra/core#');

const TYPE = rdf('type');
const MEMBER_TYPES = new Set<Term>([
  ...['Dataset', 'DatasetSeries', 'DataService'].map(dcat),
  schema('Dataset'),
]);
const HAS_MEMBER = new Set<Term>([dcat('dataset'), dcat('service'), schema('dataset'), hydra('member')]);
const CATALOGUE_TYPES = new Set<Term>([
  dcat('Catalog'),
  schema('DataCatalog'),
  ...['Collection', 'PagedCollection', 'PartialCollectionView'].map(hydra),
]);
const NEXT = new Set<Term>([hydra('next'), hydra('nextPage')]);
const ADDRESS = new Set<Term>([schema('url'), dcat('landingPage')]);

export function membersIn(triples: readonly Triple[]): Set<Term> {
  const members = new Set<Term>();
  for (const [subject, predicate, object] of triples) {
    if (HAS_MEMBER.has(predicate)) members.add(object);
    else if (predicate === TYPE && MEMBER_TYPES.has(object)) members.add(subject);
  }
  return members;
}

/** Throws for RDF that is no catalogue, as an error report is, since that must not look like an empty one. */
export function readCatalogue(triples: readonly Triple[], url: string): CataloguePage {
  const members = membersIn(triples);
  const objectsOf = (test: (predicate: Term) => boolean): Term[] =>
    triples.flatMap(([, predicate, object]) => (test(predicate) ? [object] : []));
  const next = objectsOf((predicate) => NEXT.has(predicate)).filter((term) => valueOf(term).trim() !== '');
  if (
    members.size + next.length === 0 &&
    !objectsOf((predicate) => predicate === TYPE).some((type) => CATALOGUE_TYPES.has(type))
  ) {
    const remedy = 'To harvest other RDF, name its URL in a list.';
    throw new Problem('invalid', `${url} is RDF with no catalogue and no data set in it. ${remedy}`);
  }

  const described = new Set<Term>();
  const addresses = new Map<Term, Term>();
  for (const [subject, predicate, object] of triples) {
    if (ADDRESS.has(predicate)) addresses.set(subject, object);
    else if (predicate !== TYPE) described.add(subject);
  }
  const elsewhere = (things: Iterable<Term>): string[] =>
    [...things]
      .filter((thing) => !described.has(thing))
      .map((thing) => addresses.get(thing) ?? thing)
      .flatMap((address) => pageUrlOf(valueOf(address)) ?? []);
  const catalogues = objectsOf((predicate) => predicate === dcat('catalog')).filter(isIri);
  return {
    members,
    pages: entriesOf(elsewhere(members)),
    parts: entriesOf([...next.map((term) => nextUrlOf(term, url)), ...elsewhere(catalogues)]),
  };
}

function entriesOf(urls: readonly string[]): ListedUrl[] {
  return Array.from(new Set(urls), (url) => ({ url }));
}

/** CKAN writes it as a string. */
function nextUrlOf(term: Term, base: string): string {
  const url = pageUrlOf(valueOf(term), base);
  if (url) return url;
  throw new Problem(
    'invalid',
    `The next page of ${base}, ${quoted(valueOf(term))}, is no http or https URL.`,
  );
}
