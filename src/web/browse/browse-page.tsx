/** The things of one kind as a table. The server filters, sorts and pages it. */

import type { VNode } from 'preact';
import type { Cell, Property, ThingTable } from '../../api/browse.js';
import { iri } from '../../rdf/term.js';
import { hrefOf, hrefWith, navigate, useAddress } from '../address.js';
import type { Parameters } from '../api.js';
import { get, withQuery } from '../api.js';
import { Page, Table } from '../components/page.js';
import { Pager, useOffset } from '../components/pager.js';
import { SortLink } from '../components/sort-link.js';
import { Await } from '../components/states.js';
import { entityHref, termOf, TermView } from '../components/terms.js';
import { formatCount, formatShare, prefixedNameOf, shorten } from '../format.js';
import { MaybeGuessed, useLayers } from '../guesses.js';
import { NothingMatches } from '../results/empty-answer.js';
import { useLastValue, useLoaded } from '../use-loaded.js';
import { FacetList } from './facet-list.js';
import { KindList } from './kind-list.js';
import { WordFilter } from './word-filter.js';

const ROWS_PER_PAGE = 50;
const VALUES_IN_A_CELL = 4;
const CELL_LENGTH = 70;
const NAME_LENGTH = 140;
/** Of a text, one value fills a cell. */
const LONG_TEXT = 60;

export default function BrowsePage(): VNode {
  const { kind, where } = useAddress().parameters;
  return kind || where ? <Things key={kind} /> : <KindList />;
}

function Things(): VNode {
  const { kind, where, q, columns, sort, order } = useAddress().parameters;
  const selection = { kind, where, q, columns, layers: useLayers() };
  const query = { ...selection, sort, order, offset: useOffset(), limit: ROWS_PER_PAGE };
  const loaded = useLoaded((signal) => get<ThingTable>('api/browse', query, signal), [query]);
  return (
    <Await loaded={{ ...loaded, value: useLastValue(loaded) }}>
      {(table) => (
        <Page
          title={table.kind?.plural ?? 'Things'}
          lead={table.kind?.site && `In the words of ${table.kind.site}`}
        >
          <div class="browser">
            <div class="things" aria-busy={!loaded.value}>
              <WordFilter label="Filter by words" />
              <Toolbar table={table} whole={{ ...selection, sort, order }} />
              {table.total === 0 ? (
                <NothingMatches>
                  {table.emptiedBy && <p>None is left after {table.emptiedBy}.</p>}
                </NothingMatches>
              ) : (
                <Rows {...table} />
              )}
            </div>
            <FacetList selection={selection} />
          </div>
        </Page>
      )}
    </Await>
  );
}

function Toolbar({ table, whole }: { table: ThingTable; whole: Parameters }): VNode {
  const { kind, total, conditions, sparql } = table;
  return (
    <div class="toolbar">
      <strong role="status">{formatCount(total, 'row')}</strong>
      {conditions.map(({ label, without }) => (
        <a class="chip" href={hrefWith({ where: without, from: undefined })} title="Drop this condition">
          {shorten(label, NAME_LENGTH)}
        </a>
      ))}
      <span class="downloads">
        <ColumnChoice {...table} />
        {(['csv', 'json'] as const).map((format) => (
          <a
            href={withQuery('api/browse/download', { ...whole, format })}
            download={`${kind?.plural ?? 'Things'}.${format}`}
          >
            {format.toUpperCase()}
          </a>
        ))}
        <a href={hrefOf('query', { query: sparql })}>SPARQL</a>
      </span>
    </div>
  );
}

function nameOf(property: Property): string {
  return prefixedNameOf(iri(property.iri)) ?? iri(property.iri);
}

function ColumnChoice({ columns, properties }: ThingTable): VNode {
  const shown = columns.map(nameOf);
  function toggle(name: string): void {
    const names = shown.includes(name) ? shown.filter((other) => other !== name) : [...shown, name];
    navigate(hrefWith({ columns: names.join(' ') }));
  }
  return (
    <details class="column-choice">
      <summary>Columns</summary>
      <div>
        {properties.map((property) => (
          <label class="checkbox" key={property.iri} title={property.iri}>
            <input
              type="checkbox"
              checked={shown.includes(nameOf(property))}
              disabled={shown.join() === nameOf(property)}
              onChange={() => toggle(nameOf(property))}
            />
            {property.label} <small>{formatShare(property.share)}</small>
          </label>
        ))}
      </div>
    </details>
  );
}

function Rows({ columns, rows, total }: ThingTable): VNode {
  const { sort, order } = useAddress().parameters;
  const heading = (title: string, key: string): VNode => {
    const own = key === sort && (order === 'descending' ? order : 'ascending');
    const href = hrefWith({
      sort: key,
      order: own === 'ascending' ? 'descending' : undefined,
      from: undefined,
    });
    return <SortLink title={title} href={href} order={own} />;
  };
  const hasGuesses = rows.some(
    ({ isGuess, cells }) => isGuess || cells.some(({ values }) => values.some((value) => value.isGuess)),
  );
  return (
    <>
      <Table
        label="Things"
        stacks
        titles={['Name', ...columns.map(({ label }) => label)]}
        header={[heading('Name', 'name'), ...columns.map((column) => heading(column.label, nameOf(column)))]}
        rows={rows.map(({ iri: address, label, isGuess, cells }) => [
          <MaybeGuessed isGuess={isGuess}>
            <a href={entityHref(address)}>{shorten(label, NAME_LENGTH)}</a>
          </MaybeGuessed>,
          ...cells.map((cell) => cell.count > 0 && <Values key={address} {...cell} thing={address} />),
        ])}
      />
      {hasGuesses && (
        <small>
          <MaybeGuessed isGuess>Dotted</MaybeGuessed> values are guesses, read from the layout or wording of a
          page.
        </small>
      )}
      <Pager size={ROWS_PER_PAGE} total={total} />
    </>
  );
}

function Values({ count, values, thing }: Cell & { thing: string }): VNode {
  const isLong = values.some(({ type, value }) => type === 'literal' && value.length > LONG_TEXT);
  const shown = values.slice(0, isLong ? 1 : VALUES_IN_A_CELL);
  return (
    <>
      {shown.map((value, place) => (
        <>
          {place > 0 && ', '}
          <MaybeGuessed isGuess={value.isGuess}>
            <TermView plain term={termOf(value)} label={value.label} length={CELL_LENGTH} />
          </MaybeGuessed>
        </>
      ))}{' '}
      {count > shown.length && (
        <a class="rest" href={entityHref(thing)}>
          +{formatCount(count - shown.length)}
        </a>
      )}
    </>
  );
}
