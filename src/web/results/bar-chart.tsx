import type { VNode } from 'preact';
import type { Term } from '../../rdf/term.js';
import { datatypeOf, isLiteral, valueOf } from '../../rdf/term.js';
import { TermView } from '../components/terms.js';
import { formatCount } from '../format.js';
import type { Rows } from './answer.js';
import { useLabels } from './labels.js';

const MAX_BARS = 40;

export function numberOf(term: Term | undefined): number {
  const isNumber =
    term && isLiteral(term) && /#(?:\w*integer|decimal|double|float)>$/i.test(datatypeOf(term));
  return isNumber ? Number(valueOf(term)) : Number.NaN;
}

/** The last column that holds counts, if the rows have something else to name them by. */
export function countColumnOf({ columns, rows }: Rows): number | undefined {
  const column = columns.findLastIndex((_name, index) => rows.every((row) => numberOf(row[index]) >= 0));
  return column >= 0 && columns.length > 1 && columns.length <= 3 && rows.length > 1 ? column : undefined;
}

export function BarChart({ answer }: { answer: Rows }): VNode {
  const countColumn = countColumnOf(answer) ?? 1;
  const bars = answer.rows
    .slice(0, MAX_BARS)
    .map((row) => ({ name: row[countColumn === 0 ? 1 : 0], count: numberOf(row[countColumn]) }));
  const labels = useLabels(bars.map((bar) => bar.name));
  return (
    <>
      <Bars
        bars={bars.map(({ name, count }) => ({
          name: <TermView term={name} label={name && labels.get(name)} />,
          count,
        }))}
      />
      {answer.rows.length > MAX_BARS && <p class="muted">The first {MAX_BARS} rows are shown.</p>}
    </>
  );
}

export function Bars({ bars }: { bars: readonly { name: VNode; count: number }[] }): VNode {
  const greatest = Math.max(...bars.map((bar) => bar.count)) || 1;
  return (
    <ul class="bars">
      {bars.map(({ name, count }) => (
        <li>
          <span>{name}</span>
          <span class="bar" style={{ width: `${(100 * count) / greatest}%` }} />
          <span class="count">{formatCount(count)}</span>
        </li>
      ))}
    </ul>
  );
}
