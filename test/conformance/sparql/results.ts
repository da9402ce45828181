/** Reads answers in each format, and compares them up to the names of blank nodes. */

import { parse as parseCsv } from 'csv-parse/sync';
import { DomUtils, parseDocument } from 'htmlparser2';
import * as oxigraph from 'oxigraph';
import { isomorphic } from 'rdf-isomorphic';
import { expect } from 'vitest';
import { Entry } from './manifest.js';

type Row = Record<string, oxigraph.Term>;
type Answer = boolean | { rows: Row[]; variables?: string[]; isUnordered?: boolean };

const { blankNode, literal, namedNode, triple } = oxigraph;

function termOf({ type, value, datatype, 'xml:lang': language }: Record<string, string>) {
  if (type === 'uri') return namedNode(value);
  return type === 'bnode'
    ? blankNode(value)
    : literal(value, language ?? (datatype ? namedNode(datatype) : undefined));
}

function tableOf([variables, ...lines]: string[][], read: (cell: string) => oxigraph.Term): Answer {
  const rows = lines.map((cells) =>
    Object.fromEntries(cells.flatMap((cell, column) => (cell ? [[variables[column], read(cell)]] : []))),
  );
  return { variables, rows };
}

function readXml(text: string): Answer {
  const elements = (name: string, parent) => DomUtils.getElementsByTagName(name, parent);
  const document = parseDocument(text, { xmlMode: true });
  const [boolean] = elements('boolean', document);
  if (boolean) return DomUtils.textContent(boolean).trim() === 'true';
  const rows = elements('result', document).map((result) =>
    Object.fromEntries(
      elements('binding', result).map((binding) => {
        const term = DomUtils.findOne(() => true, binding.children)!;
        return [
          binding.attribs.name,
          termOf({ type: term.name, value: DomUtils.textContent(term), ...term.attribs }),
        ];
      }),
    ),
  );
  return { variables: elements('variable', document).map((variable) => variable.attribs.name), rows };
}

export function readAnswer(text: string, mediaType: string): Answer {
  switch (mediaType) {
    case 'application/sparql-results+xml':
      return readXml(text);
    case 'application/sparql-results+json': {
      const { head, results, boolean } = JSON.parse(text);
      const rowOf = (row) => Object.fromEntries(Object.keys(row).map((name) => [name, termOf(row[name])]));
      return boolean ?? { variables: head.vars, rows: results.bindings.map(rowOf) };
    }
    case 'text/csv':
      return tableOf(parseCsv(text), (cell) =>
        cell.startsWith('_:') ? blankNode(cell.slice(2)) : literal(String(Number(cell) || cell)),
      );
    case 'text/tab-separated-values':
      return tableOf(
        text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => line.split('\t')),
        (cell) => oxigraph.parse(`<urn:s> <urn:p> ${cell} .`, { format: 'ttl' })[0].object,
      );
    default:
      return readGraph(oxigraph.parse(text, { format: mediaType }));
  }
}

/** A graph, or a table that is written in the suite's result-set vocabulary. */
export function readGraph(quads: oxigraph.Quad[]): Answer {
  const resultSet = Entry.having(quads, 'type').find((node) => node.one('type').value.endsWith('#ResultSet'));
  if (!resultSet) {
    const distinct = new Map(quads.map((quad) => [quad.toString(), quad]));
    return {
      rows: Array.from(distinct.values(), ({ subject, predicate, object }) => ({
        subject,
        predicate,
        object,
      })),
      isUnordered: true,
    };
  }
  if (resultSet.one('boolean')) return resultSet.one('boolean').value === 'true';
  const solutions = resultSet
    .all('solution')
    .sort((a, b) => Number(a.one('index')?.value) - Number(b.one('index')?.value));
  const rows = solutions.map((solution) =>
    Object.fromEntries(
      solution.all('binding').map((binding) => [binding.one('variable').value, binding.one('value').term]),
    ),
  );
  return {
    rows,
    variables: resultSet.all('resultVariable').map((name) => name.value),
    isUnordered: !solutions[0]?.one('index'),
  };
}

/** Oxigraph keeps a typed literal's value and not its spelling, so both sides are spelt as it does. */
function byValue(term) {
  if (term.termType !== 'Literal') return term;
  return new oxigraph.Store([triple(namedNode('urn:s'), namedNode('urn:p'), term)]).match()[0].object;
}

export function expectSameAnswer(actual: Answer, expected: Answer, { isOrdered = false, isLax = false }) {
  if (typeof actual === 'boolean' || typeof expected === 'boolean') return expect(actual).toBe(expected);
  expect(actual.variables?.toSorted()).toEqual(expected.variables?.toSorted());
  const textOf = (row: Row) =>
    Object.keys(row)
      .sort()
      .map((name) => `${name}=${byValue(row[name]).toString()}`)
      .join(' ');
  const distinct = (rows: Row[]) =>
    isLax ? [...new Map(rows.map((row) => [textOf(row), row])).values()] : rows;
  const outline = (rows: Row[]) => {
    const lines = distinct(rows).map((row) => textOf(row).replaceAll(/=_:\S+/g, '=_:'));
    return isOrdered && !expected.isUnordered ? lines : lines.sort();
  };
  expect(outline(actual.rows)).toEqual(outline(expected.rows));

  const graphOf = (rows: Row[]) =>
    distinct(rows)
      .filter((row) => Object.values(row).some((term) => term.termType === 'BlankNode'))
      .flatMap((row) => {
        const node = blankNode();
        return Object.keys(row).map((name) =>
          triple(node, namedNode(`urn:${encodeURIComponent(name)}`), byValue(row[name])),
        );
      });
  expect(isomorphic(graphOf(actual.rows), graphOf(expected.rows)), 'blank nodes correspond').toBe(true);
}
