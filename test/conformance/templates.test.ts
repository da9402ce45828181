import { readdirSync, readFileSync } from 'node:fs';
import { Store } from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { dataSetPath } from '../../bench/data-sets.js';
import { generateQuery, parseQuery } from '../../src/query/syntax.js';
import { Template } from '../../src/query/templates/template.js';
import { iri, languageText, literal } from '../../src/rdf/term.js';
import { PREFIXES } from '../../src/rdf/vocabulary.js';

const SELECT_WITHOUT_AS = 'a selected expression has no "(… AS ?name)"';
const UNGROUPED = 'it selects a variable that it does not group by';

/** Neither our parser nor Oxigraph's takes these. */
const NOT_STANDARD = {
  'grlc-cedar/TemplateQuery.rq': 'a full stop is missing between two triples',
  'grlc-cedar/get-headers.rq': 'it has a placeholder outside SPARQL',
  'grlc-cedar/parsed_sheets.rq': UNGROUPED,
  ...Object.fromEntries(
    ['cedar', 'cedarmini'].flatMap((set) =>
      ['', '-total', '-total-unique', '-unmapped', '-unmapped-unique'].map((part) => [
        `grlc-cedar/todo-${set}${part && `${part}-dimvalues`}.rq`,
        SELECT_WITHOUT_AS,
      ]),
    ),
  ),
  'grlc-hubmap/hra-pop/datasets-with-ftu-cells.blazegraph.rq': "it has Blazegraph's named subqueries",
  'grlc-hubmap/hra-scratch/ftu-cell-summaries.blazegraph.rq': "it has Blazegraph's named subqueries",
};

/** These load, and the engine refuses them when they are run. */
const REFUSED_BY_ENGINE = Object.fromEntries(
  ['count', 'houseType_all', 'jordy', 'residenceStatus_all', 'old/married'].map((name) => [
    `grlc-cedar/${name}.rq`,
    UNGROUPED,
  ]),
);

const SAMPLE_VALUES = { string: 'a', iri: 'urn:a', integer: '1', number: '1' };

const PROLOGUE = Object.entries(PREFIXES)
  .map(([prefix, base]) => `PREFIX ${prefix}: <${base}>\n`)
  .join('');

/** Only syntax counts: an empty store has no SERVICE to call. */
function isTakenByEngine(query) {
  try {
    new Store().query(PROLOGUE + query);
    return true;
  } catch (error) {
    return !error.message.startsWith('error at');
  }
}

describe('real grlc collections', () => {
  const files = ['grlc-queries', 'grlc-hubmap', 'grlc-cedar'].flatMap((set) =>
    readdirSync(dataSetPath(set), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.rq'))
      .map((file) => `${set}/${file}`),
  );
  const textOf = (file) => readFileSync(dataSetPath(file), 'utf8');

  it('have 238 templates', () => {
    expect(files).toHaveLength(238);
  });

  it.each(files.filter((file) => !NOT_STANDARD[file]))('%s loads, and gives the engine a query', (file) => {
    const template = new Template(textOf(file));
    const values = Object.fromEntries(
      template.parameters.map(({ name, type }) => [name, SAMPLE_VALUES[type]]),
    );
    const filled = generateQuery(template.fill(values));
    expect(generateQuery(parseQuery(filled))).toBe(filled);
    expect(isTakenByEngine(filled)).toBe(!REFUSED_BY_ENGINE[file]);
  });

  it.each(Object.keys(NOT_STANDARD))('%s is not standard SPARQL, and is reported', (file) => {
    expect(() => new Template(textOf(file))).toThrow(/not valid SPARQL/);
    expect(isTakenByEngine(textOf(file))).toBe(false);
  });
});

/** SPARQL Transformer's examples make their own SPARQL. Here each names the variables that its results have. */
const PROTOTYPES = {
  aggregates: { count: '?total', sum: '?sum_v', min: '?min_v', max: '?max_v', avg: '?average' },
  band: { band: '?id', label: '?v1', genre: '?genre', $anchor: 'band' },
  'band.liblimit': { band: '?id$anchor', label: '?v1', genre: '?genre' },
  band_forcelist: { band: '?id$anchor', label: '?v1$langTag:hide$list', genre: '?genre' },
  band_reversed: { id: '?id', band: '?band' },
  'city.list': { proto: { id: '?id', name: '?v1', image: '?v2' } },
  'city.list.ld': {
    '@context': 'http://schema.org/',
    '@graph': [{ '@type': 'City', '@id': '?id', name: '?v2', image: '?v3' }],
    $langTag: 'hide',
  },
  'city.region.list.ld': {
    '@context': 'http://schema.org/',
    '@graph': [
      {
        '@type': 'City',
        '@id': '?id',
        name: '?v2',
        image: '?v3',
        containedInPlace: { '@id': '?v4r', name: '?v41' },
      },
    ],
  },
  issue_10_duplicate_vars: { id: '?label', name: '?label' },
};

describe("SPARQL Transformer's examples", () => {
  const read = (folder, name) =>
    JSON.parse(readFileSync(dataSetPath('sparql-transformer/examples', folder, `${name}.json`), 'utf8'));
  function termOf({ type, value, datatype, 'xml:lang': language }) {
    if (type === 'uri') return iri(value);
    return datatype ? literal(value, iri(datatype)) : languageText(value, language);
  }

  it('are all here, where they come with their rows', () => {
    const files = readdirSync(dataSetPath('sparql-transformer/examples/sparql_output'));
    expect(files.sort()).toEqual(
      Object.keys(PROTOTYPES)
        .map((name) => `${name}.json`)
        .sort(),
    );
  });

  it.each(Object.entries(PROTOTYPES))('%s gives its expected output', (name, prototype) => {
    const { head, results } = read('sparql_output', name);
    const columns = head.vars.map((variable) => `?${variable}`).join(' ');
    const { transform } = new Template(`#+ transform: ${JSON.stringify(prototype)}\nSELECT ${columns} {}`);
    const rows = results.bindings.map((row) =>
      Object.fromEntries(Object.entries(row).map(([key, term]) => [key, termOf(term)])),
    );

    // One example asks its library to cut the merged list, which is no part of a prototype.
    const { $limitMode, $offset, $limit } = read('json_queries', name);
    const output = $limitMode ? transform(rows).slice($offset, $offset + $limit) : transform(rows);
    expect(output).toEqual(read('json_transformed', name));
  });
});
