/** Small graphs and queries, made of what SPARQL servers tend to get wrong. */

import fc from 'fast-check';
import { iri, literal, xsd } from 'ontoloom';
import { canonicalTerm } from '../../dist/knowledge/canonical-literal.js';

const one = fc.constantFrom;
const typed = (type: string, ...texts: string[]) =>
  texts.map((text) => canonicalTerm(literal(text, xsd(type))));
const words = (...parts: (fc.Arbitrary<string> | string)[]) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => all.join(' '));
const some = (part: fc.Arbitrary<string>, minLength: number, maxLength: number) =>
  fc.array(part, { minLength, maxLength }).map((parts) => parts.join(' '));
const mostly = (usual: fc.Arbitrary<string>, rare: fc.Arbitrary<string>, weight = 6) =>
  fc.oneof({ arbitrary: usual, weight }, rare);

const LONG = 'x'.repeat(2100);
const NODES = [
  '<urn:a>',
  '<urn:ab>',
  '<https://é.example/a/../É~41>',
  '<bif:length>',
  "<http://u:p@[::1]:8/O'Brien-._~!$&()*+,;=%2F?q#f>",
];
const RARE_NODES = ['_:n1', '_:n2', `<urn:${LONG}a>`, `<urn:${LONG}b>`];
const ASCII = String.fromCodePoint(...Array.from({ length: 128 }, (_none, code) => code));
const TEXTS = [
  ASCII.slice(0, 32),
  ASCII.slice(32, 80),
  ASCII.slice(80),
  '',
  'a',
  'a b',
  'A',
  'Ab',
  'é',
  'É',
  'c3',
  '\u212A',
  'İ',
  '😀',
  '\uFFFD',
  'a\tb\n',
  `"\\'.~`,
].map((text) => literal(text));
const VALUES = {
  '<urn:link>': NODES,
  '<urn:also>': NODES,
  "<urn:it's>": NODES,
  '<urn:text>': [...TEXTS, '"a"@en', '"a"@en-gb', '"Ab"@de'],
  '<urn:count>': typed('integer', '-7', '0', '1', '9', '10', '999999999999999999'),
  '<urn:day>': typed('date', '2020-02-29', '2020-10-02', '0999-01-01'),
  '<urn:time>': typed(
    'dateTime',
    '2020-01-02T03:04:05Z',
    '2020-01-02T03:04:05.5Z',
    '2020-01-02T03:04:05.12Z',
  ),
  '<urn:amount>': [...typed('integer', '9', '10'), ...typed('decimal', '9.5')],
  '<urn:any>': [
    ...typed('integer', '1', 'abc', '99999999999999999999999'),
    ...typed('decimal', '1.0', '1.5'),
    ...typed('double', '1', 'INF'),
    ...typed('boolean', 'true'),
    ...typed('date', '2020-02-30'),
    ...typed('duration', 'PT1H30M'),
    literal('1', iri('urn:type')),
    literal('1'),
    literal(LONG),
    '<urn:a>',
  ],
};
const PROPERTIES = Object.keys(VALUES);
const PAGES = ['<urn:ontoloom:graph:1>', '<urn:ontoloom:graph:2>'];

const node = mostly(one(...NODES), one(...RARE_NODES), 10);
const statement = fc.oneof(
  ...Object.entries(VALUES).map(([property, values]) =>
    words(node, property, values === NODES ? node : one<string>(...values)),
  ),
);

/** Each triple is in one layer, and perhaps in a page's graph. */
export const graph = fc
  .uniqueArray(fc.tuple(statement, one('stated', 'inferred'), fc.subarray(PAGES)), {
    selector: ([triple]) => triple,
    minLength: 30,
    maxLength: 60,
  })
  .map((triples) =>
    triples.flatMap(([triple, layer, pages]) =>
      [`<urn:ontoloom:layer:${layer}>`, ...pages].map((name) => `${triple} ${name} .`),
    ),
  );

const variable = one('?s', '?o', '?x', '?y');
const property = one(...PROPERTIES);
const link = one('<urn:link>', '<urn:also>');
const constant = one<string>(
  ...Object.values(VALUES)
    .flat()
    .filter((term) => term.length < 100),
);
const sought = one<string>(...TEXTS, '"k"', '"i"', '"urn:a"', '"xa"', '"20"');
const comparison = one('=', '!=', '<', '>', '<=', '>=');

const text = fc.oneof(
  words('STR(', variable, ')'),
  words('COALESCE(STR(', variable, '), CONCAT(STR(', variable, '), " ", STR(', variable, ')))'),
);
const searched = fc.oneof(text, variable, words('LCASE(', fc.oneof(text, variable), ')'));
const atom = fc.oneof(
  words(one('BOUND(', 'isIRI(', 'isBlank(', 'isLiteral('), variable, ')'),
  words(one('CONTAINS(', 'STRSTARTS('), searched, ',', sought, ')'),
  words('(LCASE(', text, ') = LCASE(', sought, '))'),
  words('(', text, comparison, sought, ')'),
  words('(', variable, comparison, fc.oneof(constant, variable), ')'),
  words('(', variable, one('=', '!='), one(...NODES), ')'),
  words('(RAND() < 2)'),
  words('(?o', comparison, one('1', '9', VALUES['<urn:day>'][0], VALUES['<urn:time>'][2]), ')'),
  words('(', variable, one('IN', 'NOT IN'), '(', one(...NODES), ',', constant, '))'),
);
const signed = words(one('', '!'), atom);
const test = mostly(signed, words(one('', '!'), '(', signed, one('&&', '||'), signed, ')'), 2);

/** Compares a property's values with one of their own kind, which chance alone seldom does. */
const comparingQuery = one('<urn:count>', '<urn:day>', '<urn:time>', '<urn:text>' as const).chain((name) => {
  const values = one<string>(...VALUES[name]);
  const own = words(one('', '!'), '(', name === '<urn:text>' ? 'STR(?o)' : '?o', comparison, values, ')');
  const pattern = one(
    `?s ${name} ?o`,
    `?s <urn:link> ?z OPTIONAL { ?s ${name} ?o }`,
    `?s <urn:link> ?z . ?z ${name} ?o`,
  );
  const extreme = one('MIN(?o)', 'MAX(?o)');
  return fc.oneof(
    words('SELECT ?s ?o {', pattern, 'FILTER(', own, ') }'),
    words('SELECT ?s (', extreme, 'AS ?n) {', pattern, '} GROUP BY ?s ORDER BY', one('?n', 'DESC(?n)'), '?s'),
    words('SELECT ?s {', pattern, '} GROUP BY ?s HAVING(', extreme, comparison, values, ')'),
  );
});

const shapedQuery = fc
  .record({
    required: fc.oneof(
      words('?s', mostly(property, one('?p')), '?o .'),
      words('?s', property, '?o . ?s', link, fc.oneof(one('?z', '[]', '?s'), one(...NODES)), '.'),
      words('?s', link, '?z . ?z', property, '?o .'),
      words('?s', link, one(...NODES), '. OPTIONAL { ?s', property, '?o }'),
      words('GRAPH ?z { ?s', property, '?o .', one('', '?s <urn:link> ?t'), '}'),
      words('?s', link, '?o . ?o', link, one('?s', '?t'), '.', one('', '?u <urn:day> ?v .')),
    ),
    optional: fc.oneof(
      one(''),
      words('OPTIONAL { ?s', property, '?x }'),
      words('OPTIONAL { ?s', link, '?w . ?w', property, '?x }'),
    ),
    extra: fc.oneof(words('OPTIONAL {', one('?s', '?o'), property, '?y }'), words('BIND(', text, 'AS ?y)')),
    filter: mostly(words('FILTER(', test, ')'), one(''), 3),
    keys: one([], ['?s'], ['?s'], ['?o'], ['?s', '?x'], ['?s', '?y'], undefined, undefined, undefined),
    aggregate: fc.oneof(
      one('COUNT(*)'),
      words(one('COUNT(', 'COUNT(DISTINCT', 'MIN(', 'MAX('), variable, ')'),
      words(one('MIN(', 'MAX('), text, ')'),
    ),
    columns: fc.subarray(['?s', '?o', '?x', '?y'], { minLength: 1 }),
    distinct: one('', '', 'DISTINCT'),
    having: one('', '', '', 'HAVING(COUNT(*) > 1)', 'HAVING(isIRI(?s))'),
    order: fc.option(
      fc.tuple(one('ASC', 'DESC'), fc.oneof(variable, text, test), one('?n', '?n', '!BOUND(?n)')),
    ),
    slice: one('', 'LIMIT 2', 'LIMIT 3 OFFSET 1'),
  })
  .map(({ required, optional, extra, filter, keys, aggregate, columns, distinct, having, order, slice }) => {
    const where = `{ ${required} ${optional} ${extra} ${filter} }`;
    const first = order && `${order[0]}(${keys ? order[2] : order[1]})`;
    const sorting = order ? `ORDER BY ${first} ${(keys ?? columns).join(' ')} ${slice}` : '';
    if (!keys) return `SELECT ${distinct} ${columns.join(' ')} ${where} ${sorting}`;
    const grouping = keys.length > 0 ? `GROUP BY ${keys.join(' ')} ${having}` : '';
    return `SELECT ${keys.join(' ')} (${aggregate} AS ?n) ${where} ${grouping} ${sorting}`;
  });

/** A query that is on the allow-list, or near it. */
export const plainQuery = mostly(shapedQuery, comparingQuery, 3);

const { group } = fc.letrec<Record<string, string>>((tie) => {
  const end = mostly(variable, one(...NODES, '<urn:absent>'), 3);
  const inner = words('{', tie('group'), '}');
  const triple = words(end, fc.oneof(property, link, one('?p'), tie('path')), mostly(end, constant), '.');
  return {
    path: fc.oneof(
      { maxDepth: 2 },
      link,
      words('(', tie('path'), one(')*', ')+', ')?')),
      words('(', tie('path'), one('/', '|'), tie('path'), ')'),
      words('(^', tie('path'), ')'),
      one('!<urn:link>', '!(<urn:any>|^<urn:also>)'),
    ),
    group: some(
      fc.oneof(
        { maxDepth: 3, depthIdentifier: 'group' },
        { arbitrary: triple, weight: 5 },
        words(one('OPTIONAL', 'OPTIONAL', 'MINUS', 'FILTER EXISTS', 'FILTER NOT EXISTS', ''), inner),
        words(one('OPTIONAL', 'GRAPH ?g', `GRAPH ${PAGES[0]}`), inner),
        words(inner, 'UNION', inner),
        words('FILTER(', test, ')'),
        words('VALUES', variable, '{', one(...NODES), fc.oneof(constant, one('UNDEF')), '}'),
        words('{ BIND(', fc.oneof(one(...NODES), text), 'AS', variable, ') }'),
        words('{ SELECT', one('?s', 'DISTINCT ?o', '?s ?x'), inner, '}'),
        words('{ SELECT ?s', inner, 'ORDER BY STR(?s) ?s LIMIT 2 }'),
        words('{ SELECT ?s (COUNT(*) AS ?y)', inner, 'GROUP BY ?s }'),
      ),
      1,
      3,
    ),
  };
});

/** Any form, with any nesting of patterns and paths. */
export const intricateQuery = words(
  mostly(one('SELECT *'), one('ASK', 'DESCRIBE ?s <urn:a>', 'CONSTRUCT { ?s <urn:made> ?o }'), 4),
  mostly(one(''), one(`FROM ${PAGES[0]} FROM ${PAGES[1]}`, `FROM ${PAGES[0]} FROM NAMED ${PAGES[1]}`)),
  '{',
  group,
  '}',
);
