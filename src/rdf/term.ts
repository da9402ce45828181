/**
 * A term is its N-Triples text. Terms therefore compare with `===`, key maps, cross threads and are
 * written out without any conversion. A literal is quoted as JSON is, which N-Triples accepts.
 */
export type Iri = `<${string}>`;
export type BlankNode = `_:${string}`;
export type Literal = `"${string}`;
export type Resource = Iri | BlankNode;
export type Term = Resource | Literal;

export type Triple = readonly [subject: Resource, predicate: Iri, object: Term];
export type Quad = readonly [subject: Resource, predicate: Iri, object: Term, graph: Iri];

const XSD_STRING: Iri = '<http://www.w3.org/2001/XMLSchema#string>';
const LANGUAGE_STRING: Iri = '<http://www.w3.org/1999/02/22-rdf-syntax-ns#langString>';

export function iri(address: string): Iri {
  return `<${address}>`;
}

export function blankNode(label: string): BlankNode {
  return `_:${label}`;
}

export function literal(text: string, datatype: Iri = XSD_STRING): Literal {
  const quoted = JSON.stringify(text.toWellFormed()) as Literal;
  return datatype === XSD_STRING ? quoted : `${quoted}^^${datatype}`;
}

/** Text in a language; plain text when the language is unknown. */
export function languageText(text: string, language: string | undefined): Literal {
  return language ? `${literal(text)}@${language.toLowerCase()}` : literal(text);
}

export function isIri(term: Term): term is Iri {
  return term[0] === '<';
}

export function isBlankNode(term: Term): term is BlankNode {
  return term[0] === '_';
}

export function isLiteral(term: Term): term is Literal {
  return term[0] === '"';
}

/** An IRI's address, a blank node's label or a literal's text. */
export function valueOf(term: Term): string {
  if (isIri(term)) return term.slice(1, -1);
  if (isBlankNode(term)) return term.slice(2);
  const end = closingQuote(term);
  return term.includes('\\') ? (JSON.parse(term.slice(0, end + 1)) as string) : term.slice(1, end);
}

export function languageOf(term: Literal): string | undefined {
  const end = closingQuote(term);
  return term[end + 1] === '@' ? term.slice(end + 2) : undefined;
}

export function datatypeOf(term: Literal): Iri {
  const end = closingQuote(term);
  if (end === term.length - 1) return XSD_STRING;
  return term[end + 1] === '@' ? LANGUAGE_STRING : (term.slice(end + 3) as Iri);
}

/** Searches from the front, since a page's language tag or datatype may itself hold a quote. */
function closingQuote(term: Literal): number {
  if (!term.includes('\\')) return term.indexOf('"', 1);
  let position = 1;
  while (position < term.length && term[position] !== '"') position += term[position] === '\\' ? 2 : 1;
  return position;
}

/** What follows the namespace: `Person` for `https://schema.org/Person` and `urn:ontoloom:ka:Person`. */
export function localNameOf(term: Iri): string {
  const start = Math.max(term.lastIndexOf('#'), term.lastIndexOf('/'), term.lastIndexOf(':'), 0);
  return term.slice(start + 1, -1);
}
