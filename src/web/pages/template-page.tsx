/** Templates as forms. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Suggestion, TemplateParameter, TemplateView } from '../../api/templates.js';
import { hrefOf, navigate, useAddress } from '../address.js';
import type { Parameters } from '../api.js';
import { get, inPath, send } from '../api.js';
import { Field, Form } from '../components/forms.js';
import { Page } from '../components/page.js';
import { Await, Empty, Failure } from '../components/states.js';
import { AnswerTo } from '../results/results.js';
import type { Loaded } from '../use-loaded.js';
import { useLoaded } from '../use-loaded.js';

const HINTS = {
  string: 'Text',
  iri: 'A web address or other IRI',
  number: 'A number',
  integer: 'A whole number',
  typed: 'A value',
};

/** A template's parameters carry a mark in the address, so that none is taken for `sort` or `name`. */
export function templateHref(name: string, values: Parameters = {}): string {
  return hrefOf('template', {
    name,
    ...Object.fromEntries(Object.entries(values).map(([key, value]) => [`_${key}`, value])),
  });
}

function useTemplates(): Loaded<TemplateView[]> {
  return useLoaded(() => get<TemplateView[]>('api/templates'), []);
}

export function TemplateCards(): VNode {
  return (
    <Await loaded={useTemplates()}>
      {(templates) => (
        <ul class="cards">
          {templates
            .filter((template) => !template.error)
            .map(({ name, summary }) => (
              <li>
                <a href={templateHref(name)}>
                  <strong>{summary || name}</strong>
                  <small>{name}</small>
                </a>
              </li>
            ))}
        </ul>
      )}
    </Await>
  );
}

export default function TemplatePage(): VNode {
  const { name } = useAddress().parameters;
  return (
    <Await loaded={useTemplates()}>
      {(templates) => {
        const template = templates.find((candidate) => candidate.name === name);
        if (template) return <TemplateForm template={template} />;
        return (
          <Page title="Ready-made questions">
            {name && <Empty>There is no template “{name}”.</Empty>}
            <TemplateCards />
          </Page>
        );
      }}
    </Await>
  );
}

function TemplateForm({ template }: { template: TemplateView }): VNode {
  const { name, summary, description, parameters, error } = template;
  const address = useAddress().parameters;
  const values = Object.fromEntries(
    parameters.map((parameter) => [parameter.name, address[`_${parameter.name}`]]),
  );
  const isComplete = !error && parameters.every((parameter) => !parameter.required || values[parameter.name]);
  const path = `api/templates/${inPath(name)}`;
  const filled = useLoaded(
    async () =>
      isComplete ? (await send('GET', path, { query: { ...values, show: 'sparql' } })).text() : '',
    [path, values],
  ).value;

  return (
    <Page title={summary || name} lead={description}>
      {error && <Failure error={new Error(error)} />}
      {parameters.length > 0 && (
        <Form
          key={JSON.stringify(values)}
          inline
          submit="Ask"
          action={(given) => navigate(templateHref(name, given))}
        >
          {parameters.map((parameter) => (
            <ParameterField template={name} parameter={parameter} value={values[parameter.name]} />
          ))}
        </Form>
      )}
      <p>
        <a href={hrefOf('query', filled ? { query: filled } : { draft: template.text })}>
          Open in the editor
        </a>
      </p>
      {isComplete && <AnswerTo question={{ path, parameters: { ...values, page: address.page } }} />}
    </Page>
  );
}

function ParameterField({
  template,
  parameter,
  value,
}: {
  template: string;
  parameter: TemplateParameter;
  value?: string;
}): VNode {
  const { name, type, required } = parameter;
  const [typed, setTyped] = useState('');
  const path = `api/template-suggestions/${inPath(template)}`;
  const suggestions = useLoaded(
    (signal) => get<Suggestion[]>(path, { parameter: name, q: typed.slice(0, 200) }, signal),
    [path, typed],
  );
  const hint = required ? HINTS[type] : `${HINTS[type]}; optional`;
  return (
    <Field
      label={name}
      name={name}
      value={value ?? parameter.default}
      required={required}
      hint={hint}
      suggestions={suggestions.value ?? []}
      onInput={setTyped}
    />
  );
}
