/** Each template as a tool. */

import { hash } from 'node:crypto';
import { z } from 'zod';
import type { TemplateParameter, TemplateView } from '../../api/templates.js';
import { askedBy } from '../asker.js';
import type { Call } from '../route.js';
import { describeParameter } from '../template-operations.js';
import type { Listing } from './fit.js';
import { restOf } from './fit.js';
import { readPart, withNotes } from './query-answer.js';
import type { Tool } from './tool.js';
import { Offset } from './tool.js';

/** What model APIs accept as the name of a tool. */
const TOOL_NAME = /^[\w-]{1,64}$/;
/** With the underscore between them, they make the longest such name. */
const CHANGED_NAME = { start: 55, hash: 8 };
const MAX_LISTED_CHOICES = 30;

export async function templateTools(call: Call): Promise<Tool[]> {
  const templates = await call.loom.templates.list(askedBy(call));
  return templates.filter(({ error }) => error === undefined).map((template) => toolOf(call, template));
}

function toolOf(call: Call, { name, summary, description, parameters, pageSize }: TemplateView): Tool {
  // No parameter of a template begins with an underscore.
  const offsetName = parameters.some((parameter) => parameter.name === 'offset') ? '_offset' : 'offset';
  return {
    name: toolNameOf(name),
    description: [summary || `Runs the template ${name}.`, description].join('\n').trim(),
    input: z.strictObject({
      ...Object.fromEntries(parameters.map((parameter) => [parameter.name, schemaOf(parameter)])),
      ...(pageSize && { page: z.int().min(1).max(1e9).optional() }),
      [offsetName]: Offset.unwrap().optional(),
    }),
    run: ({ [offsetName]: offset = 0, ...values }) =>
      run(call, name, values, { offset: offset as number, offsetName }),
  };
}

function schemaOf(parameter: TemplateParameter): z.ZodType {
  const { values = [], multiple, required } = parameter;
  const others = values.length > MAX_LISTED_CHOICES ? ', and others' : '';
  const choices =
    values.length > 0 ? ` One of: ${values.slice(0, MAX_LISTED_CHOICES).join(', ')}${others}.` : '';
  const one = [z.string(), z.number(), z.boolean()] as const;
  const value = z
    .union(multiple ? [...one, z.array(z.union(one))] : one, {
      error: `Give a text, a number or a boolean${multiple ? ', or a list of them' : ''}`,
    })
    .describe(describeParameter(parameter) + choices);
  return required ? value : value.nullish();
}

async function run(
  call: Call,
  name: string,
  values: Record<string, unknown>,
  { offset, offsetName }: { offset: number; offsetName: string },
): Promise<Listing> {
  const options = askedBy(call);
  const called = await call.loom.templates.call(name, values, options);
  const part = await readPart(call, {
    offset,
    options,
    answer: (choice) => called.answer(choice),
    whyEmpty: (patient) => called.whyEmpty(patient),
  });
  const nextPage = (await called.hasNextPage(options)) ? called.page! + 1 : undefined;
  const isPaged = nextPage !== undefined || (called.page ?? 1) > 1;
  const total = isPaged && part.what === 'rows' ? await called.count(options) : undefined;
  const inAll = total === undefined ? '' : ` All pages have ${total} rows.`;
  const turnPage = nextPage && {
    more: `For the next ${part.what}, call again with page=${nextPage} and no ${offsetName}.`,
    nextPage,
  };

  return {
    length: part.length,
    write(shown, shorten) {
      const first = part.first(shown, shorten);
      const answer = called.transforms ? (called.shape(Buffer.from(JSON.stringify(first))) as object) : first;
      const cut = restOf(part.what, { offset, shown, total: part.total }, offsetName);
      const rest = cut.more ? cut : turnPage || {};
      const notes = { ...rest, more: rest.more && rest.more + inAll, whyEmpty: part.whyEmpty };
      const isWrapped = typeof answer !== 'string' && (notes.more ?? (called.transforms && notes.whyEmpty));
      return isWrapped ? { ...notes, answer } : called.transforms ? answer : withNotes(answer, notes);
    },
  };
}

/** A name that has to change gets a hash of the original, so that no two templates share one. */
function toolNameOf(template: string): string {
  const name = `template_${template}`;
  return TOOL_NAME.test(name)
    ? name
    : `${name.replace(/[^\w-]/g, '_').slice(0, CHANGED_NAME.start)}_${hash('sha256', name).slice(0, CHANGED_NAME.hash)}`;
}
