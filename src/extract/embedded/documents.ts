/** Reads as much as can be read of an RDF file. One that gives nothing throws, and so keeps its earlier facts. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { Problem } from '../../problems/problem.js';
import type { RdfMediaType } from '../../rdf/formats.js';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import { readRdf } from '../../rdf/read.js';
import type { Facts, LoadDocument } from '../extractor.js';
import type { Page } from '../page.js';
import { positionIn } from '../source-position.js';
import { CONTEXT_UNAVAILABLE } from './json-ld-script.js';
import type { Note } from './lenient-json.js';

/** Each mistake costs another parse, and a file with more is hardly in that syntax. */
const MAX_MISTAKES = 20;
/** Texts, IRIs and comments, in which a full stop ends nothing, and then the full stop that ends a statement. */
const TURTLE_TOKEN =
  /"""[^]*?"""|'''[^]*?'''|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|<[^<>\n]*>|#.*|(\.(?=[\s#]|$)|^[ \t]*(?:prefix|base)\s[^<\n]*<[^>\n]*>)/gim;
/** A bare `&`, and the entities that only HTML knows. */
const XML_REFERENCE = /<!\[CDATA\[[^]*?(?:\]\]>|$)|&(?!#\d+;|#x[\da-f]+;)(?:([\w.-]+);)?/gi;

/** The rest of a file that is cut off may still hold, so such a file never replaces earlier facts. */
export function readDocument(page: Page, loadDocument: LoadDocument, hasFacts: boolean): Promise<Facts> {
  if (page.mediaType === RDF_MEDIA_TYPES.jsonld) return readJsonLdFile(page, loadDocument, hasFacts);
  return page.mediaType === RDF_MEDIA_TYPES.rdfxml ? readXmlFile(page) : readStatements(page, hasFacts);
}

async function readJsonLdFile(page: Page, loadDocument: LoadDocument, hasFacts: boolean): Promise<Facts> {
  const [{ JsonLdReader }, { readJsonLdText }, { isCutOff }] = await Promise.all([
    import('../../rdf/json-ld.js'),
    import('./json-ld-text.js'),
    import('./lenient-json.js'),
  ]);
  const reader = new JsonLdReader({ baseUrl: page.url, loadDocument, maxNesting: page.maxNesting });
  const diagnostics: Diagnostic[] = [];
  const note: Note = (severity, code, message, offset) =>
    void diagnostics.push({ severity, code, message, ...(offset !== undefined && positionIn(page, offset)) });
  await readJsonLdText(page.source, reader, note);

  const isRepaired = diagnostics.some(({ code }) => code === 'json-repaired');
  if (hasFacts && isRepaired && isCutOff(page.source)) {
    throw new Problem('invalid', 'This JSON-LD ends before all its brackets are closed.');
  }
  const isWaiting = diagnostics.some(({ code }) => code === CONTEXT_UNAVAILABLE);
  const failure = diagnostics.find(({ code }) => /^json-(?:empty|(?:ld-)?invalid|repaired)$/.test(code));
  if (failure && !isWaiting && reader.triples.length === 0) {
    throw new Problem('invalid', `This JSON-LD gives no facts. ${failure.message}`);
  }
  return { triples: reader.triples, diagnostics };
}

async function readXmlFile({ source, url }: Page): Promise<Facts> {
  try {
    return await readRdf(source, RDF_MEDIA_TYPES.rdfxml, url);
  } catch (error) {
    const mended = await withXmlReferences(source);
    if (mended === source) throw error;
    const { triples } = await readRdf(mended, RDF_MEDIA_TYPES.rdfxml, url);
    const message = 'It has an "&" that XML does not allow, which was read as in HTML. Write "&amp;".';
    return { triples, diagnostics: [{ severity: 'warning', code: 'rdf-repaired', message }] };
  }
}

async function withXmlReferences(source: string): Promise<string> {
  const { decodeHTMLStrict, encodeXML } = await import('entities');
  const declared = new Set(Array.from(source.matchAll(/<!ENTITY\s+(\S+)/g), ([, name]) => name));
  return source.replace(XML_REFERENCE, (written, name?: string) =>
    written[0] === '<' || declared.has(name) ? written : encodeXML(decodeHTMLStrict(written)),
  );
}

/** Turtle and its kin: the statement with the mistake is blanked out, and the file is read again. */
async function readStatements(page: Page, hasFacts: boolean): Promise<Facts> {
  const diagnostics: Diagnostic[] = [];
  let text = page.source;
  let firstError: unknown;
  while (diagnostics.length <= MAX_MISTAKES) {
    try {
      const { triples } = await readRdf(text, page.mediaType as RdfMediaType, page.url);
      if (triples.length >= diagnostics.length) return { triples, diagnostics };
      break;
    } catch (error) {
      firstError ??= error;
      const line = error instanceof Problem ? error.details.line : undefined;
      if (typeof line !== 'number') break;
      const { start, end } = statementAt(line, text, page);
      if (end === undefined && hasFacts) break;
      const blank = text.slice(start, end).replace(/[^\n]/g, ' ');
      text = text.slice(0, start) + blank + text.slice(start + blank.length);
      const message = `A statement was left out. ${(error as Problem).message}`;
      diagnostics.push({ severity: 'warning', code: 'rdf-repaired', message, line });
    }
  }
  throw firstError;
}

/** The first statement that ends on the line or below it. It has no end if the text is cut off there. */
function statementAt(line: number, text: string, page: Page): { start: number; end?: number } {
  let start = 0;
  for (const { 1: ending, index } of text.matchAll(TURTLE_TOKEN)) {
    if (ending === undefined) continue;
    const end = index + ending.length;
    if (positionIn(page, index).line >= line) return { start, end };
    start = end;
  }
  return { start };
}
