/** RDF/XML, one description a triple. It is the one syntax that cannot hold every triple. */

import { Problem } from '../problem.js';
import { quote } from './repair.js';
import type { Quad, Resource, Term, Triple } from './term.js';
import { datatypeOf, isIri, isLiteral, languageOf, valueOf } from './term.js';
import { PREFIXES, rdf, xsd } from './vocabulary.js';

/** The characters of XML 1.0, sections 2.2 and 2.3. */
const NOT_XML = /[^\t\n\r\u0020-\uFFFD\u{10000}-\u{10FFFF}]/u;
const NAME_START = String.raw`A-Za-z_\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u02FF\u0370-\u037D\u037F-\u1FFF\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\u{10000}-\u{EFFFF}`;
const FINAL_NAME = new RegExp(String.raw`[${NAME_START}][\u0300-\u036F${NAME_START}\u00B7\d.-]{0,200}$`, 'u');

/** As elements these belong to the syntax, so none can stand for a property (RDF/XML, section 7.2). */
const SYNTAX_TERMS = new Set<Term>(
  'RDF Description ID about parseType resource nodeID datatype li aboutEach aboutEachPrefix bagID'
    .split(' ')
    .map(rdf),
);
const XMLNS = 'http://www.w3.org/2000/xmlns/';

export const RDF_XML_START = `<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF xmlns:rdf="${PREFIXES.rdf}">\n`;
export const RDF_XML_END = '</rdf:RDF>\n';

export function toRdfXml(statement: Triple | Quad): string {
  requireFitsRdfXml(statement);
  const [subject, predicate, object] = statement;
  const property = valueOf(predicate);
  const name = FINAL_NAME.exec(property)![0];
  const start = `${name} xmlns="${escape(property.slice(0, -name.length))}"`;
  let element: string;
  if (isLiteral(object)) {
    const language = languageOf(object);
    const datatype =
      datatypeOf(object) === xsd('string') ? '' : ` rdf:datatype="${escape(valueOf(datatypeOf(object)))}"`;
    element = `<${start}${language ? ` xml:lang="${language}"` : datatype}>${escape(valueOf(object))}</${name}>`;
  } else {
    element = `<${start} ${reference(object, 'resource')}/>`;
  }
  return `<rdf:Description ${reference(subject, 'about')}>${element}</rdf:Description>\n`;
}

export function requireFitsRdfXml(statement: Triple | Quad): void {
  const obstacle = obstacleIn(statement);
  if (!obstacle) return;
  const [subject, predicate] = statement;
  throw new Problem(
    'not-acceptable',
    `RDF/XML cannot hold the ${predicate} of ${subject}: ${obstacle}. Ask for Turtle, N-Triples or JSON-LD.`,
  );
}

/** Whether a triple is the same when read back. Readers resolve `/.` and `/..` in an IRI away. */
export function survivesRdfXml(triple: Triple): boolean {
  return !obstacleIn(triple) && !triple.some((term) => isIri(term) && /\/\.\.?[/?#>]/.test(term));
}

function obstacleIn([, predicate, object]: Triple | Quad): string | undefined {
  const property = valueOf(predicate);
  if (!FINAL_NAME.test(property)) return 'the property does not end in an XML name';
  if (SYNTAX_TERMS.has(predicate) || property.startsWith(XMLNS)) return 'the syntax reserves that name';
  const character = NOT_XML.exec(valueOf(object))?.[0];
  return character && `the value has the character ${quote(character)}, which XML forbids`;
}

function reference(term: Resource, attribute: 'about' | 'resource'): string {
  return isIri(term)
    ? `rdf:${attribute}="${escape(valueOf(term))}"`
    : `rdf:nodeID="n${escape(valueOf(term))}"`;
}

function escape(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
