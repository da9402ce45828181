/** Gives parsed annotations their meaning in the provider's ontology. */

import type { Element } from 'domhandler';
import type { OntologyTerms, TermKind } from '../../rdf/ontology-terms.js';
import { quote } from '../../rdf/repair.js';
import type { SiteTermKind } from '../../rdf/site-terms.js';
import { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Resource, Term, Triple } from '../../rdf/term.js';
import { blankNode, iri, isLiteral, literal, localNameOf, valueOf } from '../../rdf/term.js';
import { PREFIXES, rdf, xsd } from '../../rdf/vocabulary.js';
import { addressIn, isAddress, isUrlTemplate } from '../addresses.js';
import { textOf } from '../page-model/text.js';
import type { Page } from '../page.js';
import type { Range } from '../ranges.js';
import { ANY_VALUE, rangeOf, typedLiteral } from '../ranges.js';
import { readStatedTime } from '../stated-time.js';
import { collapseSpace } from '../tree.js';
import { isClosedToPages, refusalOf } from '../trust.js';
import { localeOf } from '../values/index.js';
import type { Description, Relationship, Token } from './syntax.js';
import { Mistake } from './syntax.js';

/** The annotated element, and where its findings go. */
export interface Place {
  readonly element: Element;
  /** The `name` or `id` that `tag` stands for here. */
  readonly tagName: string | undefined;
  report(severity: 'error' | 'warning', code: string, message: string, offset: number): void;
}

const LINK_KEYWORDS = new Set(['page', 'tag', 'href']);

/** The shipped vocabularies, which are complete, so a name that they lack is a slip. */
const CLOSED_NAMESPACES = [PREFIXES.ka, PREFIXES.schema];

export class Interpreter {
  readonly #page: Page;
  readonly #ontology: OntologyTerms;
  readonly #siteTerms: SiteTerms;
  readonly #locale: string | undefined;
  readonly #triples: Triple[] = [];

  constructor(page: Page, ontology: OntologyTerms) {
    this.#page = page;
    this.#ontology = ontology;
    this.#siteTerms = new SiteTerms(page.url);
    this.#locale = localeOf(page);
  }

  get triples(): Triple[] {
    return [...this.#triples, ...this.#siteTerms.declarations];
  }

  add(statement: Description | Relationship, place: Place): void {
    reporting(place, () =>
      'subject' in statement ? this.#describe(statement, place) : this.#relate(statement, place),
    );
  }

  #describe({ subject, className, attributes }: Description, place: Place): void {
    const thing = this.#subject(subject, place);
    if (className) {
      reporting(place, () => this.#triples.push([thing, rdf('type'), this.#class(className, place)]));
    }
    for (const { name, value } of attributes) reporting(place, () => this.#assign(thing, name, value, place));
  }

  #relate({ name, objects }: Relationship, place: Place): void {
    if (objects.length === 2) {
      return this.#assign(this.#subject(objects[0]!, place), name, objects[1]!, place, true);
    }
    const values = objects.map((object) => this.#value(object, ANY_VALUE, place, true));
    const node = blankNode(`relationship${this.#triples.length}`);
    // A property cannot be a node's class, so the site gets a class of the same name.
    const isProperty = name.kind === 'word' && this.#ontology.find(name.text)?.kind === 'property';
    const type = isProperty ? this.#siteTerms.mint('class', name.text) : this.#class(name, place);
    this.#triples.push([node, rdf('type'), type]);
    values.forEach((value, index) => this.#triples.push([node, rdf(`_${index + 1}`), value]));
  }

  #assign(subject: Resource, name: Token, written: Token, place: Place, prefersUrl = false): void {
    const known = this.#lookUp(name, 'property', place);
    const declared = known && this.#ontology.get(known);
    const value = this.#value(
      written,
      declared ? rangeOf(declared, this.#ontology) : ANY_VALUE,
      place,
      prefersUrl,
    );
    this.#triples.push([
      subject,
      known ?? this.#coin(name, isLiteral(value) ? 'attribute' : 'link', place),
      value,
    ]);
  }

  #class(name: Token, place: Place): Iri {
    return this.#lookUp(name, 'class', place) ?? this.#coin(name, 'class', place);
  }

  #lookUp(name: Token, kind: TermKind, place: Place): Iri | undefined {
    if (name.kind === 'word') return this.#ontology.find(name.text, kind)?.iri;
    const term = this.#expand(name);
    if (this.#ontology.get(term)) return term;
    const namespace = CLOSED_NAMESPACES.find((candidate) => term.startsWith(candidate, 1));
    const local = localNameOf(term);
    const initial = kind === 'class' ? local.charAt(0).toUpperCase() : local.charAt(0).toLowerCase();
    const respelt = [
      this.#ontology.find(local, kind)?.iri,
      iri(`${namespace}${initial}${local.slice(1)}`),
    ].find((other) => other?.toLowerCase() === term.toLowerCase() && this.#ontology.get(other));
    if (namespace && !respelt) {
      place.report(
        'warning',
        'unknown-name',
        `<${name.text}> is not in its vocabulary. Check its spelling.`,
        name.offset,
      );
    }
    return respelt ?? term;
  }

  #coin(name: Token, kind: SiteTermKind, place: Place): Iri {
    const sort = kind === 'class' ? 'class' : 'property';
    const nearest = this.#ontology.nearest(name.text, sort);
    const hint = nearest ? ` Did you mean "${nearest}"?` : '';
    const message = `The ontology has no ${sort} ${quote(name.text)}, so it was kept as a term of this site.${hint}`;
    place.report('warning', 'unknown-name', message, name.offset);
    return this.#siteTerms.mint(kind, name.text);
  }

  #subject(token: Token, place: Place): Iri {
    if (token.kind === 'word' && keywordOf(token) !== 'body' && !isLink(token)) {
      throw new Mistake(
        `${quote(token.text)} is no object. Write page, tag, href or a URL in quotes.`,
        token.offset,
      );
    }
    return token.kind === 'quoted' ? this.#resolve(token.text, token) : this.#resource(token, place);
  }

  /** Where the range allows both, a link is a resource and text is a literal. */
  #value(token: Token, range: Range, place: Place, prefersUrl: boolean): Term {
    const isQuotedUrl =
      token.kind === 'quoted' && (prefersUrl ? /^(?:\w+:|[./#])\S+$/ : /^https?:\/\/\S+$/).test(token.text);
    if (token.kind === 'quoted' && isUrlTemplate(token.text) && !/\s/.test(token.text)) {
      return literal(token.text);
    }
    if (range.takesResources && (!range.takesLiterals || isLink(token) || isQuotedUrl)) {
      return this.#resource(token, place);
    }

    const written = isLink(token) ? valueOf(this.#resource(token, place)) : this.#text(token, place);
    const text = /\s/.test(written) ? written : addressIn(written);
    if (range === ANY_VALUE && token.kind === 'word' && /^-?\d+(?:\.\d+)?$/.test(token.text)) {
      return literal(text, xsd(text.includes('.') ? 'decimal' : 'integer'));
    }
    if (range === ANY_VALUE && /^(?:true|false)$/.test(keywordOf(token) ?? '')) {
      return literal(text.toLowerCase(), xsd('boolean'));
    }
    if (range === ANY_VALUE && token.kind === 'word' && /^\d{4}-\d\d-\d\d/.test(token.text)) {
      const { value, diagnostic } = readStatedTime(text, undefined);
      if (diagnostic) place.report('warning', diagnostic.code, diagnostic.message, token.offset);
      return value ?? literal(text);
    }
    // A number in the annotation itself is written the same way on every page.
    const isCode = token.kind === 'word' && /^-?\d+\.\d+$/.test(token.text);
    const value = typedLiteral(text, range.datatypes, isCode ? 'en' : this.#locale);
    if (value) return value;
    const expected = range.datatypes.map(localNameOf).join(' or ');
    throw new Mistake(
      `${quote(text)} cannot be read as one ${expected}. Write the value plainly, as in year=1996 or "1996-12-31".`,
      token.offset,
    );
  }

  /** Words in place of a URL name a thing of this site. */
  #resource(token: Token, place: Place): Iri {
    if (token.kind === 'bracketed') return this.#expand(token);
    const keyword = keywordOf(token);
    if (keyword === 'page') return iri(this.#page.url);
    if (keyword === 'tag') {
      if (place.tagName === undefined) {
        throw new Mistake('"tag" needs a name or id on this element.', token.offset);
      }
      return this.#resolve(`${this.#page.url}#${place.tagName}`, token);
    }
    if (keyword === 'href') {
      const { href } = place.element.attribs;
      if (href === undefined) {
        throw new Mistake('"href" needs an href attribute on this element.', token.offset);
      }
      return this.#resolve(href, token);
    }
    const text = this.#text(token, place);
    const isUrl =
      /^(?:https?:\/\/|mailto:|urn:)\S+$/i.test(text) || (token.kind === 'quoted' && isAddress(text));
    return isUrl ? this.#resolve(text, token) : this.#siteTerms.mint('thing', text);
  }

  #text(token: Token, place: Place): string {
    const isBody = keywordOf(token) === 'body';
    const text = isBody ? textOf(place.element) : collapseSpace(token.text);
    if (text === '') {
      throw new Mistake(isBody ? 'The element has no text for "body".' : 'The value is empty.', token.offset);
    }
    if (token.kind === 'word' && !isBody && !/^(?:[+-]?\d|(?:true|false)$)/i.test(text)) {
      const message = `${quote(text)} is none of page, tag, href and body, and was read as text. Put text in quotes.`;
      place.report('warning', 'unquoted-text', message, token.offset);
    }
    return text;
  }

  #resolve(reference: string, token: Token): Iri {
    const url = URL.parse(reference, this.#page.baseUrl);
    if (!url) throw new Mistake(`${quote(reference)} is no URL.`, token.offset);
    return permitted(iri(url.href), token);
  }

  #expand(name: Token): Iri {
    const term = this.#ontology.expand(name.text);
    if (term) return permitted(term, name);
    throw new Mistake(
      `<${name.text}> has no known prefix. Write a name such as <schema:Person>, or a whole IRI.`,
      name.offset,
    );
  }
}

/** One part of a statement may make no sense while the others do. */
function reporting(place: Place, work: () => unknown): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    place.report('error', 'annotation-value', error.message, error.offset);
  }
}

function permitted(term: Iri, token: Token): Iri {
  if (isClosedToPages(term)) throw new Mistake(refusalOf(term).message, token.offset);
  return term;
}

function keywordOf(token: Token): string | undefined {
  return token.kind === 'word' ? token.text.toLowerCase() : undefined;
}

function isLink(token: Token): boolean {
  return token.kind === 'bracketed' || LINK_KEYWORDS.has(keywordOf(token) ?? '');
}
