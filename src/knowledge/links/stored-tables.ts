/** Reads tables back from the graphs of the `tables` and `records` extractors. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri, Literal, Term, Triple } from '../../rdf/term.js';
import { isIri, isLiteral, localNameOf, valueOf } from '../../rdf/term.js';
import { owl, PREFIXES, rdf, rdfs, schema, skos } from '../../rdf/vocabulary.js';

export interface StoredColumn {
  readonly property: Iri;
  readonly name: string;
  /** By row. */
  readonly values: Map<Iri, Literal>;
}

export interface StoredTable {
  /** None for a table about its page's own thing. */
  readonly rowClass: Iri | undefined;
  readonly title: string;
  /** Each row's label. */
  readonly rows: Map<Iri, string>;
  readonly columns: Map<Iri, StoredColumn>;
}

const [TYPE, LABEL] = [rdf('type'), rdfs('label')];
const NAMED_INDIVIDUAL = owl('NamedIndividual');
/** A row that was merged into another keeps its name as an `altLabel`. */
const NAMING = new Set([LABEL, skos('altLabel'), ...['name', 'givenName', 'familyName'].map(schema)]);
/** Longer cells name nothing, and are not worth holding in memory. */
export const MAX_VALUE_LENGTH = 200;

export function tablesIn(triples: readonly Triple[]): StoredTable[] {
  const labels = new Map<Term | undefined, string>();
  const classes = new Map<Term, Iri>();
  for (const [subject, predicate, object] of triples) {
    if (predicate === LABEL) labels.set(subject, valueOf(object));
    if (predicate === TYPE && isIri(object) && !object.startsWith(PREFIXES.owl, 1)) {
      // The site's own class says more than schema.org's.
      if (!classes.has(subject) || !object.startsWith(PREFIXES.schema, 1)) classes.set(subject, object);
    }
  }

  const tables = new Map<Iri | undefined, StoredTable>();
  const tableOfRow = new Map<Term, StoredTable>();
  for (const [row, , object] of triples) {
    if (object !== NAMED_INDIVIDUAL || !isIri(row)) continue;
    const rowClass = classes.get(row);
    const table = getOrInsert(tables, rowClass, () => ({
      rowClass,
      title: labels.get(rowClass) ?? (rowClass ? localNameOf(rowClass) : ''),
      rows: new Map(),
      columns: new Map(),
    }));
    table.rows.set(row, labels.get(row) ?? '');
    tableOfRow.set(row, table);
  }
  for (const [row, property, value] of triples) {
    const columns = tableOfRow.get(row)?.columns;
    if (!columns || NAMING.has(property) || !isLiteral(value) || value.length > MAX_VALUE_LENGTH) continue;
    const name = labels.get(property) ?? localNameOf(property);
    const column = getOrInsert(columns, property, () => ({ property, name, values: new Map() }));
    column.values.set(row as Iri, value);
  }
  // An export has its rows in no fixed order.
  return [...tables.values()].map((table) => ({
    ...table,
    rows: new Map([...table.rows].sort(([one], [other]) => (one < other ? -1 : 1))),
  }));
}
