/**
 * How terms are spelt in an external server, and back. An update cannot name a blank node, so each becomes
 * an IRI. What the server would refuse, or take for an order, is moved into a namespace of ours.
 */
import { canonicalTerm } from '../../knowledge/canonical-literal.js';
import type { Iri, Term } from '../../rdf/term.js';
import { blankNode, datatypeOf, iri, isBlankNode, isIri, literal, valueOf } from '../../rdf/term.js';
import { isMagic, takesLiteral } from './virtuoso.js';

/** The graph, subject and predicate of the one triple that tells how far the server has been fed. */
export const MARK: Iri = '<urn:ontoloom:mirror>';
export const BLANK = 'urn:ontoloom:blank:';
export const ESCAPED = 'urn:ontoloom:escaped:';

export function toStored(term: Term): Term {
  if (isBlankNode(term)) return iri(BLANK + valueOf(term));
  if (isIri(term)) return isMagic(valueOf(term)) || isOurs(term) ? escaped(term) : term;
  if (!term.endsWith('>')) return term;
  const [text, datatype] = [valueOf(term), datatypeOf(term)];
  return takesLiteral(text, datatype) ? term : literal(text, escaped(datatype));
}

export function fromStored(term: Term): Term {
  if (isBlankNode(term)) return blankNode(valueOf(term).replace(/\W/g, ''));
  if (isIri(term)) {
    return term.startsWith(BLANK, 1) ? blankNode(valueOf(term).slice(BLANK.length)) : unescaped(term);
  }
  return term.endsWith('>') ? canonicalTerm(literal(valueOf(term), unescaped(datatypeOf(term)))) : term;
}

function isOurs(term: Iri): boolean {
  return term.startsWith(BLANK, 1) || term.startsWith(ESCAPED, 1);
}

function escaped(term: Iri): Iri {
  return iri(ESCAPED + valueOf(term));
}

function unescaped(term: Iri): Iri {
  return term.startsWith(ESCAPED, 1) ? iri(valueOf(term).slice(ESCAPED.length)) : term;
}
