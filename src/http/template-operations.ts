/** Each template as an operation of the OpenAPI document. */

import { z } from 'zod';
import { templatePath, WHY_EMPTY_HEADER } from '../api/plain-names.js';
import { GRAPH_MEDIA_TYPES, RESULT_MEDIA_TYPES } from '../api/sparql.js';
import type { TemplateParameter, TemplateView } from '../api/templates.js';
import { MAX_VALUES, TemplateChoice } from '../api/templates.js';

export function describeTemplates(templates: readonly TemplateView[]): Record<string, object> {
  const working = templates.filter((template) => template.error === undefined);
  return Object.fromEntries(
    working.map((template) => [
      templatePath(template.name),
      { [template.method.toLowerCase()]: operationOf(template) },
    ]),
  );
}

function operationOf(template: TemplateView): object {
  const givesGraph = template.form === 'construct' || template.form === 'describe';
  const mediaTypes = Object.values<string>(givesGraph ? GRAPH_MEDIA_TYPES : RESULT_MEDIA_TYPES);
  if (template.transforms) mediaTypes.unshift('application/json');
  return {
    tags: template.tags.length > 0 ? template.tags : ['Templates'],
    summary: template.summary || template.name,
    description: template.description,
    security: [],
    parameters: [...template.parameters.map(parameterOf), ...choicesOf(template)],
    responses: {
      200: {
        description: 'The answer.',
        headers: {
          [WHY_EMPTY_HEADER]: {
            description: 'Why there are no rows, percent-encoded.',
            schema: { type: 'string' },
          },
        },
        content: Object.fromEntries(mediaTypes.map((mediaType) => [mediaType, {}])),
      },
      default: { $ref: '#/components/responses/problem' },
    },
  };
}

function parameterOf(parameter: TemplateParameter): object {
  const isNumber = parameter.type === 'number' || parameter.type === 'integer';
  const typed = (value: string): string | number => (isNumber ? Number(value) : value);
  const value = { type: isNumber ? parameter.type : 'string', enum: parameter.values?.map(typed) };
  const fallback = parameter.default === undefined ? undefined : typed(parameter.default);
  return {
    name: parameter.name,
    in: 'query',
    required: parameter.required,
    description: describeParameter(parameter),
    schema: parameter.multiple
      ? {
          type: 'array',
          items: value,
          maxItems: MAX_VALUES,
          default: fallback === undefined ? undefined : [fallback],
        }
      : { ...value, default: fallback },
  };
}

export function describeParameter({ type, datatype, language }: TemplateParameter): string {
  if (type === 'iri') return "A thing's name, its IRI, or a prefixed name such as schema:Person.";
  if (type === 'typed') return `A value of the type ${datatype}.`;
  if (type === 'string') return language ? `Text in the language "${language}".` : 'Text.';
  return type === 'integer' ? 'A whole number.' : 'A number.';
}

function choicesOf({ pageSize, parameters }: TemplateView): object[] {
  return Object.entries(z.toJSONSchema(TemplateChoice).properties ?? {})
    .filter(
      ([name]) => (name !== 'page' || pageSize) && !parameters.some((parameter) => parameter.name === name),
    )
    .map(([name, schema]) => ({ name, in: 'query', required: false, schema }));
}
