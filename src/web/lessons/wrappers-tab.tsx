/** Teaching a wrapper: click values on a page, see what it reads on the others, and save it. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PageList } from '../../api/crawls.js';
import type { PageTree, ReadItem, WrapperTrial, WrapperView } from '../../api/wrappers.js';
import type { OntologyOutline, TermKind } from '../../rdf/ontology-terms.js';
import { hrefWith, navigate, useAddress } from '../address.js';
import { call, get, inPath, send } from '../api.js';
import { Diagnostics } from '../components/diagnostics.js';
import { DocumentEditor } from '../components/document-editor.js';
import type { FormValues } from '../components/forms.js';
import { Field, Form } from '../components/forms.js';
import { Badge, Table } from '../components/page.js';
import { Await } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { prefixedNameOf, shorten } from '../format.js';
import { useLoaded } from '../use-loaded.js';
import type { Clickable } from './inert-page.js';
import { InertPage } from './inert-page.js';
import type { Pick } from './picks.js';
import { examplesOf, PickEditor } from './picks.js';

const YAML = 'application/yaml';

/** `path` is the provider's own in the API. */
export function WrappersTab({ path }: { path: string }): VNode {
  const { url } = useAddress().parameters;
  const [typed, setTyped] = useState('');
  const pages = useLoaded(
    (signal) => get<PageList>(`${path}/pages`, { contains: typed, limit: 30 }, signal),
    [path, typed],
  );
  const suggestions = pages.value?.pages.map((page) => ({ value: page.url, label: page.title })) ?? [];
  return (
    <>
      <p class="muted">
        A wrapper reads facts from pages that share a layout and have no markup. Teach one by clicking values
        on one to three of them.
      </p>
      <Form inline submit="Show the page" action={(values) => navigate(hrefWith({ url: values.url }))}>
        <Field
          label="Example page"
          name="url"
          type="url"
          value={url}
          required
          suggestions={suggestions}
          onInput={setTyped}
        />
      </Form>
      {url ? (
        <Lesson path={path} url={url} />
      ) : (
        <>
          <h2>Saved wrappers</h2>
          <DocumentEditor<WrapperView>
            noun="wrapper"
            path={`${path}/wrappers`}
            hint="YAML."
            mediaTypeOf={() => YAML}
            describe={describeWrapper}
          />
        </>
      )}
    </>
  );
}

function describeWrapper({ status, faults }: WrapperView): VNode {
  return (
    <>
      <Badge kind={status} /> {faults.map((fault) => fault.message).join(' ')}
    </>
  );
}

function Lesson({ path, url }: { path: string; url: string }): VNode {
  const tree = useLoaded(() => get<PageTree>(`${path}/page-tree`, { url }), [path, url]);
  const names = useTermNames();
  const [picks, setPicks] = useState<readonly Pick[]>([]);
  const [trial, setTrial] = useState<WrapperTrial & { name: string }>();
  const here = picks.filter((pick) => pick.url === url);
  const remove = (pick: Pick): void => setPicks(picks.filter((other) => other !== pick));

  function toggle(value: Clickable): void {
    const known = here.find((pick) => pick.node === value.node);
    const attribute = value.text ? undefined : value.element?.attributes.src ? 'src' : 'content';
    if (known) remove(known);
    else setPicks([...picks, { ...value, url, attribute, part: value.text, property: '' }]);
  }

  async function learn({ name = '', class: className }: FormValues): Promise<void> {
    const json = {
      name,
      class: className || undefined,
      ...(picks.length > 0 ? examplesOf(picks) : { like: url }),
    };
    setTrial({ ...(await call<WrapperTrial>('POST', `${path}/wrappers/learn`, { json })), name });
  }

  return (
    <>
      <div class="beside">
        <Await loaded={tree}>
          {({ nodes }) => (
            <InertPage nodes={nodes} picked={new Set(here.map((pick) => pick.node))} onClick={toggle} />
          )}
        </Await>
        <Form submit={picks.length > 0 ? 'Try it on other pages' : 'Guess the fields'} action={learn}>
          <h2>What to read</h2>
          <Field label="Name of the wrapper" name="name" required />
          <Field
            label="Class"
            name="class"
            suggestions={names.class}
            hint="What each page describes, such as schema:Book."
          />
          {picks.length === 0 && (
            <p class="muted">
              Click each value on the page that you want. For a list, click two of its members.
            </p>
          )}
          {picks.map((pick, index) => (
            <PickEditor
              key={pick.url + pick.node}
              pick={pick}
              properties={names.property}
              onRemove={() => remove(pick)}
              onChange={(change) => setPicks(picks.with(index, { ...pick, ...change }))}
            />
          ))}
        </Form>
      </div>
      {trial && <Trial key={trial.text} path={path} {...trial} />}
    </>
  );
}

function useTermNames(): Record<TermKind, { value: string }[]> {
  const outlines = useLoaded(async () => {
    const ontologies = await get<{ name: string }[]>('api/ontologies');
    return Promise.all(ontologies.map(({ name }) => get<OntologyOutline>(`api/outlines/${inPath(name)}`)));
  }, []);
  const namesOf = (kind: TermKind): { value: string }[] =>
    (outlines.value ?? []).flatMap(({ terms, prefixes }) =>
      terms
        .filter((term) => term.kind === kind)
        .map((term) => ({
          value: prefixedNameOf(term.iri) ?? prefixedNameOf(term.iri, prefixes) ?? term.iri.slice(1, -1),
        })),
    );
  return { class: namesOf('class'), property: namesOf('property') };
}

function Trial({
  path,
  name,
  text,
  pages,
  diagnostics,
}: WrapperTrial & { path: string; name: string }): VNode {
  const fields = [...new Set(pages.flatMap((page) => page.items.flatMap(Object.keys)))];
  const rows = pages.flatMap((page) =>
    page.items.map((item) => [
      <OutsideLink url={page.url} />,
      ...fields.map((field) => shorten(textOf(item[field]), 120)),
    ]),
  );

  async function save({ text: body }: FormValues): Promise<void> {
    await send('PUT', `${path}/wrappers/${encodeURIComponent(name)}`, {
      body,
      headers: { 'content-type': YAML },
    });
    navigate(hrefWith({ url: undefined }));
  }

  return (
    <>
      <h2>What it reads</h2>
      <Diagnostics list={[...diagnostics, ...pages.flatMap((page) => page.diagnostics)]} />
      <Table label="What it reads" header={['Page', ...fields]} rows={rows} />
      <Form submit="Save the wrapper" action={save}>
        <Field
          label="The wrapper"
          name="text"
          value={text}
          lines={12}
          hint="You can edit it. Once saved, it is applied to the kept pages."
        />
      </Form>
    </>
  );
}

function textOf(values: ReadItem[string] = []): string {
  return values
    .map((value) => (typeof value === 'string' ? value : `(${Object.values(value).map(textOf).join(', ')})`))
    .join('; ');
}
