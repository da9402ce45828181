/** Microdata as triples, by the algorithm of the W3C Note "Microdata to RDF" (second edition), on the tree. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { textContent } from 'domutils';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { untypedNumber } from '../../rdf/number-forms.js';
import { quote } from '../../rdf/repair.js';
import type { Iri, Literal, Resource, Term, Triple } from '../../rdf/term.js';
import { blankNode, iri, isLiteral, languageText, literal } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import { isUrlTemplate } from '../addresses.js';
import type { Facts } from '../extractor.js';
import type { Page } from '../page.js';
import { positionIn } from '../source-position.js';
import { readStatedTime } from '../stated-time.js';
import { closest, tokensOf } from '../tree.js';

const URL_ATTRIBUTES = new Map([
  ...['a', 'area', 'link'].map((name) => [name, 'href'] as const),
  ...['audio', 'embed', 'iframe', 'img', 'source', 'track', 'video'].map((name) => [name, 'src'] as const),
  ['object', 'data'],
]);

/** From the Note's registry: the vocabularies that a type's own IRI does not give away. */
const REGISTERED_VOCABULARIES =
  /^(?:https?:\/\/(?:www\.)?schema\.org\/|http:\/\/microformats\.org\/profile\/hcard)/;
const ADDITIONAL_TYPE = /^<https?:\/\/(?:www\.)?schema\.org\/additionalType>$/;
const ABSOLUTE = /^[a-z][a-z\d+.-]*:/i;

/** `readText` gives the value of an element that has none in an attribute. */
export function readMicrodata(page: Page, readText: (element: Element) => string = textContent): Facts {
  return new MicrodataReader(page, readText).read();
}

class MicrodataReader {
  readonly #page: Page;
  readonly #readText: (element: Element) => string;
  readonly #triples: Triple[] = [];
  readonly #diagnostics: Diagnostic[] = [];
  readonly #subjects = new Map<Element, Resource>();
  readonly #unfinished = new Set<Element>();
  #byId: Map<string | undefined, Element> | undefined;

  constructor(page: Page, readText: (element: Element) => string) {
    this.#page = page;
    this.#readText = readText;
  }

  read(): Facts {
    const items = this.#page.elements.filter(({ attribs }) => attribs.itemscope !== undefined);
    // An item that is a property of nothing still says what it says.
    for (const item of [...items.filter((element) => !isProperty(element)), ...items]) {
      this.#item(item, undefined);
    }
    return { triples: this.#triples, diagnostics: this.#diagnostics };
  }

  #item(item: Element, outerVocabulary: string | undefined): Resource {
    const known = this.#subjects.get(item);
    if (this.#unfinished.has(item)) this.#warn(item, 'Through itemref, this item is a property of itself.');
    if (known) return known;
    this.#unfinished.add(item);
    const { itemid, itemtype } = item.attribs;
    const subject =
      (itemid?.trim() && this.#resolve(itemid, item)) || blankNode(`item${this.#subjects.size}`);
    this.#subjects.set(item, subject);

    const types = tokensOf(itemtype).flatMap((type) => this.#absoluteType(type, item) ?? []);
    for (const type of types) this.#triples.push([subject, rdf('type'), iri(type)]);
    const vocabulary = types[0] ? vocabularyOf(types[0]) : outerVocabulary;

    for (const element of this.#propertiesOf(item)) {
      const value = this.#value(element, vocabulary);
      if (!value) continue;
      for (const name of tokensOf(element.attribs.itemprop)) {
        const predicate = this.#predicate(name, vocabulary);
        this.#triples.push([subject, predicate, value]);
        if (ADDITIONAL_TYPE.test(predicate) && !isLiteral(value)) {
          this.#triples.push([subject, rdf('type'), value]);
        }
      }
      for (const name of tokensOf(element.attribs['itemprop-reverse'])) {
        if (isLiteral(value)) {
          this.#warn(element, `The reverse property ${quote(name)} was left out: its value is text.`);
        } else this.#triples.push([value, this.#predicate(name, vocabulary), subject]);
      }
    }
    this.#unfinished.delete(item);
    return subject;
  }

  #propertiesOf(item: Element): Set<Element> {
    const properties = new Set<Element>();
    const visit = (element: Element): void => {
      if (element !== item && isProperty(element)) properties.add(element);
      if (element.attribs.itemscope === undefined) visitChildren(element);
    };
    const visitChildren = (element: Element): void => {
      for (const child of element.children) if (isTag(child)) visit(child);
    };
    visitChildren(item);
    for (const id of new Set(tokensOf(item.attribs.itemref))) {
      this.#byId ??= new Map(
        this.#page.elements.toReversed().map((element) => [element.attribs.id, element]),
      );
      const referenced = this.#byId.get(id);
      if (referenced) visit(referenced);
      else this.#warn(item, `itemref names ${quote(id)}, but no element has that id.`);
    }
    return properties;
  }

  #value(element: Element, vocabulary: string | undefined): Term | undefined {
    const { name, attribs } = element;
    if (attribs.itemscope !== undefined) return this.#item(element, vocabulary);
    if (attribs.content !== undefined) return textIn(element, attribs.content);
    const urlAttribute = URL_ATTRIBUTES.get(name);
    const url = urlAttribute && attribs[urlAttribute];
    // An empty reference would lead to the page itself, which a link may mean but an image does not.
    if (url?.trim() === '' && urlAttribute !== 'href') return undefined;
    if (url !== undefined) return isUrlTemplate(url) ? literal(url) : this.#resolve(url, element);
    if ((name === 'data' || name === 'meter') && attribs.value !== undefined) {
      return untypedNumber(attribs.value) ?? literal(attribs.value);
    }
    if (name !== 'time') return textIn(element, this.#readText(element));
    const time = attribs.datetime ?? this.#readText(element);
    return readStatedTime(time, undefined).value ?? textIn(element, time);
  }

  #predicate(name: string, vocabulary: string | undefined): Iri {
    if (ABSOLUTE.test(name)) return iri(name);
    return iri((vocabulary ?? `${this.#page.baseUrl.replace(/#.*/s, '')}#`) + name);
  }

  #absoluteType(type: string, item: Element): string | undefined {
    if (ABSOLUTE.test(type)) return type;
    const name = /^(?:\/\/)?(?:www\.)?schema\.org\/(\w+)$/.exec(type)?.[1];
    this.#warn(
      item,
      `The itemtype ${quote(type)} is no absolute URL, and was ${name ? 'completed' : 'left out'}.`,
    );
    return name && `https://schema.org/${name}`;
  }

  #resolve(reference: string, element: Element): Iri | undefined {
    // An absolute one stays as it is spelt, as it does in the other syntaxes.
    const address = ABSOLUTE.test(reference)
      ? reference.trim()
      : URL.parse(reference, this.#page.baseUrl)?.href;
    if (address === undefined) this.#warn(element, `${quote(reference)} is no URL, and was left out.`);
    return address === undefined ? undefined : iri(address);
  }

  #warn(element: Element, message: string): void {
    const position = positionIn(this.#page, element.startIndex ?? 0);
    this.#diagnostics.push({ severity: 'warning', code: 'microdata-invalid', message, ...position });
  }
}

function isProperty({ attribs }: Element): boolean {
  return attribs.itemprop !== undefined || attribs['itemprop-reverse'] !== undefined;
}

function vocabularyOf(type: string): string {
  const stem = REGISTERED_VOCABULARIES.exec(type)?.[0] ?? /^[^#]*#|^.*\//.exec(type)?.[0] ?? type;
  return /[/#]$/.test(stem) ? stem : `${stem}#`;
}

function textIn(element: Element, text: string): Literal {
  const tagged = closest(element, ({ attribs }) => attribs.lang !== undefined);
  return languageText(text, tagged?.attribs.lang);
}
