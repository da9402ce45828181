/**
 * Readies a query's text for an engine. It works on tokens, since a full parse takes longer than the
 * engine needs to answer a lookup. The engine judges the syntax.
 */

import { updateRefusal } from '../api/sparql.js';
import { Problem } from '../problem.js';
import { LAYER_GRAPHS } from '../rdf/layers.js';
import { respellSchemaOrg } from '../rdf/vocabulary.js';
import { spellOutColumns } from './columns.js';
import { Draft, usualNamespace } from './draft.js';
import type { Dataset, Job, QueryForm } from './engine.js';
import { notAQuery } from './limits.js';
import { tokenize } from './tokens.js';

export interface PreparedQuery extends Pick<Job, 'text' | 'form' | 'hasIntricateGraph'> {
  /** What FROM and FROM NAMED say. */
  readonly dataset: Dataset | undefined;
  /** The endpoints that SERVICE names. */
  readonly services: readonly string[];
  /** Whether it calls RAND, NOW or the like. */
  readonly isRandom: boolean;
}

const PROLOGUE = new Set(['PREFIX', 'BASE', 'VERSION']);
const FORMS = new Set(['SELECT', 'ASK', 'CONSTRUCT', 'DESCRIBE']);
const UPDATES = new Set('INSERT DELETE WITH LOAD CLEAR DROP CREATE ADD MOVE COPY'.split(' '));
const INTRICATE = new Set(['SELECT', 'MINUS', 'VALUES']);
const RANDOM = ['RAND', 'NOW', 'UUID', 'STRUUID'];
const NOT_A_LAYER = `NOT IN (${Object.values(LAYER_GRAPHS).join(',')})`;

export function prepare(text: string, { maxRows, base }: { maxRows: number; base?: string }): PreparedQuery {
  const query = new Draft(text, base);
  const form = formOf(text);
  const services = readServices(query);
  const local = localPositions(query);
  spellNames(query, local);
  const graphs = local.filter(
    (position) => query.tokens[position]?.text === 'GRAPH' && query.tokens[position + 1]?.kind === 'variable',
  );
  for (const position of graphs) hideLayers(query, position);
  if (form === 'select') {
    spellOutColumns(query);
    limitRows(query, maxRows + 1);
  }
  return {
    text: query.toString(),
    form,
    hasIntricateGraph: graphs.some((position) => isIntricate(query, position)),
    dataset: readDataset(query),
    services,
    isRandom: RANDOM.some((word) => query.words.has(word)),
  };
}

export function formOf(text: string): QueryForm {
  const word =
    tokenize(text, (token) => token.kind === 'word' && !PROLOGUE.has(token.text)).at(-1)?.text ?? '';
  if (FORMS.has(word)) return word.toLowerCase() as QueryForm;
  if (UPDATES.has(word)) throw updateRefusal();
  throw notAQuery();
}

function readDataset(query: Draft): Dataset | undefined {
  if (!query.words.has('FROM')) return undefined;
  const graphsAfter = (keyword: string): string[] =>
    query.tokens
      .filter((token, position) => token.kind !== 'word' && query.tokens[position - 1]?.text === keyword)
      .map((token) => query.addressOf(token));
  return { defaultGraphs: graphsAfter('FROM'), namedGraphs: graphsAfter('NAMED') };
}

function readServices(query: Draft): string[] {
  if (!query.words.has('SERVICE')) return [];
  const tokens = query.tokens.filter((token) => token.text !== 'SILENT');
  return tokens
    .filter((_token, position) => tokens[position - 1]?.text === 'SERVICE')
    .map((token) => {
      if (token.kind === 'iri' || token.kind === 'name') return query.addressOf(token);
      throw new Problem('invalid', `SERVICE takes an endpoint's IRI here, not ${token.text}.`);
    });
}

/** The positions of the tokens outside SERVICE. */
function localPositions(query: Draft): number[] {
  const { tokens } = query;
  const positions: number[] = [];
  for (let position = 0; position < tokens.length; position++) {
    if (tokens[position]?.text !== 'SERVICE') positions.push(position);
    else position = query.closerOf(position + (tokens[position + 1]?.text === 'SILENT' ? 3 : 2));
  }
  return positions;
}

/** Declares the usual prefixes where they are missing, and respells schema.org outside SERVICE. */
function spellNames(query: Draft, local: readonly number[]): void {
  const used = query.tokens
    .filter((token) => token.kind === 'name')
    .map(({ text }) => text.slice(0, text.indexOf(':')));
  for (const prefix of new Set(used)) {
    const namespace = !query.prefixes.has(prefix) && usualNamespace(prefix);
    if (namespace) query.insert(0, `PREFIX ${prefix}: <${namespace}> `);
  }
  for (const position of local) {
    const token = query.tokens[position];
    // Oxigraph knows these two keywords in lower case only.
    if (token?.text === 'TRUE' || token?.text === 'FALSE') query.replace(token, token.text.toLowerCase());
    if (token?.kind !== 'iri' && token?.kind !== 'name') continue;
    const address = query.addressOf(token);
    const respelt = respellSchemaOrg(address);
    if (respelt !== address) query.replace(token, `<${respelt}>`);
  }
}

/** The `GRAPH ?g` at a position ranges over the pages' graphs, and not over those that hold the layers. */
function hideLayers(query: Draft, position: number): void {
  const closer = query.tokens[query.closerOf(position + 2)];
  if (closer) query.insert(closer.end, ` FILTER(${query.tokens[position + 1]?.text} ${NOT_A_LAYER})`);
}

function isIntricate(query: Draft, position: number): boolean {
  const name = query.tokens[position + 1]?.text.slice(1);
  return query.tokens
    .slice(position + 2, query.closerOf(position + 2))
    .some(({ kind, text }) => (kind === 'variable' ? text.slice(1) === name : INTRICATE.has(text)));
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
