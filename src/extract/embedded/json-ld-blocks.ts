/** Reads a page's JSON-LD scripts. Each stands or falls alone, and broken JSON is repaired where it can be. */
import type { Element } from 'domhandler';
import { isText } from 'domhandler';
import { jsonrepair, JSONRepairError } from 'jsonrepair';
import type { Diagnostic } from '../../diagnostic.js';
import { messageOf, Problem } from '../../problem.js';
import { JsonLdReader } from '../../rdf/json-ld.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import type { Facts, LoadDocument } from '../extractor.js';
import type { Page } from '../page.js';
import { positionIn } from '../source-position.js';
import { CONTEXT_UNAVAILABLE } from './json-ld-script.js';

/** Says something about a block, at an offset into its text. */
type Note = (severity: Diagnostic['severity'], code: string, message: string, offset?: number) => void;

/** What old habits put around a script's content. */
const OPENING_WRAPPER = /^\s*(?:(?:\/\/|\/\*)?\s*(?:<!\[CDATA\[|<!--)(?:\s*\*\/)?\s*)+/;
const CLOSING_MARKS = [']]>', '-->', '*/', '/*', '//', ';'];

export async function readJsonLdBlocks(
  scripts: readonly Element[],
  page: Page,
  loadDocument: LoadDocument,
): Promise<Facts> {
  const reader = new JsonLdReader({ baseUrl: page.baseUrl, loadDocument, maxNesting: page.maxNesting });
  const diagnostics: Diagnostic[] = [];
  for (const [index, script] of scripts.entries()) {
    const start = (script.endIndex ?? script.startIndex ?? 0) + 1;
    const note: Note = (severity, code, message, offset = 0) =>
      void diagnostics.push({
        severity,
        code,
        message: `JSON-LD block ${index + 1}: ${message}`,
        ...positionIn(page, start + offset),
      });
    const json = parseJson(
      script.children
        .filter(isText)
        .map(({ data }) => data)
        .join(''),
      note,
    );
    // Each member of a top-level array brings its own context, so a bad one need not cost the others.
    for (const item of [json ?? []].flat()) {
      try {
        if (typeof item !== 'object' || item === null) {
          throw new Problem('invalid', 'It must hold JSON objects.');
        }
        const notes = await reader.read(withUsableContext(item, note));
        for (const { severity, code, message } of notes) note(severity, code, message);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        note(
          'error',
          error.kind === 'upstream-failed' ? CONTEXT_UNAVAILABLE : 'json-ld-invalid',
          error.message,
        );
      }
    }
  }
  return { triples: reader.triples, diagnostics };
}

function parseJson(text: string, note: Note): unknown {
  if (text.trim() === '') return note('info', 'json-empty', 'It is empty.');
  try {
    return JSON.parse(text);
  } catch (strictError) {
    const fault = messageOf(strictError).replace(
      / in JSON at position.*|, (?:\.\.\.)?".*| at position.*/s,
      '',
    );
    const faultOffset = Number(/at position (\d+)/.exec(messageOf(strictError))?.[1] ?? 0);
    try {
      const json: unknown = JSON.parse(repaired(unwrapped(text)));
      // The library makes a string of anything that is no JSON at all.
      if (typeof json !== 'object') throw strictError;
      note('warning', 'json-repaired', `It is not valid JSON, and was repaired. ${fault}.`, faultOffset);
      return json;
    } catch (error) {
      const [cause, offset] =
        error instanceof JSONRepairError
          ? [error.message.replace(/ at position.*/, ''), error.position]
          : [fault, faultOffset];
      return note('error', 'json-invalid', `It is not valid JSON, and was left out. ${cause}.`, offset);
    }
  }
}

/** The library joins several values into a list only where a comma or a line break parts them, or inside a list. */
function repaired(text: string): string {
  try {
    return jsonrepair(text);
  } catch (error) {
    const startsAnother =
      error instanceof JSONRepairError && /^\}\s*\{/.test(text.slice(text.lastIndexOf('}', error.position)));
    if (!startsAnother) throw error;
    return jsonrepair(`[${text}]`);
  }
}

/** Keeps every remaining character at its offset. */
function unwrapped(text: string): string {
  let rest = text.replace(OPENING_WRAPPER, (wrapper) => ' '.repeat(wrapper.length));
  for (;;) {
    const trimmed = rest.trimEnd();
    const mark = CLOSING_MARKS.find((candidate) => trimmed.endsWith(candidate));
    if (!mark) return trimmed;
    rest = trimmed.slice(0, -mark.length);
  }
}

/** Search engines take a block without a context, or with a bare `schema.org`, for schema.org's. So do we. */
function withUsableContext(item: object, note: Note): object {
  const context = (item as { '@context'?: unknown })['@context'];
  const isBare = typeof context === 'string' && /^\s*(?:(?:www\.)?schema\.org\/?\s*)?$/i.test(context);
  if (!isBare && (context !== undefined || !('@type' in item || '@graph' in item))) return item;
  note('warning', 'json-ld-context-assumed', `It needs "@context": "${PREFIXES.schema}", which was assumed.`);
  return { ...item, '@context': PREFIXES.schema };
}
