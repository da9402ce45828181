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
import type { Iri, Term } from '../../rdf/term.js';
import { blankNode, datatypeOf, iri, isBlankNode, isIri, isLiteral } from '../../rdf/term.js';
import { languageOf, languageText, literal, valueOf } from '../../rdf/term.js';

/** The graph and predicate of what is no fact: how far the server has been fed, and long IRIs in full. */
export const NOTES: Iri = '<urn:ontoloom:notes>';
/** What the stored names of the knowledge base's graphs begin with. */
export const OUR_GRAPHS = 'i:';

/** Of a longer IRI, this much is kept, and then a digest. Virtuoso cuts near 1,900. */
export const KEPT_OF_IRI = 1000;
const DIGEST_SIGN = '~~';

const NOT_IN_TEXT = /[^ -}]/gu;
const NOT_IN_ADDRESS = /[^!-}]|[<>"{}|^`\\]/gu;
const ESCAPES = /(?:[~\n][0-9A-F]{2})+/g;

export function toStored(term: Term): Term {
  if (isLiteral(term)) return literal(spellingOf(term));
  const spelling = spellingOf(term);
  if (spelling.length <= KEPT_OF_IRI) return iri(spelling);
  return iri(spelling.slice(0, KEPT_OF_IRI) + DIGEST_SIGN + hash('sha256', spelling));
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

export function isShortened(spelling: string): boolean {
  return spelling.length > KEPT_OF_IRI && spelling.includes(DIGEST_SIGN);
}

export function fromSpelling(spelling: string): Term {
  if (spelling[0] === 'i') return iri(unescaped(spelling.slice(2)));
  if (spelling[0] === 'b') return blankNode(unescaped(spelling.slice(2)));
  const end = spelling.indexOf('\t');
  const [text, mark] = [unescaped(spelling.slice(2, end)), unescaped(spelling.slice(end + 2))];
  if (spelling[end + 1] === '@') return languageText(text, mark);
  return mark ? literal(text, iri(mark)) : literal(text);
}

function escaped(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '~$&');
}

function unescaped(text: string): string {
  return text.replace(ESCAPES, (run) => Buffer.from(run.replace(/[~\n]/g, ''), 'hex').toString());
}
