/**
 * Joins a row to the thing of its name in the site's menus and sentences, if no other row of the site has that
 * name. "Lisbon" in one table of cities is the Lisbon of the text; "Rent" in a table for each city is not one thing.
 * Nor is the method "stop" the sign "Stop": the spelling must agree, and for a single word the kinds must too.
 */

import type { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { localNameOf } from '../../rdf/term.js';
import type { DescribedEntity } from './described-entities.js';
import { kindsNamed } from './described-entities.js';
import type { StoredTable } from './stored-tables.js';
import { propagated } from './stored-tables.js';

/** All that the name finder tells apart. */
const NAME_TYPES = new Set(['person', 'organization', 'place']);

export class Namesakes<Site extends { readonly terms: SiteTerms }> {
  readonly #rows = new Map<Iri, { site: Site; table: StoredTable; row: Iri } | 'several'>();
  readonly #classes: ReadonlyMap<Iri, ReadonlySet<Iri>>;

  constructor(
    private readonly labels: ReadonlyMap<Term, ReadonlySet<string>>,
    entities: readonly Pick<DescribedEntity, 'id' | 'classes'>[],
  ) {
    this.#classes = new Map(entities.map(({ id, classes }) => [id, classes]));
  }

  add(table: StoredTable, site: Site): void {
    for (const [row, label] of table.rows) {
      const thing = site.terms.iriOf('thing', label);
      if (!this.labels.get(thing)?.has(label) || table.pages.has(row)) continue;
      if (label.includes(' ') || mayBeOneKind(table.rowClass, this.#classes.get(thing))) {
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

/** A bare "Place" fits any heading that names no other type. A class of its own must end in the heading's noun. */
function mayBeOneKind(rowClass: Iri | undefined, classes: ReadonlySet<Iri> | undefined): boolean {
  if (!rowClass || !classes) return true;
  const [rowKinds, kinds] = [headKindsOf(rowClass), [...classes].flatMap(headKindsOf)];
  if (rowKinds.some((kind) => kinds.includes(kind))) return true;
  return kinds.every((kind) => NAME_TYPES.has(kind)) && !rowKinds.some((kind) => NAME_TYPES.has(kind));
}

function headKindsOf(term: Iri): string[] {
  return kindsNamed(localNameOf(term).toLowerCase().split('_').at(-1)!);
}
