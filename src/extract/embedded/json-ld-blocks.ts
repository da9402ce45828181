/** Reads a page's JSON-LD scripts. Each stands or falls alone, and broken JSON is repaired where it can be. */

import type { Element } from 'domhandler';
import { isText } from 'domhandler';
import type { Diagnostic } from '../../diagnostic.js';
import { Problem } from '../../problem.js';
import { JsonLdReader } from '../../rdf/json-ld.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import type { Facts, LoadDocument } from '../extractor.js';
import type { Page } from '../page.js';
import { positionIn } from '../source-position.js';
import { CONTEXT_UNAVAILABLE } from './json-ld-script.js';
import type { Note } from './lenient-json.js';
import { parseLeniently } from './lenient-json.js';

/** Says something about a block, at an offset into its text. */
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
    const json = parseLeniently(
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

/** Search engines take a block without a context, or with a bare `schema.org`, for schema.org's. So do we. */
function withUsableContext(item: object, note: Note): object {
  const context = (item as { '@context'?: unknown })['@context'];
  const isBare = typeof context === 'string' && /^\s*(?:(?:www\.)?schema\.org\/?\s*)?$/i.test(context);
  if (!isBare && (context !== undefined || !('@type' in item || '@graph' in item))) return item;
  note('warning', 'json-ld-context-assumed', `It needs "@context": "${PREFIXES.schema}", which was assumed.`);
  return { ...item, '@context': PREFIXES.schema };
}
