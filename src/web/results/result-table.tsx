import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Term } from '../../rdf/term.js';
import { valueOf } from '../../rdf/term.js';
import { hrefWith, useAddress } from '../address.js';
import { Pager, Table } from '../components/page.js';
import { TermView } from '../components/terms.js';
import { formatCount } from '../format.js';
import type { Row, Rows } from './answer.js';
import { useLabels } from './labels.js';

const ROWS_PER_PAGE = 50;
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

export function ResultTable({ columns, rows }: Rows): VNode {
  const { sort, descending, from } = useAddress().parameters;
  const sorted = useMemo(
    () => sortRows(rows, columns.indexOf(sort ?? ''), descending ? -1 : 1),
    [rows, sort, descending],
  );
  const start = Math.max(0, Math.min(Number(from) || 0, rows.length - 1));
  const end = Math.min(start + ROWS_PER_PAGE, rows.length);
  const shown = sorted.slice(start, end);
  const labels = useLabels(shown.flat());

  const header = columns.map((column) => {
    const isAscending = column === sort && !descending;
    return (
      <a
        href={hrefWith({ sort: column, descending: isAscending ? 'yes' : undefined, from: undefined })}
        title={`Sort by ${column}`}
      >
        {column}
        {column === sort && (isAscending ? ' ▲' : ' ▼')}
      </a>
    );
  });
  return (
    <>
      <Table
        label="Results"
        header={header}
        rows={shown.map((row) =>
          row.map((term) => <TermView key={term} term={term} label={term && labels.get(term)} />),
        )}
      />
      <Pager
        previous={start > 0 && hrefWith({ from: Math.max(0, start - ROWS_PER_PAGE) })}
        next={end < rows.length && hrefWith({ from: end })}
      >
        {formatCount(start + 1)} to {formatCount(end)} of {formatCount(rows.length)}
      </Pager>
    </>
  );
}

function sortRows(rows: readonly Row[], column: number, direction: number): readonly Row[] {
  return column < 0 ? rows : rows.toSorted((one, other) => direction * compare(one[column], other[column]));
}

function compare(one: Term | undefined, other: Term | undefined): number {
  const difference = amountOf(one) - amountOf(other);
  return Number.isNaN(difference)
    ? COLLATOR.compare(one ? valueOf(one) : '', other ? valueOf(other) : '')
    : difference;
}

/** Pages give most numbers as text, where the collator would put 9.5 before 9.25. */
function amountOf(term: Term | undefined): number {
  return Number((term && valueOf(term).trim()) || Number.NaN);
}
