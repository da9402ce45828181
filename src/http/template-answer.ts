/** Answers a call to a template: reads the values, chooses the format and links the pages. */

import { parse as parseForm, stringify as formOf } from 'node:querystring';
import type { ParsedUrlQueryInput } from 'node:querystring';
import { z } from 'zod';
import { WHY_EMPTY_HEADER } from '../api/plain-names.js';
import { RESULT_MEDIA_TYPES } from '../api/sparql.js';
import { TemplateChoice } from '../api/templates.js';
import { validate } from '../api/validate.js';
import type { TemplateCall, TemplateValues } from '../index.js';
import { Problem } from '../problems/problem.js';
import { answerOptionsOf, askedBy } from './asker.js';
import { preferredOf } from './negotiate.js';
import { reasonForNothing } from './reason-for-nothing.js';
import type { Call } from './route.js';
import { sendAnswer } from './send-answer.js';
import { parseJson } from './serve-route.js';

const FORMATS_BY_EXTENSION = new Map([
  ['csv', 'csv'],
  ['json', 'json'],
  ['ttl', 'turtle'],
]);

/** Encoded, it still fits in the 4 KB that proxies allow a reply's headers. */
const MAX_REASON_LENGTH = 300;

export async function sendTemplateAnswer(call: Call): Promise<void> {
  const { loom, response } = call;
  const { name, format: named } = await splitExtension(call);
  const values = { ...call.request.query, ...valuesInBody(call) };
  const template = await loom.templates.call(name, values, askedBy(call));

  // A template's own parameter may be called `format`, `layers` or `show`.
  const unclaimed = Object.fromEntries(Object.entries(values).filter(([key]) => !template.takes(key)));
  const {
    format = named,
    layers,
    show,
  } = validate(TemplateChoice.omit({ page: true }), unclaimed, 'The request');
  if (show === 'sparql') return void response.type('application/sparql-query').send(template.toSparql());
  if (show === 'count') return void response.json({ count: await template.count(askedBy(call, layers)) });
  if (show === 'why') return void response.json(await template.whyEmpty(askedBy(call, layers)));

  const options = answerOptionsOf(call, { format, layers });
  const isShaped = template.transforms && wantsPlainJson(call, format);
  const answer = await template.answer(isShaped ? { ...options, format: 'json' } : options);
  linkPages(call, values, template, await template.hasNextPage(options));
  if (answer.rowCount === 0 && template.query.subType !== 'ask') {
    // The body keeps its standard format, so the reason goes into a header.
    const reason = await reasonForNothing(answer, askedBy(call, layers), (patient) =>
      template.whyEmpty(patient),
    );
    response.setHeader(WHY_EMPTY_HEADER, asHeader(reason));
  }
  if (isShaped) response.vary('Accept').json(template.shape(answer.body));
  else await sendAnswer(call, answer);
}

function asHeader(text: string): string {
  const short = text.length > MAX_REASON_LENGTH ? `${text.slice(0, MAX_REASON_LENGTH)}…` : text;
  return short.toWellFormed().replace(/[^ -$&-~]/gu, encodeURIComponent);
}

function linkPages(call: Call, values: TemplateValues, { page }: TemplateCall, hasNext: boolean): void {
  if (page === undefined) return;
  const addressOf = (number: number): string =>
    call.urlOf(`${call.request.path}?${formOf({ ...values, page: number } as ParsedUrlQueryInput)}`);
  call.response.links({
    ...(hasNext && { next: addressOf(page + 1) }),
    ...(page > 1 && { prev: addressOf(page - 1) }),
    first: addressOf(1),
  });
}

/** `people.csv` is `people` as CSV, unless a template has that very name. */
async function splitExtension({ loom, param }: Call): Promise<{ name: string; format?: string }> {
  const name = param('name');
  const dot = name.lastIndexOf('.');
  const format = dot > 0 ? FORMATS_BY_EXTENSION.get(name.slice(dot + 1)) : undefined;
  return format && !(await loom.templates.has(name)) ? { name: name.slice(0, dot), format } : { name };
}

function valuesInBody({ text, mediaType }: Call): TemplateValues {
  if (text === '') return {};
  // curl labels any body as a form unless it is told otherwise.
  if (mediaType === 'application/json' || text.trimStart().startsWith('{')) {
    return validate(z.record(z.string(), z.unknown()), parseJson(text), 'The request body');
  }
  if (mediaType === 'application/x-www-form-urlencoded') return parseForm(text);
  throw new Problem(
    'unsupported-media-type',
    'Send the values as application/x-www-form-urlencoded or application/json.',
  );
}

function wantsPlainJson({ request }: Call, format: string | undefined): boolean {
  const plain = ['json', 'jsonld', 'application/json', 'application/ld+json'];
  return plain.includes(
    format ||
      preferredOf(request, [
        'application/json',
        ...Object.values(RESULT_MEDIA_TYPES),
        'application/ld+json',
      ]) ||
      '',
  );
}
