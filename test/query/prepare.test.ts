import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { prepare } from '../../src/query/prepare.js';
import { inScope } from '../../src/query/scope.js';
import { parseQuery } from '../../src/query/syntax.js';

const prepared = (text: string) => prepare(text, { maxRows: 9 });

describe('prepare', () => {
  it.each([
    ['SELECT * {} # LIMIT 1', 'SELECT * {} # LIMIT 1\nLIMIT 10'],
    ['SELECT*{}limit5', 'SELECT*{}limit5'],
    ['SELECT * {} limit 5', 'SELECT * {} limit 5'],
    ['SELECT * {} OFFSET 2 LIMIT 500', 'SELECT * {} OFFSET 2 LIMIT 10'],
    ['SELECT * { SELECT * {} LIMIT 500 }', 'SELECT * { SELECT * {} LIMIT 500 }\nLIMIT 10'],
    ['SELECT ?limit {} VALUES ?limit { 1 }', 'SELECT ?limit {}  LIMIT 10 VALUES ?limit { 1 }'],
  ])('limits the rows of %j', (text, limited) => {
    expect(prepared(text).text).toBe(limited);
  });

  it('declares a usual prefix only where the query does not', () => {
    expect(prepared('PREFIX owl: <urn:> ASK { owl:a ka:b 1 }').text).toBe(
      'PREFIX ka: <urn:ontoloom:ka:> PREFIX owl: <urn:> ASK { owl:a ka:b 1 }',
    );
  });

  it('respells schema.org outside SERVICE alone', () => {
    const remote = 'SERVICE SILENT <urn:e> { s:b <http://schema.org/c> 1 GRAPH ?g {} }';
    expect(prepared(`PREFIX s: <http://schema.org/> ASK { ${remote} s:a ?p 1 }`).text).toBe(
      `PREFIX s: <http://schema.org/> ASK { ${remote} <https://schema.org/a> ?p 1 }`,
    );
  });

  it('reads FROM with prefixes and a base', () => {
    expect(
      prepared('BASE <http://a/b/> PREFIX g: <c/> ASK FROM g:d\\.e FROM NAMED <../f> {}').dataset,
    ).toEqual({
      defaultGraphs: ['http://a/b/c/d.e'],
      namedGraphs: ['http://a/f'],
    });
  });

  it('takes nothing in a string, a comment or a name for a keyword', () => {
    const piece = fc.constantFrom(
      'SERVICE <urn:e> {',
      '}',
      'FROM <urn:g>',
      'GRAPH ?g {}',
      'RAND()',
      '<http://schema.org/a>',
      '"',
      "'",
      '#',
      '\\',
      ' ',
    );
    const property = fc.property(fc.array(piece), (pieces) => {
      const words = pieces.join('');
      const quoted = JSON.stringify(words);
      const text = `ASK { ?from <urn:service#x> ${quoted}@from, ""${quoted}"", :rand # ${words}\n }`;
      expect(prepared(text)).toMatchObject({ text, dataset: undefined, services: [], isRandom: false });
    });
    fc.assert(property, { seed: 1 });
  });

  it('sees through comparisons that are written without spaces', () => {
    expect(prepared('ASK { FILTER(?a<NOW()&&?b>1) }').isRandom).toBe(true);
    expect(prepared('ASK { GRAPH ?g { FILTER((?a<3)&&?b>1) } }').text).toMatch(
      /\) } FILTER\(\?g NOT IN .*\) }$/,
    );
    expect(prepared('ASK FROM <http://a/?b&&c> {}').dataset?.defaultGraphs).toEqual(['http://a/?b&&c']);
  });

  it('spells out SELECT * as the variables in scope', () => {
    const name = fc.constantFrom('?z', '$z', '?a', '?m', '?k', '?b');
    let assigned = 0;
    const { group } = fc.letrec<{ group: string; part: string }>((tie) => ({
      group: fc.array(tie('part'), { maxLength: 3 }).map((parts) => `{ ${parts.join(' ')} }`),
      part: fc.oneof(
        { maxDepth: 3 },
        fc.tuple(name, name).map(([one, other]) => `${one} <urn:p>? [ a ${other} ] .`),
        fc
          .tuple(name, tie('group'))
          .chain(([one, inner]) =>
            fc.constantFrom(
              `OPTIONAL ${inner}`,
              `MINUS ${inner}`,
              `{} UNION ${inner}`,
              `GRAPH ${one} ${inner}`,
              `FILTER NOT EXISTS ${inner}`,
              `FILTER isIRI(${one})`,
              `BIND(${one} || EXISTS ${inner} AS ?NEW)`,
              `VALUES (${one}) { (1) }`,
              `{ SELECT ${one} (EXISTS ${inner} AS ?NEW) ${inner} }`,
              `{ SELECT DISTINCT * ${inner} ORDER BY ?other VALUES ${one} { 1 } }`,
            ),
          ),
      ),
    }));
    const property = fc.property(group, (where) => {
      const text = `SELECT*${where} ORDER BY ?other`.replaceAll('?NEW', () => `?new${assigned++}`);
      const columnsOf = (query) => inScope([parseQuery(query)]).sort();
      expect(columnsOf(prepared(text).text)).toEqual(columnsOf(text));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('refuses deep nesting', () => {
    expect(() => prepared(`ASK ${'{'.repeat(101)}${'}'.repeat(101)}`)).toThrow('nested');
  });

  it.each([
    '"',
    '"""a',
    '<',
    'a.',
    ':.',
    '\\',
    "'\\",
    'SERVICE <a> ',
    'GRAPH ?g ',
    'GRAPH ?g {}',
    'a:b ',
    'é',
    '<a',
    '<&',
  ])('gets through a megabyte of %j', (piece) => {
    expect(prepared(`ASK ${piece.repeat(1e6 / piece.length)}`).form).toBe('ask');
  });
});
