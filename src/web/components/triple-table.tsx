import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Term } from '../../rdf/term.js';
import { formatCount } from '../format.js';
import { Table } from './page.js';
import { TermView } from './terms.js';

const FIRST_TRIPLES = 100;

/** Each triple is three N-Triples terms. */
export function TripleTable({
  label,
  triples,
}: {
  label: string;
  triples: readonly (readonly string[])[];
}): VNode {
  const [count, setCount] = useState(FIRST_TRIPLES);
  const rows = triples
    .slice(0, count)
    .map((triple, index) =>
      triple.map((term, position) =>
        position === 0 && term === triples[index - 1]?.[0] ? '' : <TermView term={term as Term} />,
      ),
    );
  return (
    <>
      <Table label={label} header={['Subject', 'Property', 'Value']} rows={rows} />
      {triples.length > count && (
        <button onClick={() => setCount(count * 5)}>Show more of the {formatCount(triples.length)}</button>
      )}
    </>
  );
}
