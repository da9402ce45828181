/** Training a topic classifier from labelled URLs or files, and seeing how well it does. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TopicExample, TopicModelView, TrainedTopics } from '../../api/topics.js';
import { call, get, send } from '../api.js';
import type { FormValues } from '../components/forms.js';
import { ActionButton, Field, Form } from '../components/forms.js';
import { Table } from '../components/page.js';
import { Await } from '../components/states.js';
import { formatCount, formatShare } from '../format.js';
import { useLoaded } from '../use-loaded.js';
import { typedPairs } from './typed-pairs.js';

const pathOf = (name: string): string => `api/topics/${encodeURIComponent(name)}`;

export function TopicsTab(): VNode {
  const models = useLoaded(() => get<TopicModelView[]>('api/topics'), []);
  const [skipped, setSkipped] = useState<readonly string[]>([]);

  async function train(
    { name = '', examples: lines, dictionary: terms = '' }: FormValues,
    data: FormData,
  ): Promise<void> {
    const typed = typedPairs(lines).map(([label, value]) =>
      /^https?:\/\//.test(value) ? { label, url: value } : { label, text: value },
    );
    const files = (data.getAll('files') as File[]).filter(
      (file) => file.size > 0 && !file.name.startsWith('.'),
    );
    const examples: TopicExample[] = [...typed, ...(await Promise.all(files.map(exampleOf)))];
    const dictionary = terms
      .split('\n')
      .filter((term) => term.trim())
      .map((term) => ({ term }));
    const trained = await call<TrainedTopics>('PUT', pathOf(name), { json: { examples, dictionary } });
    const nameOf = (place: number): string =>
      examples[place]?.url ?? files[place - typed.length]?.name ?? `Example ${place + 1}`;
    setSkipped(trained.skipped.map(({ example, reason }) => `${nameOf(example)} was left out: ${reason}`));
    models.reload();
  }

  return (
    <>
      <p class="muted">
        Show a few pages of each topic, and every harvested page gets the topic that it is surely about.
      </p>
      <Form submit="Train" action={train}>
        <Field label="Name" name="name" required />
        <Field
          label="Examples"
          name="examples"
          lines={6}
          hint="One a line: a topic, then a URL or some text, such as: Health/Cancer | https://example.org/a"
        />
        <label class="field">
          Or a folder of pages, with a subfolder for each topic
          <input type="file" name="files" {...{ webkitdirectory: true }} />
        </label>
        <Field
          label="Dictionary"
          name="dictionary"
          lines={2}
          hint="Optional: words and phrases that matter in your domain, one a line."
        />
      </Form>
      {skipped.map((line) => (
        <p class="notice">{line}</p>
      ))}
      <Await loaded={models}>
        {(list) =>
          list.map((model) => (
            <Model {...model} onDelete={() => send('DELETE', pathOf(model.name)).then(models.reload)} />
          ))
        }
      </Await>
    </>
  );
}

async function exampleOf(file: File): Promise<TopicExample> {
  const label = file.webkitRelativePath.split('/').slice(1, -1).join('/');
  if (!label) throw new Error(`${file.name} must lie in a subfolder that is named for its topic.`);
  return /\.x?html?$/i.test(file.name)
    ? { label, html: await file.text() }
    : { label, text: await file.text() };
}

function Model({
  name,
  labels,
  examples,
  folds,
  accuracy,
  coverage,
  precision,
  confusion,
  onDelete,
}: TopicModelView & { onDelete: () => unknown }): VNode {
  const rows = confusion.map((counts, row) => [
    labels[row],
    ...counts.map((count, column) => (row === column ? <strong>{count}</strong> : count)),
  ]);
  return (
    <section>
      <h2>{name}</h2>
      <p>
        <strong>{formatShare(accuracy)} accurate</strong> in {folds}-fold cross-validation on{' '}
        {formatCount(examples, 'example')}. It was sure of {formatShare(coverage)} of them, and then right{' '}
        {formatShare(precision)} of the time.
      </p>
      <Table label={`Confusion matrix of ${name}`} header={['Is ↓ taken for →', ...labels]} rows={rows} />
      <p>
        <ActionButton action={onDelete} warning={`Delete ${name} and the topics that it gave?`}>
          Delete
        </ActionButton>
      </p>
    </section>
  );
}
