/** RDF/XML, one description a triple. What XML cannot express is left out, with a comment in its place. */
import type { Quad, Resource, Triple } from './term.js';
import { datatypeOf, isIri, isLiteral, languageOf, valueOf } from './term.js';
import { PREFIXES, xsd } from './vocabulary.js';

const NAME_START = String.raw`A-Za-z_\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u02FF\u0370-\u037D\u037F-\u1FFF\u3001-\uD7FF`;
const FINAL_XML_NAME = new RegExp(String.raw`[${NAME_START}][${NAME_START}\d.-]{0,200}$`, 'u');
const NOT_XML = /[^\t\n\r\u0020-\uFFFD\u{10000}-\u{10FFFF}]/u;

export const RDF_XML = {
  start: `<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF xmlns:rdf="${PREFIXES.rdf}">\n`,
  end: '</rdf:RDF>\n',

  statement: ([subject, predicate, object]: Triple | Quad): string => {
    const property = valueOf(predicate);
    const name = FINAL_XML_NAME.exec(property)?.[0];
    if (!name || NOT_XML.test(valueOf(object))) {
      return `<!-- XML cannot hold a value of ${property.replaceAll('-', '%2D')}. Use Turtle to get it. -->\n`;
    }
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
  },
};

/** Whether a triple is the same when read back. Readers resolve `/.` and `/..` in an IRI away. */
export function survivesRdfXml(triple: Triple): boolean {
  const [, predicate, object] = triple;
  const hasDotSegment = triple.some((term) => isIri(term) && /\/\.\.?[/?#>]/.test(term));
  return FINAL_XML_NAME.test(valueOf(predicate)) && !NOT_XML.test(valueOf(object)) && !hasDotSegment;
}

function reference(term: Resource, attribute: 'about' | 'resource'): string {
  return isIri(term)
    ? `rdf:${attribute}="${escape(valueOf(term))}"`
    : `rdf:nodeID="n${escape(valueOf(term))}"`;
}

function escape(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
