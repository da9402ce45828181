import fc from 'fast-check';
import { literal as oxigraphLiteral, namedNode, quad, Store } from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { Problem } from '../../../src/problems/problem.js';
import { generateQuery, parseQuery } from '../../../src/query/syntax.js';
import { Template } from '../../../src/query/templates/template.js';
import { literal } from '../../../src/rdf/term.js';
import { xsd } from '../../../src/rdf/vocabulary.js';

const XSD = 'http://www.w3.org/2001/XMLSchema#';

const textFor = (template, values) => generateQuery(new Template(template).fill(values));
const rowsFor = (template, values, store = new Store()) =>
  store
    .query(textFor(template, values))
    .map((row) => Object.fromEntries([...row].map(([name, term]) => [name, String(term)])));

/** Nothing, where the work throws a `Problem`. */
function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

describe('parameters', () => {
  it.each([
    ['?_v', 'a "b" {c}', '"a \\"b\\" {c}"'],
    ['$_v_literal', '007', '"007"'],
    ['?_v_en', 'colour', '"colour"@en'],
    ['?_v_iri', 'https://example.org/a?b=c', '<https://example.org/a?b=c>'],
    ['?_v_iri', ' <http://schema.org/Person> ', '<https://schema.org/Person>'],
    ['?_v_iri', '<app:home>', '<app:home>'],
    ['?_v_iri', 'mailto:a@example.org', '<mailto:a@example.org>'],
    ['?_v_iri', 'ka:Book', '<urn:ontoloom:ka:Book>'],
    ['?_v_integer', -42, `"-42"^^<${XSD}integer>`],
    ['?_v_number', '19.5', `"19.5"^^<${XSD}decimal>`],
    ['?_v_number', '1e3', `"1000"^^<${XSD}double>`],
    ['?_v_xsd_date', '2024-02-29', `"2024-02-29"^^<${XSD}date>`],
    ['?_v_xsd_dateTime', '2024-02-29T10:00:00+01:00', `"2024-02-29T10:00:00+01:00"^^<${XSD}dateTime>`],
    ['?_v_date', '2020-01-01', `"2020-01-01"^^<${XSD}date>`],
    ['?_v_gYear', '2020', `"2020"^^<${XSD}gYear>`],
    ['?_v_positiveInteger', '3', `"3"^^<${XSD}integer>`],
    ['?_v_boolean', 'TRUE', `"true"^^<${XSD}boolean>`],
    ['?_v_string', 'a', '"a"'],
    ['?_v_unit_metre', '3', '"3"^^<http://example.org/metre>'],
  ])('%s makes a term of %j', (variable, v, term) => {
    expect(rowsFor(`PREFIX unit: <http://example.org/> SELECT (${variable} AS ?x) {}`, { v })).toEqual([
      { x: term },
    ]);
  });

  it.each([
    ['?_v', undefined],
    ['?_v', ''],
    ['?_v', ['a', 'b']],
    ['?_v_iri', 'Person'],
    ['?_v_iri', 'shema:Person'],
    ['?_v_iri', 'http://a.example/> . ?s ?p <http://b.example/'],
    ['?_v_integer', '1.5'],
    ['?_v_number', '1,5'],
    ['?_v_xsd_date', '2023-02-29'],
    ['?_v_xsd_date', '01/02/2024'],
    ['?_v_xsd_boolean', 'yes'],
    ['?_v_positiveInteger', '0'],
  ])('%s refuses %j and names the parameter', (variable, v) => {
    expect(() => textFor(`ASK { ?s ?p ${variable} }`, { v })).toThrow(/parameter "v"/);
  });

  it.each([
    ['?_last_name', { name: 'last_name', type: 'string' }],
    ['?_last_name_de', { name: 'last_name', language: 'de' }],
    ['?_price_min', { name: 'price_min', type: 'string' }],
    ['?__born_after_xsd_date', { name: 'born_after', datatype: `${XSD}date` }],
    ['?_home_page_iri', { name: 'home_page', type: 'iri' }],
  ])('%s keeps in its name what is no type and no language', (variable, expected) => {
    const [parameter] = new Template(`ASK { ?s ?p ${variable} }`).parameters;
    expect({ language: undefined, ...parameter }).toMatchObject({ language: undefined, ...expected });
  });

  it.each([
    ['SELECT * { ?s <urn:name> ?_name }', ['<urn:both>', '<urn:tagged>']],
    [
      'SELECT ?s { ?s <urn:name> ?name FILTER(?name = ?_name) }',
      ['<urn:both>', '<urn:both>', '<urn:tagged>'],
    ],
    ['SELECT ?s { ?s <urn:name> ?name FILTER(?name NOT IN (?_name)) }', ['<urn:other>']],
    ['SELECT * { ?s <urn:knows> [ <urn:name> ?_name ] }', ['<urn:other>']],
    ['SELECT ?s { ?s <urn:name> [] MINUS { ?s <urn:name> ?_name } }', ['<urn:other>']],
    ['SELECT * { ?s <urn:name> ?_name_de }', ['<urn:both>']],
  ])('a text matches in any language unless one is named: %s', (template, expected) => {
    const store = new Store();
    const facts = `<urn:tagged> <urn:name> "Ada"@en . <urn:both> <urn:name> "Ada", "Ada"@de .
      <urn:other> <urn:name> "Bo"@en ; <urn:knows> <urn:tagged> .`;
    store.load(facts, { format: 'text/turtle' });
    const rows = rowsFor(template, { name: 'Ada' }, store);
    expect(rows.map((row) => Object.values(row).join()).sort()).toEqual(expected);
  });

  it('takes a count after LIMIT and OFFSET', () => {
    const template = 'SELECT ?n { VALUES ?n { 1 2 3 4 } } ORDER BY ?n LIMIT ?_top_integer OFFSET ?__skip';
    const numbers = (values) =>
      rowsFor(template, values)
        .map(({ n }) => n[1])
        .join('');
    expect([{ top: 2 }, { top: 2, skip: 1 }, { top: 0 }].map(numbers)).toEqual(['12', '23', '']);
    expect(() => textFor(template, { top: -1 })).toThrow('"top" must be a number of rows');
  });

  it('leaves a missing or empty optional parameter unbound', () => {
    const template =
      'SELECT ?n { VALUES ?n { 1 2 } FILTER(!BOUND(?__only_integer) || ?n = ?__only_integer) }';
    expect([{}, { only: '' }, { only: '2' }].map((values) => rowsFor(template, values).length)).toEqual([
      2, 2, 1,
    ]);
  });

  it('fills a parameter that is selected, grouped by or sorted by, also in a subquery', () => {
    const template =
      'SELECT ?_v ?n { { SELECT ?_v (COUNT(*) AS ?n) { VALUES ?x { 1 2 } } GROUP BY ?_v ORDER BY ?_v } }';
    expect(rowsFor(template, { v: 'a' })).toEqual([{ _v: '"a"', n: `"2"^^<${XSD}integer>` }]);
  });

  it('takes nothing in a comment, a string or an AS for a parameter', () => {
    expect(new Template('SELECT ("?_a" AS ?_b) {} # ?_c').parameters).toEqual([]);
  });

  it('applies a default as it was written', () => {
    const template = '#+ defaults:\n#+   - v: 007\nSELECT (?_v AS ?x) {}';
    expect(rowsFor(template, {})).toEqual([{ x: '"007"' }]);
    expect(new Template(template).parameters).toMatchObject([{ name: 'v', required: false, default: '007' }]);
  });

  it("refuses a misspelt parameter, and passes over a client's own", () => {
    expect(() => textFor('ASK { ?s ?p ?__lastName }', { lastname: 'Ng' })).toThrow('Did you mean "lastName"');
    expect(() => textFor('ASK { ?s ?p ?__lastName }', { surname: 'Ng' })).toThrow('no parameter "surname"');
    expect(textFor('ASK { ?s ?p ?__lastName }', { endpoint: 'x' })).toContain('?__lastName');
  });
});

describe('no value changes the shape of a query', () => {
  const pieces = [
    '"',
    "'",
    '"""',
    '\\',
    '\\u0022',
    '\\U00000022',
    '{',
    '}',
    '<',
    '>',
    '#',
    '\n',
    '\r',
    '\0',
    ' ',
    '.',
    '?_a',
    '$&',
    '@en',
    '^^',
    'urn:x',
    '1',
    '%',
    '\u2028',
    '\ud800',
    'é',
  ];
  const text = fc.oneof(
    fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join('')),
    fc.string({ unit: 'binary', minLength: 1 }),
  );
  const shapeOf = (query) =>
    JSON.stringify(parseQuery(query), (_key, node) =>
      ['literal', 'namedNode', 'blankNode'].includes(node?.subType) ? node.subType : node,
    );

  it.each([
    ['', text, 'a'],
    ['_en', text, 'a'],
    ['_xsd_token', text, 'a'],
    ['_iri', text.map((rest) => `http://example.org/${rest}`), 'urn:a'],
    ['_number', fc.oneof(text, fc.double().map(String)), '1'],
    ['_integer', fc.oneof(text, fc.integer().map(String)), '1'],
  ])('with the suffix "%s"', (suffix, values, plain) => {
    const v = `?_v${suffix}`;
    const template = new Template(
      `SELECT ${v} ?s { ?s ?p ${v} { SELECT ?s { ?s ?q [ ?r ${v} ] FILTER(?s -${v} != ${v}) } } }`,
    );
    const expected = shapeOf(generateQuery(template.fill({ v: plain })));
    let accepted = 0;
    fc.assert(
      fc.property(values, (value) => {
        const query = unlessRefused(() => generateQuery(template.fill({ v: value })));
        if (query === undefined) return;
        accepted++;
        expect(shapeOf(query)).toBe(expected);
        expect(new Store().query(query)).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
    expect(accepted).toBeGreaterThan(50);
  });

  it('and the engine reads back the very text', () => {
    const template = new Template('ASK { ?s ?p ?_v }');
    fc.assert(
      fc.property(text, (v) => {
        const store = new Store([quad(namedNode('urn:s'), namedNode('urn:p'), oxigraphLiteral(v))]);
        return store.query(generateQuery(template.fill({ v })));
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

describe('decorators', () => {
  it.each([
    ['Windows line ends', '#+ summary: Books\r\n#+ pagination: 5\r\nASK {}', 'Books'],
    ['old Macintosh line ends', '#+ summary: Books\r#+ pagination: 5\rASK {}', 'Books'],
    ['no-break spaces', '#+\u00A0summary:\u00A0Books\n#+ pagination:\u00A05\nASK {}', 'Books'],
    ['a comment above and a gap', '# Title\n\n#+ summary: Books\n\n#+ pagination: 5\nASK {}', 'Books'],
    ['capitals and no space', '#+Summary: Books\n#+PAGINATION: 5\nASK {}', 'Books'],
    ['a colon in prose', '#+ summary: Books: all\n#+ pagination: 5\nASK {}', 'Books: all'],
    [
      'keys that have no effect',
      '#+ summary: Books\n#+ endpoint: http://a.example/\n#+ tags:\n#+ pagination: 5\nASK {}',
      'Books',
    ],
  ])('are read with %s', (_case, text, summary) => {
    expect(new Template(text).decorators).toMatchObject({ summary, pagination: 5, tags: [] });
  });

  it.each([
    ['# A comment\n#+ tags: [a\n#+ pagination: 5\nASK {}', /not valid YAML at line 3/],
    ['#+ pagination: many\nASK {}', /pagination/],
    ['#+ defaults:\n#+   - n: x\nASK { ?s ?p ?_n_integer }', /"n" must be/],
    ['#+ transform: {a: "?b"}\nSELECT ?a {}', /\?b, which the query does not select/],
    ['#+ transform: {a: "?a", $anchor: b}\nSELECT ?a {}', /\$anchor/],
    ['#+ transform: &loop {a: *loop}\nSELECT ?a {}', /not valid YAML/],
    ['#+ pagination: 5\nASK { ?s ?p ?_page }', /Rename \?_page/],
    ['ASK { ?s ?_p ?o }', /suffix _iri/],
    ['#+ pagination: 5\nSELECT * {} LIMIT ?_top', /Pagination sets the outer LIMIT/],
    ['DELETE WHERE { ?s ?p ?_o }', /query|update/i],
    ['SELECT {', /not valid SPARQL/],
  ])('a broken template says why: %j', (text, message) => {
    expect(() => new Template(text)).toThrow(message);
  });

  it('a long chain of operators is written out, and an endless one refused', () => {
    const chain = (length) => `ASK { FILTER(?_v_integer${' + 1'.repeat(length)}) }`;
    expect(textFor(chain(290), { v: '1' })).toContain('FILTER');
    expect(() => new Template(chain(20_000))).toThrow(/too deeply/);
  });

  it('any header gives a template or a problem', () => {
    const pieces = [
      '\n#+ ',
      '\n#+   ',
      '- ',
      'defaults: ',
      'enumerate: ',
      'transform: ',
      'tags: ',
      'summary: ',
      'v: ',
      '$anchor: ',
      '"@graph": ',
      'proto: ',
      '__proto__: ',
      '"?s"',
      'null',
      '~',
      '1',
      '[',
      ']',
      '{',
      '}',
      ', ',
      '&a ',
      '*a',
      '!!set ',
      '? ',
      '|',
      '"',
      '---',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 10 }), (header) => {
        const template = unlessRefused(() => new Template(`#+ ${header.join('')}\nSELECT ?s { ?s ?p ?_v }`));
        expect(template?.parameters.length ?? 1).toBe(1);
        template?.transform?.([{ s: '<urn:a>' }, {}]);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('transform', () => {
  const rows = [
    { a: '<urn:1>', b: literal('x'), n: literal('7', xsd('integer')) },
    { a: '<urn:1>', b: '"y"@en', n: literal('7', xsd('integer')) },
    { a: '<urn:2>', n: literal('12345678901234567890', xsd('integer')) },
  ];
  const y = { language: 'en', value: 'y' };

  it.each([
    [
      { a: '?a', b: '?b', one: 1 },
      [
        { a: 'urn:1', b: 'x', one: 1 },
        { a: 'urn:1', b: y, one: 1 },
        { a: 'urn:2', one: 1 },
      ],
    ],
    [
      { a: '?a', b: '?b', n: '?n', $anchor: 'a' },
      [
        { a: 'urn:1', b: ['x', y], n: 7 },
        { a: 'urn:2', n: '12345678901234567890' },
      ],
    ],
    [
      { id: '?a', n: '?n$list' },
      [
        { id: 'urn:1', n: [7] },
        { id: 'urn:2', n: ['12345678901234567890'] },
      ],
    ],
    [
      { id: '?a', in: { kind: 'B', b: '?b', $list: true } },
      [
        {
          id: 'urn:1',
          in: [
            { kind: 'B', b: 'x' },
            { kind: 'B', b: y },
          ],
        },
        { id: 'urn:2' },
      ],
    ],
    [
      { '@context': 'urn:c', '@graph': { '@id': '?a', b: '?b' } },
      {
        '@context': 'urn:c',
        '@graph': [{ '@id': 'urn:1', b: ['x', { '@language': 'en', '@value': 'y' }] }, { '@id': 'urn:2' }],
      },
    ],
  ])('fills %j', (prototype, expected) => {
    const { transform } = new Template(`#+ transform: ${JSON.stringify(prototype)}\nSELECT ?a ?b ?n {}`);
    expect(transform(rows)).toStrictEqual(expected);
  });
});
