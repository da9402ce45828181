/** Queries as text and as trees, for the code that fills in or builds them. */

import type * as Generation from '@traqula/generator-sparql-1-2';
import { updateRefusal } from '../api/sparql.js';
import type { Iri } from '../rdf/term.js';
import { iri, valueOf } from '../rdf/term.js';
import { expandPrefixedName, PREFIXES } from '../rdf/vocabulary.js';
import { SEARCH_PROPERTIES } from '../sparql/algebra/text-search.js';
import { onDemand } from '../sparql/on-demand.js';
import { notAQuery } from '../sparql/problems.js';
import type { QueryTree } from '../sparql/syntax/parse.js';
import { tokenize } from '../sparql/syntax/tokens.js';
import type { QueryForm } from './engine.js';
import type { Node } from './nodes.js';

export type { QueryTree } from '../sparql/syntax/parse.js';
export { parseQuery } from '../sparql/syntax/parse.js';

const PROLOGUE = new Set(['PREFIX', 'BASE', 'VERSION']);
const FORMS = new Set(['SELECT', 'ASK', 'CONSTRUCT', 'DESCRIBE']);
const UPDATES = new Set('INSERT DELETE WITH LOAD CLEAR DROP CREATE ADD MOVE COPY'.split(' '));

const generation = onDemand<typeof Generation>('@traqula/generator-sparql-1-2');
let generator: Generation.Generator | undefined;

export function generateQuery(tree: QueryTree): string {
  generator ??= new (generation().Generator)();
  return generator.generate(tree);
}

/** From the first keyword, so that a format can be chosen before any thread has parsed the query. */
export function formOf(text: string): QueryForm {
  const word =
    tokenize(text, (token) => token.kind === 'word' && !PROLOGUE.has(token.text)).at(-1)?.text ?? '';
  if (FORMS.has(word)) return word.toLowerCase() as QueryForm;
  if (UPDATES.has(word)) throw updateRefusal();
  throw notAQuery();
}

/** The usual ones, and those that the query declares. */
export function prefixesOf({ context }: QueryTree): Record<string, string> {
  const declared = context.flatMap((line) =>
    line.subType === 'prefix' ? [[line.key, line.value.value] as const] : [],
  );
  return { ...PREFIXES, ...Object.fromEntries(declared) };
}

/** The IRI that one of a query's nodes names, and nothing for a relative one or any other node. */
export function iriAt(node: unknown, tree: QueryTree): Iri | undefined {
  const { subType, prefix, value } = (node ?? {}) as { subType?: string; prefix?: string; value: string };
  if (subType !== 'namedNode') return undefined;
  const name = `${prefix}:${value.replaceAll('\\', '')}`;
  const term = prefix === undefined ? iri(value) : expandPrefixedName(name, prefixesOf(tree));
  return term && URL.canParse(valueOf(term)) ? term : undefined;
}

/** Whether it is a triple such as `?hit ol:search "loom"`. */
export function isSearch(node: Node, tree: QueryTree): boolean {
  return node.type === 'triple' && SEARCH_PROPERTIES.has(iriAt(node.predicate, tree)!);
}
