import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { changesSince } from '../../api/approval.js';
import type { HarvestStatus } from '../../api/crawls.js';
import type { ProviderView } from '../../api/providers.js';
import { hrefOf } from '../address.js';
import { get } from '../api.js';
import { ActionButton, askFirst } from '../components/forms.js';
import { Badge, Table } from '../components/page.js';
import { Await, Empty } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { formatTime } from '../format.js';
import { change, useLive } from '../live.js';
import { isUnderWay } from '../provider/crawls-tab.js';
import { providerPath } from '../provider/provider-path.js';

interface Entry {
  readonly provider: ProviderView;
  readonly harvest?: HarvestStatus;
}

export function ProvidersTab(): VNode {
  const loaded = useLive(loadEntries, [], (entries) =>
    entries.some(({ harvest }) => harvest?.lastCrawl && isUnderWay(harvest.lastCrawl)) ? 'busy' : 'quiet',
  );
  // Each registration as it was first shown, or last while it was active. The list may change under the pointer.
  const firstSeen = useRef(new Map<string, ProviderView>()).current;

  function rowOf({ provider, harvest }: Entry): VNode[] {
    const { id, name, email, index, status, discover, render } = provider;
    if (status === 'active' || !firstSeen.has(id)) firstSeen.set(id, provider);
    const news = changesSince(firstSeen.get(id)!, provider).join(' ');
    const path = providerPath(id);
    const approve = (): Promise<void> => {
      if (news) askFirst(`${name} has changed. ${news} Approve it as it is now?`);
      return change('PATCH', path, { json: { status: 'active', seen: { index, discover, render, email } } });
    };
    const crawl = harvest?.lastCrawl;
    return [
      <>
        <a href={hrefOf('provider', { id })}>{name}</a>
        <br />
        <small>{email}</small>
      </>,
      <>
        <OutsideLink url={index} /> {render && <Badge kind="warning">runs scripts</Badge>}{' '}
        {discover && <Badge kind="info">follows links</Badge>}
        {news && <p class="notice message">Changed since you opened this list. {news}</p>}
      </>,
      <Badge kind={status} />,
      <>
        {crawl && (
          <>
            <Badge kind={crawl.status} /> <small>{formatTime(crawl.createdAt)}</small> {crawl.error}
          </>
        )}{' '}
        {harvest?.heldRemoval && <Badge kind="held">removal held</Badge>}
      </>,
      <div class="actions" key={id + status}>
        {status === 'active' ? (
          <ActionButton action={() => change('PATCH', path, { json: { status: 'suspended' } })}>
            Suspend
          </ActionButton>
        ) : (
          <ActionButton primary action={approve}>
            {status === 'pending' ? 'Approve' : 'Resume'}
          </ActionButton>
        )}
        {status === 'pending' && (
          <ActionButton
            action={() => change('DELETE', path)}
            warning={`Delete ${name}, with any facts that it has?`}
          >
            Reject
          </ActionButton>
        )}
      </div>,
    ];
  }

  const section = (title: string, entries: readonly Entry[]): VNode | false =>
    entries.length > 0 && (
      <>
        <h2>{title}</h2>
        <Table
          stacks
          label={title}
          header={['Provider', 'Index', 'Status', 'Last crawl', '']}
          rows={entries.map(rowOf)}
        />
      </>
    );

  return (
    <Await loaded={loaded}>
      {(entries) => {
        const { waiting = [], failing = [], other = [] } = Object.groupBy(entries, urgencyOf);
        return (
          <>
            {entries.length === 0 && (
              <Empty>
                No provider has registered. <a href={hrefOf('provide')}>Add a site</a> yourself.
              </Empty>
            )}
            {section('Waiting for approval', waiting)}
            {section('Failing crawls', failing)}
            {section(entries.length > other.length ? 'Other providers' : 'All providers', other)}
          </>
        );
      }}
    </Await>
  );
}

async function loadEntries(): Promise<Entry[]> {
  const providers = await get<ProviderView[]>('api/providers');
  return Promise.all(
    providers.map(async (provider) => ({
      provider,
      harvest:
        provider.status === 'pending'
          ? undefined
          : await get<HarvestStatus>(`${providerPath(provider.id)}/status`),
    })),
  );
}

function urgencyOf({ provider, harvest }: Entry): 'waiting' | 'failing' | 'other' {
  if (provider.status === 'pending') return 'waiting';
  const status = harvest?.lastCrawl?.status;
  return status === 'failed' || status === 'partial' || harvest?.heldRemoval ? 'failing' : 'other';
}
