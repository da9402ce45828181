import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Term } from '../../rdf/term.js';
import { formatCount } from '../format.js';
import { TermView } from './terms.js';

const FIRST_TRIPLES = 100;

interface Props {
  readonly label: string;
  /** Each is three N-Triples terms. */
  readonly triples: readonly (readonly string[])[];
}

/** Properties and values, under a heading for each subject. */
export function TripleTable({ label, triples }: Props): VNode {
  const [count, setCount] = useState(FIRST_TRIPLES);
  const bySubject = Map.groupBy(triples.slice(0, count) as Term[][], ([subject]) => subject);
  return (
    <>
      <div class="scrolls">
        <table class="triples" aria-label={label}>
          {[...bySubject].map(([subject, facts]) => (
            <tbody>
              <tr>
                <th scope="rowgroup" colSpan={2}>
                  <TermView term={subject} />
                </th>
              </tr>
              {facts.map(([, property, value]) => (
                <tr>
                  <td>
                    <TermView term={property} />
                  </td>
                  <td>
                    <TermView term={value} />
                  </td>
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
      {triples.length > count && (
        <button onClick={() => setCount(count * 5)}>Show more of the {formatCount(triples.length)}</button>
      )}
    </>
  );
}
