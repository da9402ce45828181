/** OpenGraph, Dublin Core and citation `meta` tags, which all speak of the page itself. */

import type { Element } from 'domhandler';
import { readPeople } from '../../language/people/index.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { blankNode, iri, literal } from '../../rdf/term.js';
import { dcterms, PREFIXES, rdf, schema } from '../../rdf/vocabulary.js';
import { isAddress } from '../addresses.js';
import type { Page } from '../page.js';
import { closest } from '../tree.js';

const OPEN_GRAPH = /^(og|article|book|profile|music|video|product):([\w:.-]+)$/i;
const DUBLIN_CORE = /^(?:dc|dcterms|dct)[.:](?:([a-z]+)\.)?([a-z]+)$/i;

/** Settings for other companies' apps, which are no facts about the page. */
const APP_SETTINGS = /^(?:fb|al|twitter):/i;

const OPEN_GRAPH_LINK = /^(?:url|image|audio|video|see_also)$|:(?:secure_)?url$/;

/** Pages write these in any letter case; all other terms of Dublin Core are in lower case. */
const CAMEL_CASE_TERMS = new Map(
  `accessRights accrualMethod accrualPeriodicity accrualPolicy bibliographicCitation conformsTo dateAccepted
  dateCopyrighted dateSubmitted educationLevel hasFormat hasPart hasVersion instructionalMethod isFormatOf isPartOf
  isReferencedBy isReplacedBy isRequiredBy isVersionOf rightsHolder tableOfContents`
    .split(/\s+/)
    .map((term) => [term.toLowerCase(), term]),
);

/** The tags that scholarly search engines read, without their `citation_`, and schema.org's names for them. */
const CITATION_PROPERTIES = new Map(
  Object.entries({
    title: 'name',
    abstract: 'abstract',
    date: 'datePublished',
    publication_date: 'datePublished',
    doi: 'identifier',
    pmid: 'identifier',
    arxiv_id: 'identifier',
    isbn: 'isbn',
    issn: 'issn',
    volume: 'volumeNumber',
    issue: 'issueNumber',
    firstpage: 'pageStart',
    lastpage: 'pageEnd',
    keywords: 'keywords',
    language: 'inLanguage',
    reference: 'citation',
    technical_report_number: 'reportNumber',
  }),
);

/** Those whose value is the name of another thing: the property, and the thing's type. */
const CITATION_THINGS = new Map(
  Object.entries({
    author: ['author', 'Person'],
    publisher: ['publisher', 'Organization'],
    dissertation_institution: ['sourceOrganization', 'Organization'],
    technical_report_institution: ['sourceOrganization', 'Organization'],
    journal_title: ['isPartOf', 'Periodical'],
    conference_title: ['isPartOf', 'CreativeWork'],
    inbook_title: ['isPartOf', 'Book'],
    author_institution: ['affiliation', 'Organization'],
  } as const),
);

/** One comma may part a family name from a given name. */
const MAY_LIST_SEVERAL = /;| and | & |,[^,]+,/;

export interface MetaTags {
  readonly triples: Triple[];
  /** The elements that were read, which the RDFa reader can pass over. */
  readonly elements: Set<Element>;
}

export function readMetaTags(page: Page): MetaTags {
  const tags: MetaTags = { triples: [], elements: new Set() };
  const citation: [string, string][] = [];
  for (const element of page.elements) {
    if (element.name !== 'meta' || closest(element, setsSubject)) continue;
    const value = element.attribs.content?.trim();
    for (const name of [element.attribs.property?.trim(), element.attribs.name?.trim()]) {
      if (!name) continue;
      const predicate = openGraphProperty(name) ?? dublinCoreProperty(name);
      const isCitation = /^citation_/i.test(name);
      if (!predicate && !isCitation && !APP_SETTINGS.test(name)) continue;
      tags.elements.add(element);
      if (value && predicate) tags.triples.push([iri(page.url), predicate, objectOf(name, value, page)]);
      if (!value || !isCitation) continue;
      const tag = name.slice('citation_'.length).toLowerCase();
      if (tag === 'author' || tag === 'authors') {
        for (const each of authorsIn(value)) citation.push(['author', each]);
      } else citation.push([tag, value]);
    }
  }
  return { ...tags, triples: [...tags.triples, ...citationTriples(citation, page)] };
}

/** Each author should have a tag, but some pages list them all in one. */
function authorsIn(value: string): string[] {
  const people = MAY_LIST_SEVERAL.test(value) ? readPeople(value.replace(/\s+/g, ' ')) : undefined;
  return people?.map(({ text }) => text) ?? [value];
}

function setsSubject({ name, attribs }: Element): boolean {
  return (
    name !== 'html' && name !== 'head' && (attribs.typeof ?? attribs.about ?? attribs.resource) !== undefined
  );
}

function openGraphProperty(name: string): Iri | undefined {
  const [, prefix, local] = OPEN_GRAPH.exec(name.toLowerCase()) ?? [];
  if (!prefix) return undefined;
  return iri(prefix === 'og' ? PREFIXES.og + local : `http://ogp.me/ns/${prefix}#${local}`);
}

/** `DC.date.issued` is an older way to write `issued`; other refinements, as in `DC.creator.PersonalName`, are not. */
function dublinCoreProperty(name: string): Iri | undefined {
  const [, general, last] = DUBLIN_CORE.exec(name.toLowerCase()) ?? [];
  if (!last) return undefined;
  const isTerm =
    CAMEL_CASE_TERMS.has(last) ||
    /^(?:created|issued|modified|available|valid|abstract|alternative|spatial|temporal|license)$/.test(last);
  const term = general && !isTerm ? general : last;
  return dcterms(CAMEL_CASE_TERMS.get(term) ?? term);
}

function objectOf(name: string, value: string, page: Page): Term {
  const isLink = /^og:/i.test(name) && OPEN_GRAPH_LINK.test(name.slice('og:'.length).toLowerCase());
  return isLink ? linkOf(value, page) : literal(value);
}

function linkOf(reference: string, page: Page): Term {
  const url = isAddress(reference) && URL.parse(reference, page.baseUrl);
  return url ? iri(url.href) : literal(reference);
}

function citationTriples(tags: readonly [string, string][], page: Page): Triple[] {
  const work = iri(page.url);
  const triples: Triple[] = tags.some(([name]) => name === 'title')
    ? [[work, rdf('type'), schema('ScholarlyArticle')]]
    : [];
  let author: Triple[0] | undefined;
  for (const [index, [name, value]] of tags.entries()) {
    const property = CITATION_PROPERTIES.get(name);
    const thing = CITATION_THINGS.get(name);
    const node = blankNode(`citation${index}`);
    // An institution belongs to the author before it.
    const holder = name === 'author_institution' ? author : work;
    if (name === 'author') author = node;
    if (property) {
      triples.push([work, schema(property), literal(value)]);
    } else if (thing && holder) {
      triples.push(
        [holder, schema(thing[0]), node],
        [node, rdf('type'), schema(thing[1])],
        [node, schema('name'), literal(value)],
      );
    } else if (name === 'pdf_url') {
      triples.push([work, schema('encoding'), linkOf(value, page)]);
    }
  }
  return triples;
}
