/** Highlighting and completion for the two query languages. */

import type { Completion, CompletionSource } from '@codemirror/autocomplete';
import { StreamLanguage } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { sparql } from 'codemirror-lang-sparql';
import { isFLogic } from '../../api/query-language.js';
import type { Summary } from '../../api/sparql.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import { iri, localNameOf } from '../../rdf/term.js';
import { formatCount, prefixedNameOf } from '../format.js';

const FLOGIC_KEYWORDS = ['FORALL', 'EXISTS', 'AND', 'OR', 'NOT'];
const SPARQL_KEYWORDS =
  'SELECT DISTINCT CONSTRUCT DESCRIBE ASK WHERE OPTIONAL FILTER UNION GRAPH VALUES BIND GROUP ORDER LIMIT OFFSET COUNT PREFIX'.split(
    ' ',
  );

const FLOGIC_TOKENS = Object.entries({
  comment: /^(?:\/\/|#).*/,
  string: /^"(?:[^"\\]|\\.)*"?/,
  url: /^<[a-z][^\s>]*>/i,
  number: /^\d+(?:\.\d+)?/,
  keyword: new RegExp(`^(?:${FLOGIC_KEYWORDS.join('|')})\\b`),
  variableName: /^[A-Z][A-Z\d_]*\b/,
  name: /^\w+/,
});

const FLOGIC = StreamLanguage.define({
  token(stream) {
    const kind = FLOGIC_TOKENS.find(([, pattern]) => stream.match(pattern))?.[0];
    if (!kind) stream.next();
    return kind ?? null;
  },
});

export function highlightingFor(text: string): Extension {
  return isFLogic(text) ? FLOGIC : sparql();
}

/** Offers the prefixes, classes and properties of this knowledge base, those in use first. */
export function completionFrom(
  summary: Summary | undefined,
  outline: OntologyOutline | undefined,
): CompletionSource {
  const keywords = (words: string[]): Completion[] => words.map((label) => ({ label, type: 'keyword' }));
  const inUse = (usages: Summary['classes'] = [], type: string): Completion[] =>
    usages.map(({ iri: address, label, count }) => {
      const name = prefixedNameOf(iri(address), summary?.prefixes);
      return {
        label: name ?? label,
        apply: name ?? iri(address),
        type,
        detail: formatCount(count),
        boost: Math.log10(count),
      };
    });
  const inSparql = [
    ...keywords(SPARQL_KEYWORDS),
    ...Object.entries(summary?.prefixes ?? {}).map(([prefix, detail]) => ({
      label: `${prefix}:`,
      type: 'namespace',
      detail,
    })),
    ...inUse(summary?.classes, 'class'),
    ...inUse(summary?.properties, 'property'),
  ];
  const inFLogic = [
    ...keywords(FLOGIC_KEYWORDS),
    ...(outline?.terms ?? []).map((term) => ({ label: localNameOf(term.iri), type: term.kind })),
  ];

  return (context) => {
    const writesFLogic = isFLogic(context.state.doc.toString());
    const word = context.matchBefore(writesFLogic ? /\w+/ : /[?$]?[\w:]+/);
    if (word ? /^[?$\d]/.test(word.text) || word.text.length < 2 : !context.explicit) return null;
    return { from: word?.from ?? context.pos, options: writesFLogic ? inFLogic : inSparql };
  };
}
