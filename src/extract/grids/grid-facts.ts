/**
 * Turns grids into OWL 2 DL: a class for each title, an individual for each row, a property for each column.
 * A row that links to a page of its site is the individual that the page stands for, so the list's attributes
 * reach it (attribute propagation, after Weninger and Han).
 */
import type { GridsView, GridView } from '../../api/tables.js';
import type { Diagnostic } from '../../diagnostic.js';
import { singularOf } from '../../language/lemmas.js';
import { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri, literal, valueOf } from '../../rdf/term.js';
import { owl, rdf, rdfs, schema } from '../../rdf/vocabulary.js';
import type { PageResult } from '../extractor.js';
import { plainName } from '../navigation/names.js';
import type { Page } from '../page.js';
import type { Reading } from '../values/index.js';
import { localeOf, readColumn } from '../values/index.js';
import type { Grid } from './grid.js';
import { shareOf } from './grid.js';

const [TYPE, LABEL, MENTIONS] = [rdf('type'), rdfs('label'), schema('mentions')];
const OWN_PAGE = schema('mainEntityOfPage');
const NAMED_INDIVIDUAL = owl('NamedIndividual');

const MAX_ROWS_IN_VIEW = 1000;
/** A name is cut to this length where it becomes part of an IRI. */
const MAX_KEY_LENGTH = 80;
/** How tables write that there is no value. */
const NO_VALUE = /^(?:[-–—?.…]*|n\/a)$/i;
/** Digits in these columns are no numbers. */
const IDENTIFIER_HEADER = /\b(?:(?:tele)?phone|tel|fax|mobile|zip|post ?code|isbn|issn|version|release)\b/i;
/** A column is typed if this many of its cells are, so that the film "1917" stays a title. */
const MIN_TYPED_SHARE = 0.5;

export function factsOf(page: Page, grids: readonly Grid[]): PageResult<never, never> {
  if (grids.length === 0) return { triples: [] };
  const graph = new GridGraph(page);
  const view: GridsView = { grids: grids.map((grid) => graph.add(grid)) };
  return { triples: [...graph.terms.declarations, ...graph.triples], diagnostics: graph.diagnostics, view };
}

class GridGraph {
  readonly terms: SiteTerms;
  readonly triples: Triple[] = [[MENTIONS, TYPE, owl('ObjectProperty')]];
  readonly diagnostics: Diagnostic[] = [];
  readonly #url: URL;
  readonly #locale: string | undefined;
  /** How often each key has been used on this page. */
  readonly #uses = new Map<string, number>();
  readonly #ownPages = new Map<Iri, string>();

  constructor(private readonly page: Page) {
    this.terms = new SiteTerms(page.url);
    this.#url = new URL(page.url);
    this.#locale = localeOf(page);
  }

  add(grid: Grid): GridView {
    const title = grid.title || 'Record';
    const rows = this.#addRows(grid, title);
    const header = distinctNames(grid.header, title);
    const properties = header.map((name, column) =>
      column === grid.keyColumn ? undefined : this.#addColumn(grid, column, name, rows),
    );
    return {
      title,
      header: grid.header.map((name, column) => name || `Column ${column + 1}`),
      rows: grid.rows.slice(0, MAX_ROWS_IN_VIEW).map((row) => row.map((cell) => cell.text)),
      rowCount: grid.rows.length,
      properties: properties.map((property) => (property ? valueOf(property) : null)),
    };
  }

  #addRows(grid: Grid, title: string): Iri[] {
    const rowClass = grid.isOfPage ? undefined : this.terms.mint('class', singularOf(title));
    const ownPages = grid.isOfPage ? [this.page.url] : this.#detailPagesOf(grid);
    const page = iri(this.page.url);
    // "Rent" in one table is not "Rent" in another, so a row's IRI holds its title and page as well.
    const place = `${this.#url.pathname.replace(/\.\w+$/, '')} ${this.#url.search} ${title}`;
    const table = valueOf(this.terms.iriOf('thing', place.replace(/[^\p{L}\p{N}-]+/gu, ' ')));
    return grid.rows.map((row, index) => {
      const label = row[grid.keyColumn ?? -1]?.text || row.find((cell) => cell.text)?.text || title;
      const ownPage = ownPages[index];
      const individual = (ownPage && this.#thingOf(label, ownPage)) || this.#rowOf(table, label);
      this.triples.push(
        [individual, TYPE, NAMED_INDIVIDUAL],
        [individual, LABEL, literal(label)],
        [page, MENTIONS, individual],
      );
      if (rowClass) this.triples.push([individual, TYPE, rowClass]);
      if (ownPage) this.triples.push([individual, OWN_PAGE, iri(ownPage)]);
      return individual;
    });
  }

  /** What has a page is the thing that menus and sentences call by that name, unless a namesake came first. */
  #thingOf(label: string, ownPage: string): Iri | undefined {
    const thing = this.terms.iriOf(
      'thing',
      plainName(label, /^(?:dr|prof)\b/i.test(label) ? 'person' : undefined),
    );
    if (this.#ownPages.size === 0) this.triples.push([OWN_PAGE, TYPE, owl('ObjectProperty')]);
    if (!this.#ownPages.has(thing)) this.#ownPages.set(thing, ownPage);
    return this.#ownPages.get(thing) === ownPage && /\p{L}/u.test(label) ? thing : undefined;
  }

  #rowOf(table: string, label: string): Iri {
    const thing = this.terms.iriOf('thing', label.slice(0, MAX_KEY_LENGTH));
    const name = thing.slice(thing.lastIndexOf('/') + 1, -1);
    // Parsers would resolve `.` and `..` away.
    const address = `${table}/${name.startsWith('.') ? '_' : ''}${name}`;
    const uses = (this.#uses.get(address) ?? 0) + 1;
    this.#uses.set(address, uses);
    return iri(uses === 1 ? address : `${address}/${uses}`);
  }

  /** A page that several rows link to is the page of none of them. */
  #detailPagesOf({ rows, keyColumn = -1 }: Grid): (string | undefined)[] {
    const targets = rows.map((row) => {
      const href = row[keyColumn]?.href;
      const target = href === undefined ? null : URL.parse(href, this.page.baseUrl);
      const isElsewhere = target?.pathname !== this.#url.pathname || target.search !== this.#url.search;
      return target?.origin === this.#url.origin && isElsewhere ? target.href : undefined;
    });
    const isShared = new Map<string | undefined, boolean>();
    for (const target of targets) isShared.set(target, isShared.has(target));
    return targets.map((target) => (isShared.get(target) ? undefined : target));
  }

  /** An amount with a unit is kept as written, and as a number under a property that names the unit. */
  #addColumn(grid: Grid, column: number, name: string, rows: readonly Iri[]): Iri | undefined {
    const filled = rows.flatMap((row, index) => {
      const { text } = grid.rows[index]![column]!;
      return NO_VALUE.test(text) ? [] : [{ row, text }];
    });
    if (filled.length === 0) return undefined;
    const property = this.terms.mint('attribute', name);
    const texts = filled.map(({ text }) => text);
    const readings = this.#readingsOf(name, texts);
    for (const [index, { row, text }] of filled.entries()) {
      const reading = readings?.[index];
      const unit = reading?.currency ?? reading?.unit;
      if (reading && unit) {
        this.triples.push([row, this.terms.mint('attribute', withUnit(name, unit)), reading.literal]);
      }
      this.triples.push([row, property, reading && !unit ? reading.literal : literal(text)]);
    }
    return property;
  }

  #readingsOf(name: string, texts: readonly string[]): Reading[] | undefined {
    const couldBeTyped = shareOf(texts, (text) => /\d/.test(text)) >= MIN_TYPED_SHARE;
    if (!couldBeTyped || IDENTIFIER_HEADER.test(name)) return undefined;
    const readings = readColumn(texts, this.#locale);
    if (shareOf(readings, ({ kind, diagnostic }) => kind !== 'text' || diagnostic) < MIN_TYPED_SHARE) {
      return undefined;
    }
    const doubt = readings.find((reading) => reading.diagnostic)?.diagnostic;
    if (doubt) this.diagnostics.push({ ...doubt, message: `In the column "${name}", ${doubt.message}` });
    return readings;
  }
}

/** "1 byte" and "2 bytes" share a property. */
function withUnit(name: string, unit: string): string {
  const isSingular =
    /^(?:\p{Ll}*(?:byte|met(?:er|re)|gram|lit(?:er|re))|mile|second|minute|hour|day|week|month|year|page)$/u;
  return `${name} (${isSingular.test(unit) ? `${unit}s` : unit})`;
}

/** Columns without a name, or with the same one, must not share a property. */
function distinctNames(header: readonly string[], title: string): string[] {
  const uses = new Map<string, number>();
  return header.map((written, column) => {
    const name = written.slice(0, MAX_KEY_LENGTH);
    const count = (uses.get(name.toLowerCase()) ?? 0) + 1;
    uses.set(name.toLowerCase(), count);
    if (!name) return `${title} column ${column + 1}`;
    return count === 1 ? name : `${name} ${count}`;
  });
}
