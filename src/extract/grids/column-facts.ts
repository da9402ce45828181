/** States the cells of a grid: under schema.org's property where a column plainly has one, else under the site's. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { repairIri } from '../../rdf/repair-iri.js';
import type { Iri, Literal, Term, Triple } from '../../rdf/term.js';
import { iri, isLiteral, literal, valueOf } from '../../rdf/term.js';
import { addressIn } from '../addresses.js';
import type { Page } from '../page.js';
import type { Reading } from '../values/index.js';
import { dateLiteral, localeOf, readColumn } from '../values/index.js';
import type { MinedTerms } from '../vocabulary/mined-terms.js';
import { DETAIL } from './column-names.js';
import { contactPropertyOf, datePropertyOf, isPriceColumn } from './common-properties.js';
import type { Cell } from './grid.js';
import { hasValue, shareOf } from './grid.js';
import { listedValuesOf } from './listed-values.js';

export interface GridColumn {
  readonly name: string;
  /** Each row's individual and cell. */
  readonly rows: readonly Iri[];
  readonly cells: readonly Cell[];
  /** The name of schema.org's class for the rows. */
  readonly className: string | undefined;
  /** Keeps the details of one list apart from those of another. */
  readonly scope: string;
}

/** Digits in these columns are no numbers. */
const IDENTIFIER_HEADER =
  /\b(?:(?:tele)?phone|tel|fax|mobile|zip|post ?code|isbn|issn|version|release(?! date))\b/i;
/** A column is typed if this many of its cells are, so that the film "1917" stays a title. */
const MIN_TYPED_SHARE = 0.5;
const YEAR = /^[12]\d{3}$/;

export class ColumnFacts {
  readonly #locale: string | undefined;

  constructor(
    private readonly page: Page,
    private readonly graph: { terms: MinedTerms; triples: Triple[]; diagnostics: Diagnostic[] },
  ) {
    this.#locale = localeOf(page);
  }

  /** Gives the property of the column's first value. */
  addValues(column: GridColumn): Iri | undefined {
    const { name, rows, cells } = column;
    const filled = [...rows.keys()].filter((index) => hasValue(cells[index]!));
    const listed = listedValuesOf(
      name,
      filled.map((index) => cells[index]!.text),
    );
    const values = filled.flatMap((index, place) =>
      (cells[index]!.values ?? listed[place]!).map((text) => ({ row: rows[index]!, text })),
    );
    const readings = this.#readingsOf(
      name,
      values.map(({ text }) => text),
    );
    let first: Iri | undefined;
    for (const [index, { row, text }] of values.entries()) {
      const reading = readings?.[index];
      const facts = this.#commonFactsOf(column, text, reading) ?? this.#ownFactsOf(column, text, reading);
      for (const [property, value] of facts) this.graph.triples.push([row, property, value]);
      first ??= facts[0]![0];
    }
    return first;
  }

  /**
   * What a column links to. A link to write or to call gives its address as text. The key column comes with
   * `ownPages`: a name that links anywhere else gives the thing's `schema:url`.
   */
  addLinks({ name, rows, cells }: GridColumn, ownPages?: readonly (string | undefined)[]): Iri | undefined {
    const { terms, triples } = this.graph;
    let property: Iri | undefined;
    for (const [index, row] of rows.entries()) {
      const { text, href, addresses = href === undefined ? [] : [href] } = cells[index]!;
      for (const address of addresses) {
        const value = linkedValueOf(address, this.page);
        if (!value || valueOf(value) === ownPages?.[index] || text.includes(valueOf(value))) continue;
        const common = contactPropertyOf(name, valueOf(value));
        if (!isLiteral(value)) {
          property = ownPages && href ? terms.common('link', 'url') : terms.mint('link', `${name} link`);
        } else {
          property = common ? terms.common('attribute', common) : terms.mint('attribute', `${name} address`);
        }
        triples.push([row, property, value]);
      }
    }
    return property;
  }

  #commonFactsOf(
    { name, className }: GridColumn,
    text: string,
    reading: Reading | undefined,
  ): [Iri, Literal][] | undefined {
    const common = (property: string): Iri => this.graph.terms.common('attribute', property);
    const contact = contactPropertyOf(name, text);
    if (contact) return [[common(contact), literal(text)]];
    if (reading?.kind === 'price' && isPriceColumn(name)) {
      const price: [Iri, Literal] = [common('price'), reading.literal];
      // A sign that several currencies share is kept as the page writes it.
      const [currency] = reading.currency ? [] : this.#ownFactsOf({ name, scope: '' }, text, reading);
      return [price, currency ?? [common('priceCurrency'), literal(reading.currency!)]];
    }
    const isYear = reading !== undefined && YEAR.test(text);
    const date = reading?.kind === 'date' || isYear ? datePropertyOf(name, className) : undefined;
    return date ? [[common(date), isYear ? dateLiteral(text) : reading!.literal]] : undefined;
  }

  /** An amount with a unit is kept as written, and as a number under a property that names the unit. */
  #ownFactsOf(
    { name, scope }: Pick<GridColumn, 'name' | 'scope'>,
    text: string,
    reading: Reading | undefined,
  ): [Iri, Literal][] {
    const mint = (label: string): Iri =>
      this.graph.terms.mint('attribute', label, name === DETAIL ? `${scope}--${label}` : label);
    const unit = reading?.currency ?? reading?.unit;
    if (!reading || !unit) return [[mint(name), reading?.literal ?? literal(text)]];
    return [
      [mint(name), literal(text)],
      [mint(withUnit(name, unit)), reading.literal],
    ];
  }

  #readingsOf(name: string, texts: readonly string[]): Reading[] | undefined {
    const couldBeTyped = shareOf(texts, (text) => /\d/.test(text)) >= MIN_TYPED_SHARE;
    if (!couldBeTyped || IDENTIFIER_HEADER.test(name)) return undefined;
    const readings = readColumn(texts, this.#locale);
    if (shareOf(readings, ({ kind, diagnostic }) => kind !== 'text' || diagnostic) < MIN_TYPED_SHARE) {
      return undefined;
    }
    const doubt = readings.find((reading) => reading.diagnostic)?.diagnostic;
    if (doubt) {
      this.graph.diagnostics.push({ ...doubt, message: `In the column "${name}", ${doubt.message}` });
    }
    return readings;
  }
}

/** Nothing for a link that runs a script or leads to the top of the page. */
function linkedValueOf(href: string, page: Page): Term | undefined {
  const url = /^#?$/.test(href.trim()) ? null : URL.parse(href, page.baseUrl);
  if (url && /^(?:https?|ftp):$/.test(url.protocol)) return iri(repairIri(url.href) ?? url.href);
  const address = addressIn(href);
  return address && address !== href ? literal(address) : undefined;
}

/** "1 byte" and "2 bytes" share a property. */
function withUnit(name: string, unit: string): string {
  const isSingular =
    /^(?:\p{Ll}*(?:byte|met(?:er|re)|gram|lit(?:er|re))|mile|second|minute|hour|day|week|month|year|page)$/u;
  return `${name} (${isSingular.test(unit) ? `${unit}s` : unit})`;
}
