/**
 * How terms are spelt in an external server, and back. Servers merge 1 with 1.0, refuse odd values, cut long
 * IRIs and take some for orders. So they get nothing to interpret: only IRIs and plain strings, in ASCII.
 *
 *     _:n1              <b:n1>
 *     <https://é.org/>  <i:https://~C3~A9.org/>
 *     "Ada"@en          "l:Ada\t@en"
 *     "1"^^xsd:integer  "l:1\t^http://www.w3.org/2001/XMLSchema#integer"
 *
 * Spellings sort as SPARQL sorts blank nodes, IRIs and strings.
 */

import { hash } from 'node:crypto';
import type { Iri, Quad, Term } from '../../rdf/term.js';
import { blankNode, datatypeOf, iri, isBlankNode, isIri, isLiteral } from '../../rdf/term.js';
import { languageOf, languageText, literal, valueOf } from '../../rdf/term.js';

/** The graph and predicate of what is no fact: how far the server has been fed, and long terms in full. */
export const NOTES: Iri = '<urn:ontoloom:notes>';
/** What the stored names of the knowledge base's graphs begin with. */
export const OUR_GRAPHS = 'i:';

/** A longer spelling is stored as its beginning and a digest. Virtuoso cuts an IRI near 1,900 characters. */
const LONGEST_IRI = 1000;
/** And it takes minutes over a query with a string of megabytes. */
const LONGEST_STRING = 100_000;
/** No whole spelling has two tildes in a row. */
const DIGEST = /~~(\w{64})/;

const NOT_IN_TEXT = /[^ -}]/gu;
const NOT_IN_ADDRESS = /[^!-}]|[<>"{}|^`\\]/gu;
const ESCAPES = /(?:[~\n][0-9A-F]{2})+/g;

export function toStored(term: Term): Term {
  const spelling = spellingOf(term);
  if (!isLiteral(term)) return iri(spelling.length > LONGEST_IRI ? shortened(spelling) : spelling);
  if (spelling.length <= LONGEST_STRING) return literal(spelling);
  // The sign after the tab tells what kind of literal it is.
  return literal(`${shortened(spelling)}\t${spelling.charAt(spelling.indexOf('\t') + 1)}`);
}

/** The subject of the notes on a shortened spelling, and nothing for a whole one. */
export function noteOn(spelling: string): Iri | undefined {
  const digest = spelling.length > LONGEST_IRI && DIGEST.exec(spelling)?.[1];
  return digest ? iri(`urn:ontoloom:notes:${digest}`) : undefined;
}

/** For a shortened term: one that names it, and its whole spelling in parts, whose predicates sort in order. */
export function notesOn(term: Term, stored: Term): Quad[] {
  const note = noteOn(stored);
  if (!note) return [];
  const parts = spellingOf(term).match(new RegExp(`.{1,${LONGEST_STRING}}`, 'gs'))!;
  const predicateAt = (place: number): Iri => iri(`urn:ontoloom:part:${String(place).padStart(6, '0')}`);
  return [
    [note, NOTES, stored, NOTES],
    ...parts.map((part, place): Quad => [note, predicateAt(place), literal(part), NOTES]),
  ];
}

export function spellingOf(term: Term): string {
  const text = valueOf(term);
  if (isBlankNode(term)) return `b:${text.replace(NOT_IN_ADDRESS, escaped)}`;
  if (isIri(term)) return `i:${text.replace(NOT_IN_ADDRESS, escaped)}`;
  if (term.endsWith('"')) return `l:${spellText(text)}\t`;
  const language = languageOf(term);
  return `l:${spellText(text)}\t${spellText(language ? `@${language}` : `^${valueOf(datatypeOf(term))}`)}`;
}

/** Control characters get a low escape sign and all others a high one, so that the order of texts is kept. */
export function spellText(text: string): string {
  return text.replace(NOT_IN_TEXT, (character) => escaped(character).replace(/^~(?=[01])/, '\n'));
}

export function fromSpelling(spelling: string): Term {
  if (spelling[0] === 'i') return iri(unescaped(spelling.slice(2)));
  if (spelling[0] === 'b') return blankNode(unescaped(spelling.slice(2)));
  const end = spelling.indexOf('\t');
  const [text, mark] = [unescaped(spelling.slice(2, end)), unescaped(spelling.slice(end + 2))];
  if (spelling[end + 1] === '@') return languageText(text, mark);
  return mark ? literal(text, iri(mark)) : literal(text);
}

function shortened(spelling: string): string {
  return `${spelling.slice(0, LONGEST_IRI)}~~${hash('sha256', spelling)}`;
}

function escaped(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '~$&');
}

function unescaped(text: string): string {
  return text.replace(ESCAPES, (run) => Buffer.from(run.replace(/[~\n]/g, ''), 'hex').toString());
}
