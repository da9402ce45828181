/** Writes what a wrapper read as triples. */

import type { Diagnostic } from '../../../diagnostic.js';
import { SiteTerms } from '../../../rdf/site-terms.js';
import type { Iri, Term, Triple } from '../../../rdf/term.js';
import { iri, literal } from '../../../rdf/term.js';
import { rdf, schema, xsd } from '../../../rdf/vocabulary.js';
import type { Reading } from '../../values/index.js';
import { readColumn } from '../../values/index.js';
import type { FieldMapping, Mapping } from '../definition/mapping.js';
import type { Wrapper } from '../definition/wrapper.js';
import type { Item } from './item.js';
import { recordsOf, textsOf } from './item.js';
import type { Scope } from './scope.js';
import { wordsOf } from './text.js';

export interface Facts {
  readonly triples: readonly Triple[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Thing {
  readonly subject: Iri;
  readonly item: Item;
}

/** The kinds of reading that each type takes. */
const ACCEPTED = {
  number: ['number', 'price', 'quantity'],
  price: ['price', 'number'],
  quantity: ['quantity', 'number'],
  date: ['date'],
};
const LINK_PROTOCOL = /^(?:https?|ftp|mailto|tel|file):$/;
const MAX_WORDS_IN_IRI = 8;

export function factsOf(wrapper: Wrapper, mapping: Mapping, items: readonly Item[], scope: Scope): Facts {
  const writer = new FactWriter(scope);
  const subject = iri(`${scope.page.url}#${wrapper.name}`);
  writer.write(
    mapping,
    wrapper.each === undefined ? items.map((item) => ({ subject, item })) : named(subject, items),
  );
  return { triples: [...writer.triples, ...writer.terms.declarations], diagnostics: writer.diagnostics };
}

/** The kind and the label of the site's own property, for a field that no ontology has one for. */
export function sitePropertyOf({ name, type }: FieldMapping): [kind: 'link' | 'attribute', label: string] {
  const isLink = typeof type === 'object' || type === 'link' || type === 'quantity';
  return [isLink ? 'link' : 'attribute', name.replaceAll('_', ' ')];
}

/** Names records by their first value, so that they keep their IRIs when others come and go. */
function named(parent: Iri, items: readonly Item[]): Thing[] {
  const counts = new Map<string, number>();
  return items.map((item) => {
    const [first = ''] = Object.keys(item).flatMap((name) => textsOf(item, name));
    const slug = slugOf(first);
    const count = (counts.get(slug) ?? 0) + 1;
    counts.set(slug, count);
    return { subject: below(parent, count > 1 ? `${slug}~${count}` : slug), item };
  });
}

function slugOf(text: string): string {
  return wordsOf(text).slice(0, MAX_WORDS_IN_IRI).join('-') || '-';
}

function below(parent: Iri, step: string): Iri {
  return `<${parent.slice(1, -1)}/${step}>`;
}

class FactWriter {
  readonly triples: Triple[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly terms: SiteTerms;

  constructor(private readonly scope: Scope) {
    this.terms = new SiteTerms(scope.page.url);
  }

  /** Writes things of one kind together, so that a clear value in one settles an ambiguous one in another. */
  write({ class: type, fields }: Mapping, things: readonly Thing[]): void {
    if (type) for (const { subject } of things) this.triples.push([subject, rdf('type'), type]);
    for (const field of fields) {
      if (things.every(({ item }) => !item[field.name]?.length)) continue;
      const property = field.property ?? this.terms.mint(...sitePropertyOf(field));
      if (typeof field.type === 'object') this.#writeRecords(field.name, field.type, property, things);
      else this.#writeValues(field, property, things);
    }
  }

  #writeRecords(name: string, mapping: Mapping, property: Iri, things: readonly Thing[]): void {
    const records = things.flatMap(({ subject, item }) => {
      const own = named(below(subject, slugOf(name)), recordsOf(item, name));
      for (const record of own) this.triples.push([subject, property, record.subject]);
      return own;
    });
    this.write(mapping, records);
  }

  #writeValues(field: FieldMapping, property: Iri, things: readonly Thing[]): void {
    const values = things.flatMap(({ subject, item }) =>
      textsOf(item, field.name).map((text) => ({ subject, text })),
    );
    const isTyped = typeof field.type === 'string' && field.type in ACCEPTED;
    const texts = values.map(({ text }) => text);
    const readings = isTyped ? readColumn(texts, this.scope.locale) : [];
    for (const [index, { subject, text }] of values.entries()) {
      const reading = readings[index];
      const object = reading ? this.#typed(field, subject, text, reading) : this.#untyped(field, text);
      if (object) this.triples.push([subject, property, object]);
    }
  }

  #untyped({ name, type }: FieldMapping, text: string): Term | undefined {
    if (type === 'thing') return this.terms.mint('thing', text);
    if (type !== 'link') return literal(text);
    const url = URL.parse(/^www\./i.test(text) ? `http://${text}` : text, this.scope.page.baseUrl);
    if (url && LINK_PROTOCOL.test(url.protocol)) return iri(url.href);
    this.#warn(
      'not-a-link',
      `${name}: "${text.slice(0, 80)}" is no address of a page or a file, and was left out.`,
    );
    return undefined;
  }

  #typed({ name, type }: FieldMapping, subject: Iri, text: string, reading: Reading): Term {
    if (type === 'date' && /^[12]\d{3}$/.test(text)) return literal(text, xsd('gYear'));
    if (!ACCEPTED[type as keyof typeof ACCEPTED].includes(reading.kind)) {
      const { diagnostic } = reading;
      if (diagnostic) {
        this.#warn(diagnostic.code, `${name}: ${diagnostic.message} A wrapper may also set "locale".`);
      } else {
        this.#warn(
          'value-not-typed',
          `${name}: "${text.slice(0, 80)}" is not a ${type as string}, so it stays text. Cut it out with "match".`,
        );
      }
      return literal(text);
    }
    if (type === 'price' && reading.currency) {
      this.triples.push([subject, schema('priceCurrency'), literal(reading.currency)]);
    }
    if (type !== 'quantity' || !reading.unit) return reading.literal;
    const quantity = below(below(subject, slugOf(name)), encodeURIComponent(text));
    this.triples.push(
      [quantity, rdf('type'), schema('QuantitativeValue')],
      [quantity, schema('value'), reading.literal],
      [quantity, schema('unitText'), literal(reading.unit)],
    );
    return quantity;
  }

  #warn(code: string, message: string): void {
    this.diagnostics.push({ severity: 'warning', code, message });
  }
}
