/** Templates as forms. */

import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { TemplateView } from '../../api/templates.js';
import { hrefOf, navigate, useAddress } from '../address.js';
import type { FormValues } from '../components/forms.js';
import { Form } from '../components/forms.js';
import { Page } from '../components/page.js';
import { Await, Empty, Failure } from '../components/states.js';
import { sparqlOf } from '../results/answer.js';
import { useLoaded } from '../use-loaded.js';
import type { Meanings } from './parameter-field.js';
import { ParameterFields, valueFor } from './parameter-field.js';
import { TemplateAnswer, useQuestion } from './template-answer.js';
import { TemplateCards, templateHref, useTemplates } from './template-cards.js';

export default function TemplatePage(): VNode {
  const { name } = useAddress().parameters;
  return (
    <Await loaded={useTemplates()}>
      {(templates) => {
        const template = templates.find((candidate) => candidate.name === name);
        if (template) return <TemplateForm key={name} template={template} />;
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
  const address = useAddress().lists;
  const values = Object.fromEntries(
    parameters.map((parameter) => [parameter.name, address[`_${parameter.name}`]]),
  );
  const isComplete = !error && parameters.every((parameter) => !parameter.required || values[parameter.name]);
  const question = useQuestion({ template, values });
  const filled = useLoaded(
    async (signal) => (isComplete ? sparqlOf(question, signal) : ''),
    [question],
  ).value;
  const meanings = useRef<Meanings>(new Map()).current;

  function submit(_shown: FormValues, data: FormData): void {
    const given = parameters.map(
      (each) =>
        [
          each.name,
          data.getAll(each.name).map((shown) => valueFor(each, shown as string, meanings)),
        ] as const,
    );
    navigate(templateHref(name, Object.fromEntries(given)));
  }

  return (
    <Page title={summary || name} lead={description}>
      {error && <Failure error={new Error(error)} />}
      {parameters.length > 0 && (
        <Form key={JSON.stringify(values)} inline submit="Ask" action={submit}>
          {parameters.map((parameter) => (
            <ParameterFields
              template={name}
              parameter={parameter}
              values={values[parameter.name]}
              meanings={meanings}
            />
          ))}
        </Form>
      )}
      <p>
        <a href={hrefOf('query', filled ? { query: filled } : { draft: template.text })}>
          Open in the editor
        </a>
      </p>
      {isComplete && <TemplateAnswer template={template} values={values} />}
    </Page>
  );
}
