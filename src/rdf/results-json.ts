/** The SPARQL JSON results format. */

import { Problem } from '../problems/problem.js';
import type { Term } from './term.js';
import { blankNode, iri, languageText, literal } from './term.js';

interface JsonTerm {
  readonly type: string;
  readonly value: string;
  readonly datatype?: string;
  readonly 'xml:lang'?: string;
}

export interface JsonResults {
  readonly head: { readonly vars: string[] };
  /** The answer of an ASK query, which has no `results`. */
  readonly boolean?: boolean;
  readonly results: { readonly bindings: readonly Readonly<Record<string, JsonTerm>>[] };
}

export function fromJsonTerm({ type, value, datatype, 'xml:lang': language }: JsonTerm): Term {
  if (type === 'uri') return iri(value);
  if (type === 'bnode') return blankNode(value);
  if (type === 'triple') throw new Problem('invalid', 'A triple term cannot be read here. Select its parts.');
  return datatype && !language ? literal(value, iri(datatype)) : languageText(value, language);
}
