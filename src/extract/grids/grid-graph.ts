/**
 * Turns grids into OWL: an individual for each row, a class for what the rows are, a property for each column.
 * A row that links to a page of its site names that page, so identity joins it to the page's thing and the list's
 * attributes reach that (attribute propagation, after Weninger and Han).
 */

import type { GridView } from '../../api/tables.js';
import { plainName } from '../../language/labels.js';
import { likenessToPerson, TELLING_TITLE } from '../../language/people/index.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri, literal, valueOf } from '../../rdf/term.js';
import { owl, rdf, rdfs, schema } from '../../rdf/vocabulary.js';
import { keyOf } from '../navigation/paths.js';
import { headingsOf } from '../page-model/headings.js';
import type { Page } from '../page.js';
import { MinedTerms } from '../vocabulary/mined-terms.js';
import { ColumnFacts } from './column-facts.js';
import { columnNamesOf, DETAIL } from './column-names.js';
import type { Grid } from './grid.js';
import type { RowKind } from './row-kind.js';
import { rowKindOf } from './row-kind.js';

const [TYPE, LABEL, MENTIONS] = [rdf('type'), rdfs('label'), schema('mentions')];
const OWN_PAGE = schema('mainEntityOfPage');
const NAMED_INDIVIDUAL = owl('NamedIndividual');

/** The view, which the web app shows and table search reads, has only the first rows of a long table. */
const MAX_ROWS_IN_VIEW = 1000;
/** A name is cut to this length where it becomes part of an IRI. */
const MAX_KEY_LENGTH = 80;

export class GridGraph {
  readonly terms: MinedTerms;
  readonly triples: Triple[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly #url: URL;
  readonly #columns: ColumnFacts;
  /** How often each key has been used on this page. */
  readonly #uses = new Map<string, number>();

  constructor(private readonly page: Page) {
    this.terms = new MinedTerms(page.url);
    this.#url = new URL(page.url);
    this.#columns = new ColumnFacts(page, this);
  }

  add(grid: Grid): Omit<GridView, 'rowCount'> {
    const title = grid.title || 'Record';
    const kind = rowKindOf(grid, headingsOf(this.page).ofPage());
    const ownPages = grid.isOfPage ? [this.page.url] : this.#detailPagesOf(grid);
    const header = columnNamesOf(grid);
    const hasField = header.some((name, index) => index !== grid.keyColumn && name !== DETAIL);
    const saysNothing = grid.needsNames && !hasField && !kind.label && !kind.common && !kind.listedUnder;
    const rows = saysNothing || grid.isUnderstood ? [] : this.#addRows(grid, title, kind, ownPages);
    if (grid.needsNames && !grid.isUnderstood && header.includes(DETAIL)) {
      this.diagnostics.push(unnamedFieldNote(title));
    }
    const properties = header.map((name, index) => {
      if (name === DETAIL && grid.needsNames) return undefined;
      const column = {
        name: name.slice(0, MAX_KEY_LENGTH),
        rows,
        cells: grid.rows.map((row) => row[index]!),
        className: kind.common,
        scope: grid.title.slice(0, MAX_KEY_LENGTH),
      };
      const isKey = index === grid.keyColumn;
      const links = this.#columns.addLinks(column, isKey ? ownPages : undefined);
      return isKey ? undefined : (this.#columns.addValues(column) ?? links);
    });
    return {
      title,
      header,
      rows: grid.rows.slice(0, MAX_ROWS_IN_VIEW).map((row) => row.map((cell) => cell.text)),
      properties: properties.map((property) => (property ? valueOf(property) : null)),
    };
  }

  #addRows(grid: Grid, title: string, kind: RowKind, ownPages: readonly (string | undefined)[]): Iri[] {
    const rowClass = kind.label && this.terms.classNamed(kind.label, kind.common);
    const listedUnder = kind.listedUnder && this.terms.mint('attribute', 'Listed under');
    const page = iri(this.page.url);
    this.terms.declare('link', MENTIONS);
    // "Rent" in one table is not "Rent" in another, so a row's IRI holds its title and page as well.
    const place = `${this.#url.pathname.replace(/\.\w+$/, '')} ${this.#url.search} ${title}`;
    const table = valueOf(this.terms.iriOf('thing', place.replace(/[^\p{L}\p{N}-]+/gu, ' ')));
    const individuals = grid.rows.map((row, index) => {
      const label = row[grid.keyColumn ?? -1]?.text || row.find((cell) => cell.text)?.text || title;
      const ownPage = ownPages[index];
      const isThing = ownPage !== undefined && /\p{L}/u.test(label);
      const individual = isThing ? this.#thingOf(label, ownPage) : this.#rowOf(table, label);
      this.triples.push(
        [individual, TYPE, NAMED_INDIVIDUAL],
        [individual, LABEL, literal(label)],
        [page, MENTIONS, individual],
      );
      if (rowClass) this.triples.push([individual, TYPE, rowClass]);
      if (listedUnder) this.triples.push([individual, listedUnder, literal(title)]);
      // Among people, a row may be a vacancy or a secretariat.
      if (kind.common && (kind.common !== 'Person' || likenessToPerson(label) !== 'unlikely')) {
        this.triples.push(...this.terms.named(individual, kind.common, label));
      }
      if (ownPage) this.triples.push([individual, OWN_PAGE, iri(ownPage)]);
      return individual;
    });
    if (ownPages.some(Boolean)) this.triples.push([OWN_PAGE, TYPE, owl('ObjectProperty')]);
    return individuals;
  }

  /** The same in every list that links so. Its namesakes have other pages. */
  #thingOf(label: string, ownPage: string): Iri {
    const name = plainName(label, TELLING_TITLE.test(label) ? 'person' : undefined);
    return this.terms.iriOf('thing', `${name}--${keyOf(ownPage.slice(this.#url.origin.length))}`);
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
}

function unnamedFieldNote(title: string): Diagnostic {
  const message = `A field of the list "${title}" gave no facts, since nothing says what it is. Label it, as in "Room: 12", or teach a wrapper.`;
  return { severity: 'info', code: 'unnamed-field', message };
}
