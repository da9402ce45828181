/** The files of RDF and of rules that the operator names on the command line. */

import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { messageOf, Problem } from '../problems/problem.js';
import { decodeText } from '../text/decode-text.js';
import type { RdfMediaType } from './formats.js';
import { guessMediaType, RDF_MEDIA_TYPES, RDF_MEDIA_TYPES_BY_EXTENSION } from './formats.js';

const RULES_EXTENSION = '.flogic';

const MEDIA_TYPES: Readonly<Record<string, RdfMediaType>> = {
  ...RDF_MEDIA_TYPES_BY_EXTENSION,
  '.n3': RDF_MEDIA_TYPES.turtle,
  '.xml': RDF_MEDIA_TYPES.rdfxml,
  '.json': RDF_MEDIA_TYPES.jsonld,
};

export async function readTextFile(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new Problem('invalid', `Cannot read ${file}. ${messageOf(error)}`);
  });
  return decodeText(bytes);
}

export function isRulesFile(file: string): boolean {
  return extname(file).toLowerCase() === RULES_EXTENSION;
}

export function mediaTypeOfFile(file: string, text: string): RdfMediaType {
  const extension = extname(file).toLowerCase();
  // `.owl` names a language and not a syntax: editors save Turtle under it too.
  if (extension === '.owl') return guessMediaType(text);
  const mediaType = MEDIA_TYPES[extension];
  if (mediaType) return mediaType;
  const endings = [...Object.keys(MEDIA_TYPES), RULES_EXTENSION].join(', ');
  throw new Problem('invalid', `The name ${file} does not tell its syntax. Let it end in one of ${endings}.`);
}
