/**
 * Joins a row to the thing of its name in the site's menus and sentences, if no other row of the site has that
 * name. "Lisbon" in one table of cities is the Lisbon of the text; "Rent" in a table for each city is not one thing.
 */

import type { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import type { StoredTable } from './stored-tables.js';
import { propagated } from './stored-tables.js';

export class Namesakes<Site extends { readonly terms: SiteTerms }> {
  readonly #rows = new Map<Iri, { site: Site; table: StoredTable; row: Iri } | 'several'>();

  constructor(private readonly things: ReadonlySet<Term>) {}

  add(table: StoredTable, site: Site): void {
    for (const [row, label] of table.rows) {
      const thing = site.terms.iriOf('thing', label);
      if (this.things.has(thing) && !table.pages.has(row)) {
        this.#rows.set(thing, this.#rows.has(thing) ? 'several' : { site, table, row });
      }
    }
  }

  *links(): Generator<[Site, Triple]> {
    for (const [thing, only] of this.#rows) {
      if (only === 'several') continue;
      for (const triple of propagated(only.table, only.row, thing)) yield [only.site, triple];
    }
  }
}
