/** Reads a page's JSON-LD scripts. Each stands or falls alone. */

import type { Element } from 'domhandler';
import { isText } from 'domhandler';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { JsonLdReader } from '../../rdf/json-ld.js';
import type { Facts, LoadDocument } from '../extractor.js';
import type { Page } from '../page.js';
import { positionIn } from '../source-position.js';
import { readJsonLdText } from './json-ld-text.js';
import type { Note } from './lenient-json.js';

/** By the standard, `&amp;` in a script is five characters. `areEscaped` takes it for what pages mean by it. */
export async function readJsonLdBlocks(
  scripts: readonly Element[],
  page: Page,
  loadDocument: LoadDocument,
  areEscaped = false,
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
    const text = script.children.filter(isText).map(({ data }) => data);
    await readJsonLdText(text.join(''), reader, note, areEscaped);
  }
  return { triples: reader.triples, diagnostics };
}
