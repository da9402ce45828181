/** Turns the errors of the RDF parsers into our own words, with the line where they give one. */

import { messageOf, Problem } from '../problems/problem.js';
import { asSentence, excerptOf, jsonFault, outOfPlace, phraseFor } from '../problems/syntax-faults.js';
import type { RdfMediaType } from './formats.js';
import { RDF_MEDIA_TYPES } from './formats.js';

interface TurtleError {
  readonly context?: {
    readonly line?: number;
    readonly token?: { readonly type: string; readonly value?: string; readonly prefix?: string };
  };
}

const SYNTAX_NAMES: Readonly<Record<string, string>> = {
  [RDF_MEDIA_TYPES.turtle]: 'Turtle',
  [RDF_MEDIA_TYPES.rdfxml]: 'RDF/XML',
  [RDF_MEDIA_TYPES.jsonld]: 'JSON-LD',
  [RDF_MEDIA_TYPES.ntriples]: 'N-Triples',
  [RDF_MEDIA_TYPES.nquads]: 'N-Quads',
  [RDF_MEDIA_TYPES.trig]: 'TriG',
};

const TURTLE_FAULTS = [
  [
    /^Expected (?:punctuation|dot|declaration to end)/,
    'a full stop, semicolon or comma is missing before or on it',
  ],
  [/^Invalid IRI/, 'an IRI is incomplete, or has a character that no IRI may have'],
  [/^Triple terms nested/, 'triples are nested too deeply'],
] as const;

const XML_FAULTS = [
  [/unbound namespace prefix/, 'a prefix is not declared with xmlns'],
  [/entity/, 'an & starts no known entity; write it as &amp;'],
  [/close tag|closing tag|unclosed tag/, 'a tag is not closed, or is closed under another name'],
  [/outside of root|one root/, 'something stands outside the root element'],
  [/duplicate attribute|multiple occurrences/, 'an attribute or an rdf:ID is given twice'],
  [/rdf:|element name|NCName/, 'an element has a name or attributes that RDF/XML does not allow there'],
] as const;

const JSON_LD_FAULTS = [
  [/@id value/, 'an "@id" must be one text'],
  [/type value|typed value/, 'a "@type" must be a name, or a list of names'],
  [/language/, 'a "@language" must be a tag such as "en", and go with a text'],
  [/value object/, 'a "@value" must be a text, a number, true or false, with no property beside it'],
  [/colliding keywords/, 'two names stand for one keyword, as "id" and "@id" do'],
  [/context|mapping|definition|alias|base/, 'its "@context" has an entry that JSON-LD does not allow'],
] as const;

/** `error` is a parser's, or a `Problem` that has our words already. */
export function syntaxProblem(error: unknown, mediaType: RdfMediaType): Problem {
  const line = (error as TurtleError).context?.line;
  const cause = error instanceof Problem ? error.message : asSentence(faultOf(error, mediaType));
  return new Problem('invalid', `This is not valid ${SYNTAX_NAMES[mediaType] ?? mediaType}. ${cause}`, {
    line,
  });
}

/** For an error of JSON-LD's expansion. */
export function jsonLdProblem(error: unknown): Problem {
  const code = (error as { details?: { code?: string } }).details?.code ?? '';
  const fault =
    phraseFor(code, JSON_LD_FAULTS) ?? 'a keyword, which starts with @, has a value that it cannot have';
  return new Problem('invalid', asSentence(fault));
}

function faultOf(error: unknown, mediaType: RdfMediaType): string {
  if (mediaType === RDF_MEDIA_TYPES.jsonld) return jsonFault(error).fault;
  const message = messageOf(error);
  const isXml = mediaType === RDF_MEDIA_TYPES.rdfxml;
  const line = isXml ? /^(?:Line )?(\d+)/.exec(message)?.[1] : (error as TurtleError).context?.line;
  const fault = isXml ? phraseFor(message, XML_FAULTS) : turtleFault(message, error as TurtleError);
  return `${line ? `on line ${line}, ` : ''}${fault ?? 'something is out of place'}`;
}

function turtleFault(message: string, { context }: TurtleError): string | undefined {
  const token = context?.token;
  if (token?.type === 'eof') return 'it ends before its last statement has a full stop';
  if (message.startsWith('Undefined prefix')) {
    return `the prefix ${excerptOf(`${token?.prefix}:`)} is not declared with @prefix`;
  }
  const word = /^Unexpected "(.*)" on line/s.exec(message)?.[1];
  if (word !== undefined) return `${excerptOf(word)} is no IRI, prefixed name or quoted text`;
  return phraseFor(message, TURTLE_FAULTS) ?? (token && outOfPlace(token.value || token.type));
}
