/** The crawl under way, the history, and what one crawl changed. */

import type { VNode } from 'preact';
import { ACTIVITIES } from '../../api/crawl-steps.js';
import type { ChangeList, CrawlView, HarvestStatus } from '../../api/crawls.js';
import { hrefOf, useAddress } from '../address.js';
import { get } from '../api.js';
import { Diagnostics } from '../components/diagnostics.js';
import { ActionButton } from '../components/forms.js';
import { InView } from '../components/in-view.js';
import { Badge, Table } from '../components/page.js';
import { Pager } from '../components/pager.js';
import { Await, Empty } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { formatCount, formatTime } from '../format.js';
import { change, useLive } from '../live.js';
import { useLoaded } from '../use-loaded.js';
import { Difference } from './page-content.js';
import { providerPath } from './provider-path.js';

const CHANGES_PER_PAGE = 20;

const CAUSES: Readonly<Record<CrawlView['trigger'], string>> = {
  registration: 'the registration',
  schedule: 'the schedule',
  request: 'a request',
  refresh: 'a change',
};

export function isUnderWay({ status }: CrawlView): boolean {
  return status === 'queued' || status === 'running';
}

export function CrawlsTab({ id }: { id: string }): VNode {
  const { crawl: shownCrawl } = useAddress().parameters;
  const path = providerPath(id);
  const loaded = useLive(
    async () => {
      // In this order, so that the status is no older than a crawl that has ended.
      const history = await get<CrawlView[]>(`${path}/crawls`);
      return { history, status: await get<HarvestStatus>(`${path}/status`) };
    },
    [id],
    ({ history }) => (history.some(isUnderWay) ? 'busy' : 'quiet'),
  );
  const post = (target: string) => () => change('POST', target);

  return (
    <Await loaded={loaded}>
      {({ status, history }) => {
        const running = history.find(isUnderWay);
        return (
          <>
            <div class="toolbar">
              <strong>
                {formatCount(status.pages, 'page')}, {formatCount(status.facts, 'fact')}
              </strong>
              <span class="muted">
                {status.nextCrawlAt
                  ? `Next crawl ${formatTime(status.nextCrawlAt)}`
                  : 'No crawl is scheduled'}
              </span>
              {!running && (
                <ActionButton primary action={post(`${path}/crawls`)}>
                  Crawl now
                </ActionButton>
              )}
            </div>
            {running && (
              <div class="notice actions">
                <progress aria-label="Crawl" max={running.listed || 1} value={running.pages} />
                <span role="status">
                  {ACTIVITIES[running.step]}: {formatCount(running.pages)} of {formatCount(running.listed)}
                </span>
                <ActionButton action={post(`api/crawls/${running.id}/cancel`)}>Cancel</ActionButton>
              </div>
            )}
            {status.heldRemoval && (
              <div class="notice">
                <p>
                  {formatCount(status.heldRemoval.pages, 'page')} would lose their facts. That looks like an
                  outage, so the facts are kept. If nothing changes, they go{' '}
                  {formatTime(status.heldRemoval.until)}.
                </p>
                <ActionButton action={post(`${path}/confirm-removal`)} warning="Remove those facts now?">
                  Confirm the removal
                </ActionButton>
              </div>
            )}
            <Diagnostics list={status.lastCrawl?.diagnostics ?? []} />
            {history.length === 0 ? (
              <Empty>There has been no crawl yet.</Empty>
            ) : (
              <History id={id} history={history} />
            )}
            {shownCrawl && <Changes crawlId={shownCrawl} />}
          </>
        );
      }}
    </Await>
  );
}

function History({ id, history }: { id: string; history: readonly CrawlView[] }): VNode {
  const rows = history.map((crawl) => [
    <time dateTime={crawl.createdAt} title={crawl.createdAt}>
      {formatTime(crawl.createdAt)}
    </time>,
    CAUSES[crawl.trigger],
    <>
      <Badge kind={crawl.status} /> {crawl.error}
    </>,
    // A refresh fetches nothing, so the outcomes that it shows are those of the crawl before.
    crawl.trigger === 'refresh'
      ? 'the kept ones, read again'
      : Object.entries({ ...crawl.outcomes, ...(crawl.leftOut > 0 && { 'left out': crawl.leftOut }) })
          .map(([outcome, count]) => `${formatCount(count)} ${outcome}`)
          .join(', '),
    crawl.factsAdded + crawl.factsRemoved === 0 ? (
      'none'
    ) : (
      <a href={hrefOf('provider', { id, crawl: crawl.id })}>
        {formatCount(crawl.factsAdded)} added, {formatCount(crawl.factsRemoved)} removed
      </a>
    ),
  ]);
  return (
    <Table
      stacks
      label="Crawls"
      header={['Started', 'Cause', 'Status', 'Pages', 'Changes to facts']}
      rows={rows}
    />
  );
}

function Changes({ crawlId }: { crawlId: string }): VNode {
  const { after } = useAddress().parameters;
  const path = `api/crawls/${encodeURIComponent(crawlId)}/changes`;
  const loaded = useLoaded(() => get<ChangeList>(path, { after, limit: CHANGES_PER_PAGE }), [path, after]);
  return (
    <Await loaded={loaded}>
      {({ changes, next }) => (
        <InView of={path + after}>
          <h2>What that crawl changed</h2>
          {changes.length === 0 ? (
            <Empty>The history no longer holds its changes.</Empty>
          ) : (
            <ul class="plain changes">
              {changes.map((changed) => (
                <li key={changed.url}>
                  <OutsideLink url={changed.url} />
                  <Difference {...changed} />
                </li>
              ))}
            </ul>
          )}
          <Pager after={next} />
        </InView>
      )}
    </Await>
  );
}
