/**
 * Spells out `SELECT *`, so that the columns come in the order in which the query names them. Oxigraph
 * would sort them by name, and give `?s ?p ?o` as o, p, s.
 */

import type { Draft } from './draft.js';

const STAR = /(?:\s|#[^\n\r]*[\n\r])*\*/y;

export function spellOutColumns(query: Draft): void {
  // With GROUP BY a star is an error, which must stay one. The tokens do not show SPARQL 1.2's `<<?s?p?o>>`.
  if (query.words.has('GROUP') || query.text.includes('<<')) return;
  const { end } = query.tokens[['DISTINCT', 'REDUCED'].includes(query.tokens[1]?.text ?? '') ? 1 : 0]!;
  STAR.lastIndex = end;
  if (!STAR.test(query.text)) return;
  const names = new Set(columnsOf(query, 0, query.tokens.length).map((variable) => `?${variable.slice(1)}`));
  if (names.size > 0) {
    query.replace({ start: STAR.lastIndex - 1, end: STAR.lastIndex }, ` ${[...names].join(' ')} `);
  }
}

/** Of the SELECT whose tokens lie between two positions. */
function columnsOf(query: Draft, start: number, end: number): string[] {
  const opener = query.findOutside('{', start, end);
  const listed: string[] = [];
  for (let position = start; position < opener; position++) {
    const { kind, text } = query.tokens[position]!;
    if (kind === 'variable') listed.push(text);
    if (text !== '(') continue;
    position = query.closerOf(position);
    listed.push(...assignedBefore(query, position));
  }
  if (listed.length > 0) return listed;
  const values = query.findOutside('VALUES', opener, end);
  return [
    ...variablesInScope(query, opener, query.closerOf(opener)),
    ...variablesInScope(query, values, end),
  ];
}

/** After section 18.2.1 of SPARQL 1.1 Query. */
function variablesInScope(query: Draft, start: number, end: number): string[] {
  const { tokens } = query;
  const found: string[][] = [];
  for (let position = start; position < end; position++) {
    const { kind, text } = tokens[position]!;
    if (kind === 'variable') {
      found.push([text]);
    } else if (text === '{' && tokens[position + 1]?.text === 'SELECT') {
      found.push(columnsOf(query, position + 1, query.closerOf(position)));
      position = query.closerOf(position);
    } else if (text === 'FILTER' || text === 'MINUS' || text === 'BIND') {
      while (position < end && !'({'.includes(tokens[position]!.text)) position++;
      position = query.closerOf(position);
      if (text === 'BIND') found.push(assignedBefore(query, position));
    }
  }
  return found.flat();
}

/** The variable of `(… AS ?name)`, given the position of the closing bracket. */
function assignedBefore(query: Draft, closer: number): string[] {
  const token = query.tokens[closer - 1];
  return token?.kind === 'variable' ? [token.text] : [];
}
