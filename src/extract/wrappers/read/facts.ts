/** Writes what a wrapper read as triples. */

import { getOrInsert } from '../../../collections/get-or-insert.js';
import type { Diagnostic } from '../../../problems/diagnostic.js';
import { quote } from '../../../rdf/repair.js';
import { SiteTerms } from '../../../rdf/site-terms.js';
import type { Iri, Term, Triple } from '../../../rdf/term.js';
import { datatypeOf, iri, isLiteral, literal, localNameOf } from '../../../rdf/term.js';
import { rdf, schema, xsd } from '../../../rdf/vocabulary.js';
import { fitted, typedLiteral } from '../../ranges.js';
import { readStatedTime } from '../../stated-time.js';
import type { Reading } from '../../values/index.js';
import { readColumn } from '../../values/index.js';
import type { FieldMapping, Mapping } from '../definition/mapping.js';
import type { Wrapper } from '../definition/wrapper.js';
import { readsLink } from '../definition/wrapper.js';
import type { Find } from './item.js';
import { findsOf, hitsOf } from './item.js';
import type { Link } from './links.js';
import { addressOf, contactOf, linkAround, linkOf } from './links.js';
import type { Hit } from './rule.js';
import type { Scope } from './scope.js';
import { wordsOf } from './text.js';

export interface Facts {
  readonly triples: readonly Triple[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Thing {
  readonly subject: Iri;
  readonly find: Find;
}

/** The kinds of reading that each type takes. */
const ACCEPTED = {
  number: ['number', 'price', 'quantity'],
  price: ['price', 'number'],
  quantity: ['quantity', 'number'],
  date: ['date'],
};
const NAMING_PROPERTY = /^(?:name|title|headline|label)$/i;
const MAX_WORDS_IN_IRI = 8;
const LINK_PROTOCOL = /^(?:https?|ftp|mailto|tel|file):/;
/** What a page shows where a thing has no such value. It would join all those things. */
const NO_KEY = /^(?:[^\p{L}\p{N}]*|n\/?a|none|unknown|tb[acd]|mailto:)$/iu;

export const OWN_PAGE = schema('mainEntityOfPage');

export function factsOf(wrapper: Wrapper, mapping: Mapping, finds: readonly Find[], scope: Scope): Facts {
  const writer = new FactWriter(scope);
  const subject = iri(`${scope.page.url}#${wrapper.name}`);
  if (wrapper.each !== undefined) writer.writeRecords(mapping, named(subject, finds, mapping));
  else if (finds[0]) {
    writer.write(mapping, [{ subject, find: finds[0] }]);
    writer.triples.push([subject, OWN_PAGE, iri(scope.page.url)]);
  }
  return { triples: [...writer.triples, ...writer.terms.declarations], diagnostics: writer.diagnostics };
}

/** Names records by their key or first value, so that they keep their IRIs when others come and go. */
function named(parent: Iri, finds: readonly Find[], { key }: Mapping): Thing[] {
  const counts = new Map<string, number>();
  return finds.map((find) => {
    const [first] = [key ?? [], Object.keys(find)].flat().flatMap((name) => hitsOf(find, name));
    const slug = slugOf(first?.text ?? '');
    const count = (counts.get(slug) ?? 0) + 1;
    counts.set(slug, count);
    return { subject: below(parent, count > 1 ? `${slug}~${count}` : slug), find };
  });
}

function slugOf(text: string): string {
  return wordsOf(text).slice(0, MAX_WORDS_IN_IRI).join('-') || '-';
}

function below(parent: Iri, step: string): Iri {
  return `<${parent.slice(1, -1)}/${step}>`;
}

/** Whether a field holds its thing's own name, and not that of another thing. */
export function isNaming({ property, label }: FieldMapping): boolean {
  return NAMING_PROPERTY.test(property ? localNameOf(property) : label);
}

class FactWriter {
  readonly triples: Triple[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly terms: SiteTerms;

  constructor(private readonly scope: Scope) {
    this.terms = new SiteTerms(scope.page.url);
  }

  /** Writes things of one kind together, so that a clear value in one settles an ambiguous one in another. */
  write({ class: type, key, fields }: Mapping, things: readonly Thing[]): void {
    if (type) for (const { subject } of things) this.triples.push([subject, rdf('type'), type]);
    for (const field of fields) {
      if (typeof field.type === 'object') this.#writeNested(field, field.type, things);
      else this.#writeValues(field, things);
      if (field.name === key) this.#writeKeys(field, things);
    }
  }

  /** A record whose name is a link is the thing of that page, unless others link there too. */
  writeRecords(mapping: Mapping, records: readonly Thing[]): void {
    this.write(mapping, records);
    const name = mapping.fields.find(isNaming)?.name ?? '';
    const byPage = new Map<string, Iri[]>();
    for (const { subject, find } of records) {
      const [hit] = hitsOf(find, name);
      const link = hit && linkAround(hit, this.scope);
      if (link) getOrInsert(byPage, link.url, () => []).push(subject);
    }
    for (const [url, subjects] of byPage) {
      if (subjects.length === 1) this.triples.push([subjects[0]!, OWN_PAGE, iri(url)]);
    }
  }

  #writeNested(field: FieldMapping, mapping: Mapping, things: readonly Thing[]): void {
    const records = things.flatMap(({ subject, find }) => {
      const own = named(below(subject, slugOf(field.name)), findsOf(find, field.name), mapping);
      for (const record of own) this.#state(subject, field, record.subject);
      return own;
    });
    this.writeRecords(mapping, records);
  }

  #writeKeys({ name, label, type }: FieldMapping, things: readonly Thing[]): void {
    for (const { subject, find } of things) {
      for (const hit of hitsOf(find, name).filter(({ text }) => !NO_KEY.test(text))) {
        const value =
          contactOf(hit) ?? (type === 'link' ? addressOf(hit, this.scope) : undefined) ?? hit.text;
        this.triples.push([subject, schema('identifier'), this.terms.keyOf(label, value)]);
      }
    }
  }

  #writeValues(field: FieldMapping, things: readonly Thing[]): void {
    const values = things.flatMap(({ subject, find }) =>
      hitsOf(find, field.name).map((hit) => ({ subject, hit })),
    );
    const isTyped = typeof field.type === 'string' && field.type in ACCEPTED && values.length > 0;
    const texts = values.map(({ hit }) => hit.text);
    const readings = isTyped ? readColumn(texts, this.scope.locale) : [];
    for (const [index, { subject, hit }] of values.entries()) {
      const reading = readings[index];
      const object = reading ? this.#typed(field, subject, hit.text, reading) : this.#untyped(field, hit);
      if (object) this.#state(subject, field, object);
    }
  }

  #state(subject: Iri, { property, label }: FieldMapping, object: Term): void {
    const predicate = property ?? this.terms.mint(isLiteral(object) ? 'attribute' : 'link', label);
    this.triples.push([subject, predicate, object]);
  }

  #untyped(field: FieldMapping, hit: Hit): Term | undefined {
    const { type, range } = field;
    const link = field.followsLinks ? linkOf(hit, this.scope) : undefined;
    if (link) return this.#thing(link.text, link);
    const contact = contactOf(hit);
    if (type === 'thing') return this.#thing(contact ?? hit.text);
    if (type === 'link') return this.#link(field, hit, contact);
    const text =
      contact ?? (readsLink(hit) && range.takesOnlyText ? addressOf(hit, this.scope) : undefined) ?? hit.text;
    if (text === '') return undefined;
    return typedLiteral(text, range.datatypes, this.scope.locale) ?? literal(text);
  }

  /** Namesakes that link to different pages are different things. */
  #thing(name: string, link?: Link): Iri {
    const target = link?.url.replace(new URL(this.scope.page.url).origin, '').replaceAll('/', ' ');
    const thing = this.terms.mint('thing', name, target === undefined ? name : `${name} ${target}`);
    this.triples.push([thing, schema('name'), literal(name)]);
    if (link) this.triples.push([thing, OWN_PAGE, iri(link.url)]);
    return thing;
  }

  #link({ name, range }: FieldMapping, hit: Hit, contact: string | undefined): Term | undefined {
    const address = addressOf(hit, this.scope);
    if (contact !== undefined && (range.takesLiterals || !address)) {
      return contact ? literal(contact) : undefined;
    }
    if (address && LINK_PROTOCOL.test(address)) return iri(address);
    const outcome = address ? 'was left out' : 'stays text';
    this.#warn(
      'not-a-link',
      `${name}: ${quote(hit.text)} is no address of a page or a file, and ${outcome}.`,
    );
    return address ? undefined : literal(hit.text);
  }

  #typed(field: FieldMapping, subject: Iri, text: string, reading: Reading): Term {
    const { name, type, range } = field;
    const isAccepted = ACCEPTED[type as keyof typeof ACCEPTED].includes(reading.kind);
    // A year's field may hold a whole date, and a date's field a year.
    const mayBeDate =
      type === 'date' ||
      (type === 'number' && /year$/i.test(field.property ? localNameOf(field.property) : ''));
    const date =
      reading.kind === 'date' ? reading.literal : mayBeDate && readStatedTime(text, this.scope.locale).value;
    const value = isAccepted ? reading.literal : mayBeDate && date;
    if (!value) return this.#asText(field, text, reading);

    if (type === 'price' && reading.currency) {
      this.triples.push([subject, schema('priceCurrency'), literal(reading.currency)]);
    }
    if (type !== 'quantity' || !reading.unit || !range.takesResources) {
      // Under schema.org's `Number`, an integer stays one.
      const fits = datatypeOf(value) === xsd('integer') && range.datatypes.includes(xsd('decimal'));
      return fits ? value : (fitted(value, range.datatypes) ?? this.#asText(field, text, reading));
    }
    const quantity = below(below(subject, slugOf(name)), encodeURIComponent(text));
    this.triples.push(
      [quantity, rdf('type'), schema('QuantitativeValue')],
      [quantity, schema('value'), reading.literal],
      [quantity, schema('unitText'), literal(reading.unit)],
    );
    return quantity;
  }

  #asText({ name, type, range }: FieldMapping, text: string, { diagnostic }: Reading): Term {
    if (diagnostic) {
      const advice = diagnostic.code === 'ambiguous-value' ? ' A wrapper may also set "locale".' : '';
      this.#warn(diagnostic.code, `${name}: ${diagnostic.message}${advice}`);
    } else {
      const expected = range.datatypes.map(localNameOf).join(' or ') || (type as string);
      this.#warn(
        'value-not-typed',
        `${name}: ${quote(text)} is no ${expected}, so it stays text. Cut it out with "match".`,
      );
    }
    return literal(text);
  }

  #warn(code: string, message: string): void {
    this.diagnostics.push({ severity: 'warning', code, message });
  }
}
