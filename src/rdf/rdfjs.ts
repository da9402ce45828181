/** The bridge to libraries that speak the RDF/JS data model. */

import type * as RdfJs from '@rdfjs/types';
import { Problem } from '../problems/problem.js';
import type { Iri, Resource, Term, Triple } from './term.js';
import {
  blankNode,
  datatypeOf,
  iri,
  isBlankNode,
  isIri,
  languageOf,
  languageText,
  literal,
  valueOf,
} from './term.js';

function fromRdfJs(term: RdfJs.Term): Term {
  switch (term.termType) {
    case 'NamedNode':
      return iri(term.value);
    case 'BlankNode':
      return blankNode(term.value);
    case 'Literal':
      return term.language
        ? languageText(term.value, term.language)
        : literal(term.value, iri(term.datatype.value));
    default:
      throw new Problem(
        'invalid',
        `A ${term.termType} is not an RDF 1.1 term. Use IRIs, blank nodes and literals.`,
      );
  }
}

export function tripleFromRdfJs({ subject, predicate, object }: RdfJs.BaseQuad): Triple {
  return [fromRdfJs(subject) as Resource, fromRdfJs(predicate) as Iri, fromRdfJs(object)];
}

export function toRdfJs(
  term: Term,
  factory: RdfJs.DataFactory,
): RdfJs.NamedNode | RdfJs.BlankNode | RdfJs.Literal {
  if (isIri(term)) return factory.namedNode(valueOf(term));
  if (isBlankNode(term)) return factory.blankNode(valueOf(term));
  return factory.literal(valueOf(term), languageOf(term) ?? factory.namedNode(valueOf(datatypeOf(term))));
}
