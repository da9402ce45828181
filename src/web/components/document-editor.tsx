/** Lists, edits and deletes named texts of one kind: ontologies, rules, shapes, templates or wrappers. */

import type { ComponentChildren, VNode } from 'preact';
import { hrefWith, navigate, useAddress } from '../address.js';
import { get, inPath, send } from '../api.js';
import { useLoaded } from '../use-loaded.js';
import type { FormValues } from './forms.js';
import { ActionButton, Field, Form } from './forms.js';
import { Table } from './page.js';
import { Await, Empty } from './states.js';

interface Named {
  readonly name: string;
  /** Where the list does not hold it, the text is fetched from the document's own address. */
  readonly text?: string;
}

interface Props<Item> {
  /** Such as "ontology". */
  readonly noun: string;
  readonly path: string;
  readonly hint: string;
  readonly describe?: (item: Item) => ComponentChildren;
  readonly mediaTypeOf?: (text: string) => string;
}

export function DocumentEditor<Item extends Named>({
  noun,
  path,
  hint,
  describe,
  mediaTypeOf,
}: Props<Item>): VNode {
  const { edit } = useAddress().parameters;
  const list = useLoaded(
    async () =>
      (await get<(Item | string)[]>(path)).map((item) =>
        typeof item === 'string' ? ({ name: item } as Item) : item,
      ),
    [path],
  );
  const pathOf = (name: string): string => `${path}/${inPath(name)}`;
  const edited = list.value?.find((item) => item.name === edit);
  const text = useLoaded(
    async () => (edited ? (edited.text ?? (await send('GET', pathOf(edited.name))).text()) : ''),
    [edited?.name],
  );

  async function save({ name = '', text: typed = '' }: FormValues, data: FormData): Promise<string> {
    const file = data.get('file') as File;
    const content = file.size > 0 ? await file.text() : typed;
    const headers = { 'content-type': mediaTypeOf?.(content) ?? 'text/plain' };
    await send('PUT', pathOf(name), { body: file.size > 0 ? file : typed, headers });
    list.reload();
    return `Saved ${name}.`;
  }

  async function remove(name: string): Promise<void> {
    await send('DELETE', pathOf(name));
    navigate(hrefWith({ edit: undefined }), 'replaceState');
    list.reload();
  }

  const rowOf = (item: Item): ComponentChildren[] => [
    <a href={hrefWith({ edit: item.name })}>{item.name}</a>,
    describe?.(item),
    <ActionButton
      key={item.name}
      action={() => remove(item.name)}
      warning={`Delete the ${noun} ${item.name}?`}
    >
      Delete
    </ActionButton>,
  ];
  return (
    <div class="beside even">
      <Await loaded={list}>
        {(items) =>
          items.length === 0 ? (
            <Empty>There is no {noun} yet.</Empty>
          ) : (
            <Table label={`Each ${noun}`} header={['Name', '', '']} rows={items.map(rowOf)} />
          )
        }
      </Await>
      <section>
        <h2 class="first">{edited ? `Edit ${edited.name}` : `New ${noun}`}</h2>
        <Await loaded={text}>
          {(value) => (
            <Form key={edited?.name} submit="Save" action={save}>
              <Field label="Name" name="name" value={edited?.name} required />
              <Field label="Text" name="text" value={value} lines={14} hint={hint} />
              <label class="field">
                Or a file
                <input type="file" name="file" />
              </label>
            </Form>
          )}
        </Await>
      </section>
    </div>
  );
}
