/**
 * Readies a query's text for an engine. It works on tokens, since a full parse takes longer than the
 * engine needs to answer a lookup. The engine judges the syntax.
 */
import { Problem } from '../problem.js';
import { LAYER_GRAPHS } from '../rdf/layers.js';
import { respellSchemaOrg } from '../rdf/vocabulary.js';
import { Draft, usualNamespace } from './draft.js';
import type { Dataset, QueryForm } from './engine.js';
import { updateRefusal } from './limits.js';
import { tokenize } from './tokens.js';

export interface PreparedQuery {
  readonly text: string;
  readonly form: QueryForm;
  /** What FROM and FROM NAMED say. */
  readonly dataset: Dataset | undefined;
  /** Whether it has a SERVICE. */
  readonly isFederated: boolean;
  /** Whether the same facts always give the same answer. */
  readonly isRepeatable: boolean;
}

const PROLOGUE = new Set(['PREFIX', 'BASE', 'VERSION']);
const FORMS = new Set(['SELECT', 'ASK', 'CONSTRUCT', 'DESCRIBE']);
const UPDATES = new Set('INSERT DELETE WITH LOAD CLEAR DROP CREATE ADD MOVE COPY'.split(' '));
const UNREPEATABLE = new Set(['RAND', 'NOW', 'UUID', 'STRUUID', 'SERVICE']);
const NOT_A_LAYER = `NOT IN (${Object.values(LAYER_GRAPHS).join(',')})`;

export function prepare(text: string, { maxRows, base }: { maxRows: number; base?: string }): PreparedQuery {
  const query = new Draft(text, base);
  const form = formOf(text);
  const isFederated = query.words.has('SERVICE');
  const dataset = readDataset(query);
  spellNames(query);
  // The local parts of a federated query are prepared when they are asked.
  if (!isFederated) hideLayers(query);
  if (form === 'select') limitRows(query, maxRows + 1);
  const isRepeatable = [...UNREPEATABLE].every((word) => !query.words.has(word));
  return { text: query.toString(), form, dataset, isFederated, isRepeatable };
}

export function formOf(text: string): QueryForm {
  const word =
    tokenize(text, (token) => token.kind === 'word' && !PROLOGUE.has(token.text)).at(-1)?.text ?? '';
  if (FORMS.has(word)) return word.toLowerCase() as QueryForm;
  if (UPDATES.has(word)) throw updateRefusal();
  throw new Problem('invalid', 'This is not a query. Write a SELECT, ASK, CONSTRUCT or DESCRIBE.');
}

function readDataset(query: Draft): Dataset | undefined {
  if (!query.words.has('FROM')) return undefined;
  const graphsAfter = (keyword: string): string[] =>
    query.tokens
      .filter((token, position) => token.kind !== 'word' && query.tokens[position - 1]?.text === keyword)
      .map((token) => query.addressOf(token));
  return { defaultGraphs: graphsAfter('FROM'), namedGraphs: graphsAfter('NAMED') };
}

/** Declares the usual prefixes where they are missing, and respells schema.org outside SERVICE. */
function spellNames(query: Draft): void {
  const missing = new Set<string>();
  let serviceEnd = -1;
  let isServiceNext = false;
  query.tokens.forEach((token, position) => {
    if (token.kind === 'word') {
      if (token.text === '{' && isServiceNext) serviceEnd = Math.max(serviceEnd, query.closerOf(position));
      isServiceNext = token.text === 'SERVICE' || (isServiceNext && token.text === 'SILENT');
    }
    if (token.kind === 'word' || token.kind === 'variable') return;
    const prefix = token.kind === 'name' ? token.text.slice(0, token.text.indexOf(':')) : undefined;
    if (prefix && !query.prefixes.has(prefix) && usualNamespace(prefix)) missing.add(prefix);
    if (isServiceNext || position < serviceEnd) return;
    const address = query.addressOf(token);
    const respelt = respellSchemaOrg(address);
    if (respelt !== address) query.replace(token, `<${respelt}>`);
  });
  for (const prefix of missing) query.insert(0, `PREFIX ${prefix}: <${usualNamespace(prefix)}> `);
}

/** `GRAPH ?g` ranges over the pages' graphs, and not over those that hold the layers. */
function hideLayers(query: Draft): void {
  query.tokens.forEach((token, position) => {
    const name = query.tokens[position + 1];
    if (token.text !== 'GRAPH' || name?.kind !== 'variable') return;
    const closer = query.tokens[query.closerOf(position + 2)];
    if (closer) query.insert(closer.end, ` FILTER(${name.text} ${NOT_A_LAYER})`);
  });
}

/** Lets the engine stop as soon as the answer is known to be too long. */
function limitRows(query: Draft, limit: number): void {
  const { tokens } = query;
  for (let position = 0; position < tokens.length; position++) {
    const token = tokens[position];
    const next = tokens[position + 1];
    if (token?.text === '{') position = query.closerOf(position);
    if (token?.text === 'VALUES') return query.insert(token.start, ` LIMIT ${limit} `);
    if (token?.text !== 'LIMIT') continue;
    if (next && Number(next.text) > limit) query.replace(next, String(limit));
    return;
  }
  query.insert(query.text.length, `\nLIMIT ${limit}`);
}
