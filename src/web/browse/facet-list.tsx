/** The values by which a table can be narrowed. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Facet, Facets } from '../../api/browse.js';
import { iri } from '../../rdf/term.js';
import { hrefWith } from '../address.js';
import type { Parameters } from '../api.js';
import { get } from '../api.js';
import { Failure } from '../components/states.js';
import { formatCount, shorten } from '../format.js';
import { useLastValue, useLoaded } from '../use-loaded.js';

const FIRST_VALUES = 6;
const MORE_VALUES = 50;
const NAME_LENGTH = 70;
/** As in the style sheet: below this the facets stand above the table, and start folded. */
const WIDE = '(width >= 52rem)';

export function FacetList({ selection }: { selection: Parameters }): VNode {
  const loaded = useLoaded(
    (signal) => get<Facets>('api/browse/facets', { ...selection, limit: FIRST_VALUES }, signal),
    [selection],
  );
  const facets = useLastValue(loaded)?.facets;
  const [isOpen, setOpen] = useState(matchMedia(WIDE).matches);
  return (
    <details
      class="facets"
      open={isOpen}
      aria-busy={!loaded.value}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>Narrow down</summary>
      {loaded.error ? (
        <Failure error={loaded.error} retry={loaded.reload} />
      ) : (
        !facets && <p class="loading">Counting…</p>
      )}
      {facets?.length === 0 && <p class="muted">No values to choose from.</p>}
      {facets?.map((facet) => (
        <FacetValues key={facet.iri} facet={facet} selection={selection} />
      ))}
    </details>
  );
}

function FacetValues({ facet, selection }: { facet: Facet; selection: Parameters }): VNode {
  const [containing, setContaining] = useState<string>();
  const query = { ...selection, property: iri(facet.iri), containing, limit: MORE_VALUES };
  const more = useLoaded(
    async (signal) =>
      containing === undefined ? undefined : get<Facets>('api/browse/facets', query, signal),
    [query],
  );
  const { values, hasMore } = useLastValue(more)?.facets[0] ?? facet;
  return (
    <section aria-label={facet.label}>
      <h2>{facet.label}</h2>
      {containing !== undefined && (
        <input
          type="search"
          aria-label={`Find a value of ${facet.label}`}
          placeholder="Find…"
          maxLength={200}
          onInput={(event) => setContaining(event.currentTarget.value.trim())}
        />
      )}
      <ul>
        {values.map(({ label, count, isChosen, where }) => (
          <li>
            <a href={hrefWith({ where, from: undefined })} aria-current={isChosen || undefined}>
              <span>{shorten(label, NAME_LENGTH)}</span> <span class="count">{formatCount(count)}</span>
            </a>
          </li>
        ))}
      </ul>
      {more.error && <Failure error={more.error} retry={more.reload} />}
      {values.length === 0 && <small>No value has these letters.</small>}
      {hasMore && containing !== undefined && <small>Type to find the others.</small>}
      {hasMore && containing === undefined && (
        <button class="link" onClick={() => setContaining('')}>
          More…
        </button>
      )}
    </section>
  );
}
