/** Each URL's outcome, and one page in full. */

import type { VNode } from 'preact';
import type { PageDetail, PageList, PageView } from '../../api/crawls.js';
import { hrefOf, navigate, useAddress } from '../address.js';
import { get } from '../api.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Field, Form } from '../components/forms.js';
import { InView } from '../components/in-view.js';
import { Badge, Table } from '../components/page.js';
import { Pager } from '../components/pager.js';
import { Await, Empty } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { formatCount, formatTime, shorten } from '../format.js';
import { useLive } from '../live.js';
import { Difference, PageContent } from './page-content.js';
import { providerPath } from './provider-path.js';

const ANY = 'any';
const OUTCOMES: readonly PageView['outcome'][] = [
  'added',
  'changed',
  'unchanged',
  'failed',
  'skipped',
  'gone',
  'unlisted',
  'waiting',
];
const PAGES_PER_VIEW = 50;

export function PagesTab({ id }: { id: string }): VNode {
  const { url } = useAddress().parameters;
  return url ? <OnePage id={id} url={url} /> : <AllPages id={id} />;
}

function AllPages({ id }: { id: string }): VNode {
  const { contains, outcome, after } = useAddress().parameters;
  const query = { contains, outcome: outcome === ANY ? undefined : outcome, after, limit: PAGES_PER_VIEW };
  const loaded = useLive(() => get<PageList>(`${providerPath(id)}/pages`, query), [id, query]);
  const rowOf = (page: PageView): VNode[] => [
    <>
      <a href={hrefOf('provider', { id, tab: 'pages', url: page.url })}>
        {shorten(page.title || page.url, 80)}
      </a>
      <br />
      <small>{shorten(page.url, 80)}</small>
    </>,
    <Outcome page={page} />,
    <>{formatCount(page.factCount)}</>,
    <Notes page={page} />,
  ];
  return (
    <>
      <Form
        inline
        submit="Filter"
        action={(filter) => navigate(hrefOf('provider', { id, tab: 'pages', ...filter }))}
      >
        <Field label="URL contains" name="contains" value={contains} />
        <Field label="Outcome" name="outcome" value={outcome} choices={[ANY, ...OUTCOMES]} />
      </Form>
      <Await loaded={loaded}>
        {({ pages, total, next }) =>
          pages.length === 0 ? (
            <Empty>No page matches. A page appears here once an index has listed it.</Empty>
          ) : (
            <>
              <p>
                <strong>{formatCount(total, 'page')}</strong>
              </p>
              <Table
                stacks
                label="Pages"
                header={['Page', 'Outcome', 'Facts', 'Notes']}
                rows={pages.map(rowOf)}
              />
              <Pager after={next} />
            </>
          )
        }
      </Await>
    </>
  );
}

function Outcome({ page }: { page: PageView }): VNode {
  return (
    <>
      <Badge kind={page.outcome} /> {page.held && <Badge kind="held" />}{' '}
      {page.role === 'linked' && <small>linked metadata</small>}
    </>
  );
}

function Notes({ page: { diagnostics } }: { page: PageView }): VNode | null {
  if (diagnostics.length === 0) return null;
  const gravest =
    diagnostics.find((item) => item.severity === 'error') ??
    diagnostics.find((item) => item.severity === 'warning');
  if (!gravest) return <small>{formatCount(diagnostics.length, 'note')}</small>;
  return (
    <>
      <Badge kind={gravest.severity} /> <span class="message">{shorten(gravest.message, 160)}</span>{' '}
      {diagnostics.length > 1 && <small>and {diagnostics.length - 1} more</small>}
    </>
  );
}

function OnePage({ id, url }: { id: string; url: string }): VNode {
  const loaded = useLive(
    () => get<PageDetail>(`${providerPath(id)}/page`, { url }),
    [id, url],
    () => 'costly',
  );
  return (
    <Await loaded={loaded}>
      {(page) => (
        <InView of={url}>
          <h2>{page.title || page.url}</h2>
          <p>
            <Outcome page={page} /> <OutsideLink url={page.url} />
            {page.finalUrl && page.finalUrl !== page.url && (
              <>
                {' '}
                led to <OutsideLink url={page.finalUrl} />
              </>
            )}{' '}
            {page.checkedAt && (
              <small>
                Checked {formatTime(page.checkedAt)}
                {page.httpStatus && `, HTTP ${page.httpStatus}`}
              </small>
            )}
          </p>
          <Diagnostics list={page.diagnostics} />
          <PageContent {...page} />
          {page.lastChange && (
            <>
              <h3>The last change</h3>
              <Difference {...page.lastChange} />
            </>
          )}
        </InView>
      )}
    </Await>
  );
}
