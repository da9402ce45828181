/** Reads as much as can be read of one text of JSON-LD, be it a script or a file. */

import { Problem } from '../../problems/problem.js';
import type { JsonLdReader } from '../../rdf/json-ld.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import { salvage } from './json-ld-salvage.js';
import { CONTEXT_UNAVAILABLE } from './json-ld-script.js';
import type { JsonObject } from './json-ld-values.js';
import { decodeReferences, isObject, keepWordsAsText, objectsIn, trimTypes } from './json-ld-values.js';
import type { Note } from './lenient-json.js';
import { parseLeniently } from './lenient-json.js';

const BARE_SCHEMA_ORG = /^\s*(?:(?:\/\/)?(?:www\.)?schema\.org\/?\s*)?$/i;

/** `isEscaped` is for text that was put into HTML. */
export async function readJsonLdText(
  text: string,
  reader: JsonLdReader,
  note: Note,
  isEscaped = false,
): Promise<void> {
  // Each member of a top-level array brings its own context, so a bad one need not cost the others.
  for (const item of [parseLeniently(text, note) ?? []].flat(2)) {
    try {
      if (!isObject(item)) throw new Problem('invalid', 'It must hold JSON objects.');
      reader.requireShallow(item);
      if (isEscaped && text.includes('&')) decodeReferences(item);
      trimTypes(item);
      assumeContext(item, note);
      keepWordsAsText(item);
      await readValidParts(item, reader, note);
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

async function readValidParts(item: JsonObject, reader: JsonLdReader, note: Note): Promise<void> {
  const notes = await reader.read(item).catch(async (error: unknown) => {
    if (!(error instanceof Problem) || error.kind !== 'invalid') throw error;
    const { json, changes } = await salvage(item, reader);
    const known = reader.triples.length;
    const further = await reader.read(json);
    if (reader.triples.length === known) throw error;
    for (const change of changes) note('warning', 'json-ld-repaired', change);
    return further;
  });
  for (const { severity, code, message } of notes) note(severity, code, message);
}

/** Search engines take a block without a context, or with a bare `schema.org`, for schema.org's. So do we. */
function assumeContext(item: JsonObject, note: Note): void {
  const objects = objectsIn(item);
  const isBare = (part: unknown): boolean => typeof part === 'string' && BARE_SCHEMA_ORG.test(part);
  const misspelt = objects.filter((object) => [object['@context']].flat().some(isBare));
  for (const object of misspelt) {
    object['@context'] = [object['@context']].flat().map((part) => (isBare(part) ? PREFIXES.schema : part));
  }
  const isMissing = !item['@context'] && objects.some(needsContext);
  if (isMissing) item['@context'] = PREFIXES.schema;
  if (isMissing || misspelt.length > 0) {
    note(
      'warning',
      'json-ld-context-assumed',
      `It needs "@context": "${PREFIXES.schema}", which was assumed.`,
    );
  }
}

/** It is meant as JSON-LD, and has a name that is no IRI. An expanded document has none. */
function needsContext(object: JsonObject): boolean {
  if (object['@context'] || !('@type' in object || '@id' in object)) return false;
  const names = [...Object.keys(object), object['@type']].flat();
  return names.some((name) => typeof name === 'string' && !/^@|:\/\/|^urn:/.test(name));
}
