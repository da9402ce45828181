import type { VNode } from 'preact';
import type { SearchHit, SearchResults } from '../../api/search.js';
import { iri } from '../../rdf/term.js';
import { hrefOf, hrefWith, navigate, useAddress } from '../address.js';
import { get } from '../api.js';
import { Form } from '../components/forms.js';
import { Badge, Page, Pager, Tabs } from '../components/page.js';
import { Await, Empty } from '../components/states.js';
import { entityHref, OutsideLink } from '../components/terms.js';
import { shortNameOf } from '../format.js';
import { useLoaded } from '../use-loaded.js';
import { TableHits } from './table-hits.js';

const HITS_PER_PAGE = 15;

export function SearchForm({ words }: { words?: string }): VNode {
  return (
    <search>
      <Form inline submit="Search" action={({ q }) => navigate(hrefOf('search', { q }))}>
        <input
          type="search"
          name="q"
          defaultValue={words}
          aria-label="Search"
          placeholder="A person, a product, a phrase…"
          required
        />
      </Form>
    </search>
  );
}

export default function SearchPage(): VNode {
  const { q, from } = useAddress().parameters;
  return (
    <Page title="Search">
      <SearchForm key={q} words={q} />
      {q && (
        <Tabs
          label="Kinds of result"
          keep={{ q }}
          tabs={{
            'Pages and things': () => <Hits words={q} offset={Number(from) || 0} />,
            Tables: () => <TableHits words={q} />,
          }}
        />
      )}
    </Page>
  );
}

function Hits({ words, offset }: { words: string; offset: number }): VNode {
  const found = useLoaded(
    (signal) => get<SearchResults>('api/search', { q: words, offset, limit: HITS_PER_PAGE }, signal),
    [words, offset],
  );
  return (
    <Await loaded={found}>
      {({ hits, hasMore, matchesAll }) => (
        <>
          {hits.length === 0 && <Empty>Nothing was found. Try fewer or other words.</Empty>}
          {hits.length > 0 && !matchesAll && (
            <p class="muted">Nothing has all these words. These have some.</p>
          )}
          <ol class="plain hits">
            {hits.map((hit) => (
              <Hit {...hit} />
            ))}
          </ol>
          <Pager
            previous={offset > 0 && hrefWith({ from: Math.max(0, offset - HITS_PER_PAGE) })}
            next={hasMore && hrefWith({ from: offset + HITS_PER_PAGE })}
          />
        </>
      )}
    </Await>
  );
}

function Hit({ kind, iri: address, label, type, page, snippet }: SearchHit): VNode {
  return (
    <li>
      <a class="title" href={entityHref(address)}>
        {label || address}
      </a>{' '}
      <Badge kind="plain">{type ? shortNameOf(iri(type)) : kind}</Badge>
      {snippet && <p>{snippet}</p>}
      <p>
        <small>
          <OutsideLink url={page} />
        </small>
      </p>
    </li>
  );
}
