/** Reads tables back from the graphs of the `tables` and `records` extractors. */
import { isSiteTerm } from '../../rdf/site-terms.js';
import type { Iri, Literal, Term, Triple } from '../../rdf/term.js';
import { isIri, isLiteral, valueOf } from '../../rdf/term.js';
import { rdf, rdfs } from '../../rdf/vocabulary.js';

export interface StoredColumn {
  readonly property: Iri;
  readonly name: string;
  /** By row. */
  readonly values: Map<Iri, Literal>;
}

export interface StoredTable {
  readonly rowClass: Iri;
  readonly title: string;
  /** Each row's label. */
  readonly rows: Map<Iri, string>;
  readonly columns: Map<Iri, StoredColumn>;
}

const [TYPE, LABEL] = [rdf('type'), rdfs('label')];
/** Longer cells name nothing, and are not worth holding in memory. */
const MAX_VALUE_LENGTH = 200;

export function tablesIn(triples: readonly Triple[], pageUrl: string): StoredTable[] {
  const labels = new Map<Term, string>();
  for (const [subject, predicate, object] of triples)
    if (predicate === LABEL) labels.set(subject, valueOf(object));

  const tables = new Map<Iri, StoredTable>();
  const tableOfRow = new Map<Term, StoredTable>();
  for (const [row, predicate, rowClass] of triples) {
    if (predicate !== TYPE || !isIri(row) || !isIri(rowClass) || !isSiteTerm(rowClass, pageUrl)) continue;
    const table = tables.get(rowClass) ?? {
      rowClass,
      title: labels.get(rowClass) ?? '',
      rows: new Map(),
      columns: new Map(),
    };
    table.rows.set(row, labels.get(row) ?? '');
    tables.set(rowClass, table);
    tableOfRow.set(row, table);
  }
  for (const [row, property, value] of triples) {
    const columns = tableOfRow.get(row)?.columns;
    if (!columns || property === LABEL || !isLiteral(value) || value.length > MAX_VALUE_LENGTH) continue;
    if (!columns.has(property))
      columns.set(property, { property, name: labels.get(property) ?? '', values: new Map() });
    columns.get(property)!.values.set(row as Iri, value);
  }
  return [...tables.values()];
}
