/** The kinds of thing: the main ones as cards, and all of them as a list. */

import type { VNode } from 'preact';
import type { Kinds } from '../../api/browse.js';
import { hrefOf, useAddress } from '../address.js';
import { get } from '../api.js';
import { Page, Table } from '../components/page.js';
import { Pager, useOffset } from '../components/pager.js';
import { Await } from '../components/states.js';
import { formatCount, formatShare } from '../format.js';
import { GuessesLeftOut, useLayers } from '../guesses.js';
import { useLoaded } from '../use-loaded.js';
import { browseHref } from './addresses.js';
import { WordFilter } from './word-filter.js';

type Item = Kinds['items'][number];

const MAX_CARDS = 12;
const SORTS_ON_A_CARD = 2;
const OTHER_KINDS = 8;
const KINDS_PER_PAGE = 25;
const NAMED_PROPERTIES = 3;
const PROPERTIES_OF_A_KIND = 12;

export function KindCards(): VNode {
  const layers = useLayers();
  const kinds = useLoaded((signal) => get<Kinds>('api/kinds', { layers }, signal), [layers]);
  return (
    <Await loaded={kinds}>
      {({ total, items }) => {
        const main = items.filter(({ role }) => role === 'main');
        const cards = (main.length > 0 ? main : items).slice(0, MAX_CARDS);
        const others = items
          .filter((kind) => kind.role === 'own' && !cards.includes(kind))
          .slice(0, OTHER_KINDS);
        return (
          <>
            {main.length === 0 && <GuessesLeftOut />}
            <ul class="kinds">
              {cards.map((kind) => (
                <Card
                  kind={kind}
                  sorts={items.filter((sort) => sort.broader === kind.iri && sort.role === 'narrower')}
                />
              ))}
            </ul>
            <p class="other-kinds">
              {others.length > 0 && <span class="muted">In the sites’ own words:</span>}
              {others.map((kind) => (
                <a href={browseHref(kind)}>
                  {kind.label} <small>{formatCount(kind.count)}</small>
                </a>
              ))}
              {total > cards.length && <a href={hrefOf('browse')}>All {formatCount(total)} kinds</a>}
            </p>
          </>
        );
      }}
    </Await>
  );
}

function Card({ kind, sorts }: { kind: Item; sorts: readonly Item[] }): VNode {
  const shown = sorts.slice(0, SORTS_ON_A_CARD);
  return (
    <li>
      <a href={browseHref(kind)}>
        <span>{kind.plural}</span> <strong>{formatCount(kind.count)}</strong>
      </a>
      {shown.length > 0 && (
        <small>{shown.map((sort) => `${sort.plural} ${formatCount(sort.count)}`).join(' · ')}</small>
      )}
    </li>
  );
}

export function KindList(): VNode {
  const { q } = useAddress().parameters;
  const query = {
    q,
    layers: useLayers(),
    offset: useOffset(),
    limit: KINDS_PER_PAGE,
    properties: PROPERTIES_OF_A_KIND,
  };
  const kinds = useLoaded((signal) => get<Kinds>('api/kinds', query, signal), [query]);
  return (
    <Page title="Kinds of thing" lead="Each opens as a table.">
      <WordFilter label="Filter the kinds" />
      <Await loaded={kinds}>
        {({ total, items }) =>
          total === 0 ? (
            <div class="empty">
              <p>{q ? `No kind has “${q}” in its name.` : 'No site has described anything yet.'}</p>
              <GuessesLeftOut />
            </div>
          ) : (
            <div class="kind-list">
              <Table
                label="Kinds"
                header={['Kind', 'Things', 'Properties', 'Named by']}
                rows={items.map((kind) => [
                  <a href={browseHref(kind)}>{kind.plural}</a>,
                  formatCount(kind.count),
                  <Properties {...kind} />,
                  <small>{kind.site ?? vocabularyOf(kind)}</small>,
                ])}
              />
              <Pager size={KINDS_PER_PAGE} total={total} />
            </div>
          )
        }
      </Await>
    </Page>
  );
}

function Properties({ plural, properties = [], propertyCount = 0 }: Item): VNode | null {
  if (properties.length === 0) return null;
  return (
    <details>
      <summary>
        {properties
          .slice(0, NAMED_PROPERTIES)
          .map(({ label }) => label)
          .join(', ')}
        {propertyCount > NAMED_PROPERTIES && ` and ${formatCount(propertyCount - NAMED_PROPERTIES)} more`}
      </summary>
      <Table
        label={`Properties of ${plural}`}
        header={['Property', 'Filled', 'Examples']}
        rows={properties.map(({ label, share, examples }) => [
          label,
          formatShare(share),
          <small>{examples.map((example) => example.label ?? example.value).join(' · ')}</small>,
        ])}
      />
      {propertyCount > properties.length && <small>The others are among the columns of its table.</small>}
    </details>
  );
}

function vocabularyOf({ iri }: Item): string {
  return URL.parse(iri)?.host || iri.split(':').at(-2) || '';
}
