import type { VNode } from 'preact';
import type { HarvestStatus } from '../../api/crawls.js';
import type { ProviderView } from '../../api/providers.js';
import { hrefOf } from '../address.js';
import { get, send } from '../api.js';
import { ActionButton } from '../components/forms.js';
import { Badge, Table } from '../components/page.js';
import { Await, Empty } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { formatTime } from '../format.js';
import { providerPath } from '../provider/provider-path.js';
import { useLoaded } from '../use-loaded.js';

interface Entry {
  readonly provider: ProviderView;
  readonly harvest?: HarvestStatus;
}

export function ProvidersTab(): VNode {
  const loaded = useLoaded(loadEntries, []);

  function rowOf({ provider, harvest }: Entry): VNode[] {
    const { id, name, email, index, status, render } = provider;
    const set = (json: object) => () => send('PATCH', providerPath(id), { json }).then(loaded.reload);
    const remove = (): Promise<void> => send('DELETE', providerPath(id)).then(loaded.reload);
    const crawl = harvest?.lastCrawl;
    return [
      <>
        <a href={hrefOf('provider', { id })}>{name}</a>
        <br />
        <small>{email}</small>
      </>,
      <>
        <OutsideLink url={index} /> {render && <Badge kind="warning">runs scripts</Badge>}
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
          <ActionButton action={set({ status: 'suspended' })}>Suspend</ActionButton>
        ) : (
          <ActionButton primary action={set({ status: 'active' })}>
            Approve
          </ActionButton>
        )}
        {status === 'pending' && (
          <ActionButton action={remove} warning={`Delete ${name}, with any facts that it has?`}>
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
