/** Reads and writes wrapper files. Every mistake is reported with its line. */

import { isNode, LineCounter, parseDocument, stringify } from 'yaml';
import { z } from 'zod';
import { IN_PLAIN_WORDS } from '../../../api/plain-issues.js';
import { Problem } from '../../../problems/problem.js';
import { patternFault, yamlFault } from '../../../problems/syntax-faults.js';
import { conventionsOf } from '../../values/locale.js';
import { compileSelector } from './selector.js';
import type { Field, Fields, Wrapper } from './wrapper.js';
import { isRecordField, VALUE_TYPES } from './wrapper.js';

const MAX_WRAPPER_LENGTH = 64_000;

function compiling(what: string, faultOf: (source: string) => string | undefined): z.ZodType<string> {
  return z
    .string()
    .min(1)
    .superRefine((source, context) => {
      const fault = faultOf(source);
      if (fault) context.addIssue({ code: 'custom', message: `not ${what}: ${fault}` });
    });
}

function selectorFault(source: string): string | undefined {
  try {
    compileSelector(source, false);
    return undefined;
  } catch {
    return 'check its brackets, its quotes and the names after its colons';
  }
}

const selector = compiling('a CSS selector', selectorFault);
const pattern = compiling('a regular expression', (source) => patternFault(source, 'u'));
const termName = z.string().min(1);

const ruleKeys = {
  select: selector.optional(),
  attribute: z.string().min(1).optional(),
  text: z.literal('own').optional(),
  after: z
    .string()
    .regex(/[\p{L}\p{N}]/u, 'a label needs a letter or a digit')
    .optional(),
  match: pattern.optional(),
  split: pattern.optional(),
  pick: z.int().refine(Boolean, 'counts from 1, or from -1 for the last').optional(),
};

/** A bare selector is short for a rule that has nothing else. */
const spellOut = (value: unknown): unknown => (typeof value === 'string' ? { select: value } : value);
const rules = z.array(z.preprocess(spellOut, z.strictObject(ruleKeys))).optional();

const valueField = z.strictObject({
  property: termName.optional(),
  type: z.enum(VALUE_TYPES).optional(),
  ...ruleKeys,
  also: rules,
  otherwise: rules,
});

/** Chooses the kind of field first: a union would report the mistakes of both kinds. */
const field = z.unknown().transform((value, context): Field => {
  const isRecord = value instanceof Object && ('each' in value || 'fields' in value);
  const result = (isRecord ? recordField : valueField).safeParse(spellOut(value), IN_PLAIN_WORDS);
  for (const { path, message } of result.error?.issues ?? []) {
    context.addIssue({ code: 'custom', path, message });
  }
  return result.data ?? z.NEVER;
});

const fields: z.ZodType<Fields> = z
  .record(z.string().regex(/^\p{L}[\p{L}\p{M}\p{N}_: -]*$/u), field, {
    error: (issue) =>
      issue.code === 'invalid_key' ? 'start the name with a letter, and use no punctuation' : undefined,
  })
  .refine((named) => Object.keys(named).length > 0, 'name at least one field');

function keyIsField({ key, fields: named }: { key?: string; fields: Fields }): boolean {
  return key === undefined || (Object.hasOwn(named, key) && !isRecordField(named[key]!));
}

const KEY_MISTAKE = {
  path: ['key'],
  message: 'name one of the fields beside it, other than a nested record',
};

const recordField = z
  .strictObject({
    property: termName.optional(),
    class: termName.optional(),
    each: selector,
    key: z.string().optional(),
    fields,
  })
  .refine(keyIsField, KEY_MISTAKE);

const wrapperSchema = z
  .strictObject({
    name: z.string().regex(/^[a-z\d][\w-]{0,63}$/i, 'use up to 64 letters, digits, hyphens and underscores'),
    pages: z
      .strictObject({
        url: z
          .string()
          .regex(/^(?:[/*]|[a-z]+:\/\/)/, 'give a URL or a path, such as /books/*')
          .optional(),
        has: selector.optional(),
        minFields: z.int().min(1).optional(),
      })
      .optional(),
    locale: z
      .string()
      .refine((tag) => conventionsOf(tag).locale, 'not a known locale, such as en-GB')
      .optional(),
    class: termName.optional(),
    each: selector.optional(),
    key: z.string().optional(),
    fields,
  })
  .refine(keyIsField, KEY_MISTAKE);

export function parseWrapper(text: string): Wrapper {
  if (text.length > MAX_WRAPPER_LENGTH) {
    throw new Problem(
      'too-large',
      `A wrapper may have ${MAX_WRAPPER_LENGTH} characters. Split it into several.`,
    );
  }
  const lineCounter = new LineCounter();
  // YAML takes a lone carriage return for a line break, but the library does not.
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { lineCounter, prettyErrors: false });
  const mistake = (offset: number, message: string): Problem => {
    const { line, col: column } = lineCounter.linePos(offset);
    return new Problem('invalid', `Line ${line} of the wrapper: ${message}.`, { line, column });
  };
  const [syntaxError] = document.errors;
  if (syntaxError) throw mistake(syntaxError.pos[0], yamlFault(syntaxError));

  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: 0 });
  } catch {
    throw mistake(0, 'YAML aliases are not allowed; put quotes round a value that starts with *');
  }
  const result = wrapperSchema.safeParse(data, IN_PLAIN_WORDS);
  if (result.success) return result.data;
  const { path = [], message } = result.error.issues[0] ?? {};
  const nodes = path.map((_, index) => document.getIn(path.slice(0, index + 1), true));
  const node = nodes.findLast(isNode);
  const hint =
    node?.comment && node.toJSON() === null ? '; put quotes round a selector that starts with #' : '';
  throw mistake(node?.range?.[0] ?? 0, `${path.join('.') || 'the file'}: ${message}${hint}`);
}

export function writeWrapper(wrapper: Wrapper): string {
  return stringify(wrapper, { lineWidth: 0, singleQuote: true, aliasDuplicateObjects: false });
}
