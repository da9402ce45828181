import type { VNode } from 'preact';
import type { Kinds } from '../../api/browse.js';
import { CHANGE_TITLES } from '../../api/change-words.js';
import type { ChangedValue, ThingChange, ThingChanges } from '../../api/changes.js';
import { hrefOf, navigate, useAddress } from '../address.js';
import type { Parameters } from '../api.js';
import { get, withQuery } from '../api.js';
import { Field, Form } from '../components/forms.js';
import { Badge, Page, Table, Tabs } from '../components/page.js';
import { Pager } from '../components/pager.js';
import { Await, Empty } from '../components/states.js';
import { entityHref, termOf, TermView } from '../components/terms.js';
import { formatDate, formatTime } from '../format.js';
import { GuessBadge, GuessesLeftOut, useLayers } from '../guesses.js';
import { useIdentity } from '../session.js';
import { useLoaded } from '../use-loaded.js';

const CHANGES_PER_PAGE = 25;
const BADGES = { new: 'added', changed: 'plain', gone: 'removed' } as const;

export default function ChangesPage(): VNode {
  const { since, until, class: type, provider } = useAddress().parameters;
  const filters = { since, until, class: type, provider };
  const list = (change?: string) => (): VNode => <ChangeList filters={{ ...filters, change }} />;
  return (
    <Page
      title="What changed"
      lead="The things that crawls found new or changed. Old values and things that are gone show only to their site's owner and the operator, once signed in."
    >
      <Filters key={JSON.stringify(filters)} chosen={filters} />
      <Tabs
        label="Kinds of change"
        keep={filters}
        tabs={{ All: list(), New: list('new'), Changed: list('changed'), Gone: list('gone') }}
      />
    </Page>
  );
}

function Filters({ chosen }: { chosen: Readonly<Record<string, string | undefined>> }): VNode {
  const { tab } = useAddress().parameters;
  const sites = useLoaded((signal) => get<{ id: string; name: string }[]>('api/providers', {}, signal), []);
  const kinds = useLoaded((signal) => get<Kinds>('api/kinds', {}, signal), []);
  return (
    <Form inline submit="Show" action={(values) => navigate(hrefOf('changes', { ...values, tab }))}>
      <Field label="From" name="since" type="date" value={chosen.since?.slice(0, 10)} />
      <Field label="Before" name="until" type="date" value={chosen.until?.slice(0, 10)} />
      <Field
        label="Kind of thing"
        name="class"
        value={chosen.class}
        suggestions={kinds.value?.items.map(({ iri, label }) => ({ value: iri, label }))}
      />
      <Field
        label="Site"
        name="provider"
        value={chosen.provider}
        suggestions={sites.value?.map(({ id, name }) => ({ value: id, label: name }))}
      />
    </Form>
  );
}

function ChangeList({ filters }: { filters: Parameters }): VNode {
  const { after } = useAddress().parameters;
  const query = { ...filters, layers: useLayers() };
  const { role, providerId } = useIdentity();
  const page = useLoaded(
    (signal) => get<ThingChanges>('api/changes', { ...query, after, limit: CHANGES_PER_PAGE }, signal),
    [query, after, role, providerId],
  );
  const feed = withQuery('api/changes.atom', { ...query, since: undefined, until: undefined });
  return (
    <Await loaded={page}>
      {({ changes, next, historyFrom, startsBeforeHistory }) => (
        <>
          {historyFrom && (
            <p class={startsBeforeHistory ? 'notice' : 'muted'} role="status">
              The history begins on {formatDate(historyFrom)} UTC.
              {startsBeforeHistory && ' Earlier changes are not known.'}
            </p>
          )}
          {changes.length === 0 && (
            <>
              <Empty>
                {historyFrom
                  ? 'No changes to show.'
                  : 'There is no history yet. It begins after the first harvest.'}
              </Empty>
              <GuessesLeftOut />
            </>
          )}
          <ol class="plain changes">
            {changes.map((change) => (
              <Change key={change.id} {...change} />
            ))}
          </ol>
          <Pager after={next} />
          <p>
            <a href={feed} type="application/atom+xml">
              Follow these changes in a feed reader
            </a>
          </p>
        </>
      )}
    </Await>
  );
}

function Change({ change, thing, classes, provider, at, properties, isCut }: ThingChange): VNode {
  const sides = (['added', 'removed'] as const).filter((side) =>
    properties.some((each) => each[side].length > 0),
  );
  return (
    <li>
      <h2>
        <Badge kind={BADGES[change]}>{CHANGE_TITLES[change]}</Badge>{' '}
        {change === 'gone' ? thing.label : <a href={entityHref(thing.iri)}>{thing.label}</a>}
      </h2>
      <p class="muted">
        {[classes[0]?.label, provider].filter(Boolean).join(' · ')} ·{' '}
        <time dateTime={at} title={at}>
          {formatTime(at)}
        </time>
      </p>
      {properties.length > 0 && (
        <Table
          stacks
          label={`The values of ${thing.label}`}
          header={['Property', ...sides.map((side) => (side === 'added' ? 'New value' : 'Old value'))]}
          rows={properties.map((property) => [
            property.label,
            ...sides.map((side) => <Values values={property[side]} />),
          ])}
        />
      )}
      {isCut && <p class="muted">More values changed than are shown.</p>}
    </li>
  );
}

function Values({ values }: { values: readonly ChangedValue[] }): VNode {
  return (
    <ul class="plain">
      {values.map((value) => (
        <li>
          <TermView plain term={termOf(value)} label={value.label} /> {value.isGuess && <GuessBadge />}
        </li>
      ))}
    </ul>
  );
}
