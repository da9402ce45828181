import type { VNode } from 'preact';
import type { GridView } from '../../api/tables.js';
import { spreadsheetCell } from '../../text/spreadsheet-cell.js';
import { formatCount, shorten } from '../format.js';
import { Table } from './page.js';

const SHOWN_ROWS = 30;

/** A page's table or list of records. */
export function Grid({ grid }: { grid: GridView }): VNode {
  const { title, header, rows, rowCount } = grid;
  const shown = rows.slice(0, SHOWN_ROWS);
  return (
    <section>
      <div class="toolbar">
        <strong>{title || 'Untitled'}</strong>
        <small>
          {shown.length < rowCount && `${shown.length} of `}
          {formatCount(rowCount, 'row')}
        </small>
        <button class="link downloads" onClick={() => download(grid)}>
          {rows.length < rowCount ? `Download ${formatCount(rows.length, 'row')} as CSV` : 'Download CSV'}
        </button>
      </div>
      <Table
        label={title || 'Table'}
        header={header}
        rows={shown.map((row) => row.map((cell) => shorten(cell, 200)))}
      />
    </section>
  );
}

function download({ title, header, rows }: GridView): void {
  const lines = [header, ...rows].map(
    (row) => `${row.map((cell) => spreadsheetCell(cell.replaceAll('"', '""'))).join()}\r\n`,
  );
  const href = URL.createObjectURL(new Blob(['\uFEFF', ...lines], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: `${title || 'table'}.csv` }).click();
  URL.revokeObjectURL(href);
}
