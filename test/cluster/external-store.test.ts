import type { Options, Triple } from 'ontoloom';
import { iri, literal, xsd } from 'ontoloom';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Journal } from '../../dist/query/external/journal.js';
import { RemoteStore } from '../../dist/query/external/remote-store.js';
import { describeEntity } from '../../dist/query/search/description.js';
import { openKnowledge } from '../support/knowledge.js';
import { startWritableVirtuoso } from '../support/virtuoso.js';
import { newDatabase } from './services.js';

let virtuoso: Awaited<ReturnType<typeof startWritableVirtuoso>>;
beforeAll(async () => void (virtuoso = await startWritableVirtuoso()));
afterAll(() => virtuoso.close());

const open = (options: Options = {}) => openKnowledge({ sparqlEndpoint: virtuoso.endpoint, ...options });
type Base = Awaited<ReturnType<typeof open>>;

const VALUES = [
  ...Object.entries({
    boolean: ['true', 'maybe'],
    integer: ['-7', 'abc', '99999999999999999999999'],
    decimal: ['19.9', '0.1234567890123456789'],
    double: ['1.23456789012', 'INF', '1e300'],
    float: ['0.1'],
    date: ['2020-01-02', '2020-02-30', '2020-01-02+02:00', '-0044-03-15'],
    dateTime: ['2020-01-02T03:04:05.12+02:00', '2020-01-02T03:04:05', '2020-01-02T03:04:05Z'],
    time: ['10:00:00', '10:00:00Z'],
    duration: ['PT1H30M', 'P1Y'],
    gYear: ['2020'],
    gYearMonth: ['2020-05'],
    anyURI: ['https://example.org/é'],
  }).flatMap(([type, texts]) => texts.map((text) => literal(text, xsd(type)))),
  literal('POINT(1', iri('http://www.opengis.net/ont/geosparql#wktLiteral')),
  literal('é😀 <a> & "b",\n\\u0022 } ; \u0001'),
  literal(''),
  literal(`${'é'.repeat(2_000_000)} end`),
  iri(`urn:${'é'.repeat(2000)}`),
  '"colour"@en-gb',
  '<bif:length>',
  '<urn:ontoloom:blank:b1>',
  '<https://example.org/é>',
];

const PEOPLE = [
  ['<urn:ann>', '<urn:knows>', '<urn:bob>'],
  ['<urn:ann>', '<urn:name>', '"Ann"'],
  ['<urn:ann>', '<urn:age>', literal('31', xsd('integer'))],
  ['<urn:bob>', '<urn:age>', literal('40', xsd('integer'))],
  ['<urn:bob>', '<urn:name>', '"Bób"'],
] as Triple[];

/** More than one request can name. */
const MANY = Array.from({ length: 1200 }, (_none, n) => [
  [`<urn:m${n}>`, '<urn:rank>', literal(String(n), xsd('integer'))],
  [`<urn:m${n}>`, '<urn:next>', `<urn:m${n + 1}>`],
]).flat() as Triple[];

const ONTOLOGY =
  '<urn:knows> a <http://www.w3.org/2002/07/owl#SymmetricProperty> ; <urn:note> [ <urn:says> "hi" ] .';

describe('beside the embedded engine', () => {
  let bases: Base[];
  let graphs: string[];
  beforeAll(async () => {
    bases = await Promise.all([openKnowledge({ maxQueryRows: 50 }), open({ maxQueryRows: 50 })]);
    for (const { put, ontologies, sparql } of bases) {
      await put('people', PEOPLE);
      await put('more', [PEOPLE[0], ['<urn:bob>', '<urn:knows>', '<urn:cy>']], { layer: 'mined' });
      await put('values', VALUES.map((value, n) => [`<urn:v${n}>`, '<urn:value>', value]) as Triple[]);
      await put('many', MANY);
      await ontologies.put('small', ONTOLOGY);
      await sparql.start();
    }
    const { rows } = await bases[0].sparql.select(
      'SELECT ?g { GRAPH ?g { <urn:ann> <urn:knows> ?o } } ORDER BY ?g',
    );
    graphs = rows.map(({ g }) => g!);
  });
  afterAll(() => Promise.all(bases.map((base) => base.close())));

  const both = <Result>(ask: (sparql: Base['sparql']) => Promise<Result>) =>
    Promise.all(bases.map(({ sparql }) => ask(sparql)));
  const sorted = (rows: readonly object[]) =>
    rows
      .map((row) =>
        Object.entries(row)
          .map((cell) => cell.join('='))
          .sort()
          .join(' '),
      )
      .sort();

  it.each([
    'SELECT * { ?s <urn:value> ?o }',
    'SELECT ?s (DATATYPE(?o) AS ?type) { ?s <urn:value> ?o FILTER(isLiteral(?o) && LANG(?o) = "") }',
    'SELECT ?s { ?s <urn:value> "PT1H30M"^^xsd:duration }',
    'SELECT ?s { { ?s <urn:value> <bif:length> } UNION { ?s <urn:value> true } }',
    'SELECT ?s { ?s <urn:value> "é😀 <a> & \\"b\\",\\n\\\\u0022 } ; \\u0001" }',
    'SELECT * { ?s <urn:knows> ?o OPTIONAL { ?o <urn:name> ?name } }',
    'SELECT ?s { ?s <urn:name> ?name FILTER REGEX(?name, "^bó", "i") }',
    'SELECT ?s (?age / 2 AS ?half) (?age > 35 AS ?old) { ?s <urn:age> ?age }',
    'SELECT (COUNT(*) AS ?n) (SUM(?age) AS ?sum) (AVG(?age) AS ?mean) { ?s <urn:age> ?age }',
    'SELECT ?o { <urn:ann> <urn:knows>* ?o }',
    'SELECT ?says { <urn:knows> <urn:note> ?note . ?note <urn:says> ?says FILTER(isBlank(?note) && !isIRI(?note)) }',
    'SELECT ?page { GRAPH ?g { <urn:ann> <urn:knows> ?o } ?g prov:wasDerivedFrom ?page }',
    'SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g',
    'SELECT * { GRAPH <urn:ontoloom:mirror> { ?s ?p ?o } }',
    'SELECT * FROM <urn:ontoloom:mirror> { ?s ?p ?o }',
    'SELECT * { GRAPH FIRST { ?s <urn:knows> ?o } }',
    'SELECT * FROM FIRST FROM SECOND { ?s <urn:knows> ?o }',
    'SELECT * FROM FIRST { GRAPH ?g { ?s ?p ?o } }',
    'SELECT * FROM NAMED SECOND { { GRAPH ?g { ?s <urn:knows> ?o } } UNION { ?s ?p ?o } }',
    'SELECT * { ?s <urn:age> ?age MINUS { ?s <urn:name> "Ann" } VALUES ?s { <urn:ann> <urn:bob> } }',
    'BASE <urn:x/> PREFIX u: <urn:> SELECT ?o { u:ann u:name ?o } ORDER BY ?o',
    'SELECT ?s { ?s <urn:age> ?age FILTER NOT EXISTS { FILTER(?age > 35) } }',
    'SELECT ?s { ?s <urn:name> ?name FILTER(CONTAINS(?name, "") && STRENDS(?name, "")) }',
    'SELECT ?s (MAX(?age) AS ?most) { ?s <urn:age> ?age } GROUP BY ?s ORDER BY (0 - ?most) LIMIT 1',
    'SELECT ?s (xsd:decimal(?name) AS ?cast) (?name < 5 AS ?less) (?age / 0 AS ?share) { ?s <urn:name> ?name ; <urn:age> ?age }',
    'SELECT DISTINCT ?s { ?s <urn:knows>+ <urn:cy> FILTER(?s != <urn:cy>) }',
    'SELECT ?s { ?s <urn:knows> ?o } GROUP BY ?s HAVING (COUNT(*) > 1)',
    'SELECT * {}',
    'SELECT (SUM(?rank) AS ?sum) { ?s <urn:next> ?o . ?o <urn:rank> ?rank }',
    'SELECT (SUM(STRLEN(STR(?o))) AS ?sum) { ?s <urn:rank> ?rank ; ?p ?o }',
    'SELECT ?s { ?s <urn:value> ?o FILTER CONTAINS(?o, "é end") }',
    'SELECT ?s { ?s <urn:value> ?o . ?other <urn:value> ?o FILTER(STRLEN(STR(?o)) > 1000) }',
    'SELECT * { ?s <urn:age> ?age LATERAL { SELECT ?s ?name { ?s <urn:name> ?name } LIMIT 1 } }',
  ])('gives the same rows: %s', async (text) => {
    const query = text.replace('FIRST', graphs[0]).replace('SECOND', graphs[1]);
    const [embedded, external] = await both((sparql) => sparql.select(query));
    expect(external.variables.toSorted()).toEqual(embedded.variables.toSorted());
    expect(sorted(external.rows)).toEqual(sorted(embedded.rows));
  });

  it.each([
    'CONSTRUCT WHERE { ?s <urn:value> ?o }',
    'DESCRIBE <urn:bob>',
    'CONSTRUCT WHERE { ?s <urn:none> ?o }',
  ])('gives the same triples: %s', async (query) => {
    const [embedded, external] = await both((sparql) => sparql.construct(query));
    expect(sorted(external)).toEqual(sorted(embedded));
  });

  it.each(['stated', 'mined', 'inferred'] as const)('has the same %s layer', async (layer) => {
    const query = 'SELECT (COUNT(*) AS ?n) { ?s ?p ?o }';
    const [embedded, external] = await both((sparql) => sparql.select(query, { layers: [layer] }));
    expect(external).toEqual(embedded);
  });

  it('cuts a description at the same facts', async () => {
    const [embedded, external] = await Promise.all(
      bases.map((base) => describeEntity(base, 'urn:ann', { limit: 2 })),
    );
    const triplesIn = ({ facts }: typeof embedded) => facts.map(({ triple }) => triple);
    expect(triplesIn(external)).toEqual(triplesIn(embedded));
  });

  it.each(['json', 'xml', 'csv', 'tsv'] as const)('writes the same %s', async (format) => {
    for (const query of ['ASK {}', 'SELECT ?s ?o ?none { ?s <urn:name>|<urn:age> ?o } ORDER BY ?s STR(?o)']) {
      const [embedded, external] = await both((sparql) => sparql.query(query, { format }));
      const read = format === 'json' ? JSON.parse : String;
      expect(read(external.body.toString())).toEqual(read(embedded.body.toString()));
    }
  });

  it.each([
    ['SELECT * { ?s ?p ?o }', 'over-limit'],
    ['CONSTRUCT WHERE { ?s a ?o }', 'over-limit'],
    ['SELECT * { ?s ?p }', 'invalid'],
    ['SELECT (<bif:length>("a") AS ?n) {}', 'invalid'],
    ['INSERT DATA { <urn:a> <urn:b> <urn:c> }', 'forbidden'],
    ['ASK {} ; INSERT DATA { <urn:a> <urn:b> <urn:c> }', 'invalid'],
  ])('refuses the same: %s', async (query, kind) => {
    for (const { sparql } of bases) await expect(sparql.query(query)).rejects.toMatchObject({ kind });
  });
});

describe('the feed', () => {
  const numbered = (count: number, word: string) =>
    Array.from({ length: count }, (_none, n) => [`<urn:s${n}>`, '<urn:word>', `"${word}"`] as Triple);
  /** The call of RAND keeps the answer out of the cache. */
  const COUNT_WORDS =
    'SELECT ?word (COUNT(*) AS ?n) { ?s <urn:word> ?word FILTER(RAND() < 2) } GROUP BY ?word';
  const ENDLESS = `SELECT (COUNT(*) AS ?n) {
    ?a ?b ?c . ?d ?e ?f . ?g ?h ?i FILTER(STRLEN(CONCAT(STR(?c), STR(?f), STR(?i))) > 9) }`;
  const wordsIn = async ({ sparql }: Base) =>
    (await sparql.select(COUNT_WORDS)).rows.map(({ word, n }) => `${Number.parseInt(n!.slice(1))} ${word}`);

  it('replaces what another knowledge base left, and after a restart sends only what it missed', async () => {
    const databaseUrl = await newDatabase();
    let base = await open({ databaseUrl });
    await base.put('page', numbered(3, 'old'));
    expect(await wordsIn(base)).toEqual(['3 "old"']);
    expect(await base.sparql.ask('ASK { GRAPH ?g { <urn:ann> ?p ?o } }')).toBe(false);
    await base.close();

    base = await open({ databaseUrl });
    const steps = () => base.database.selectFrom('mirrorSteps').selectAll().orderBy('number').execute();
    const before = await steps();
    await base.put('page', numbered(2, 'new'));
    expect(await wordsIn(base)).toEqual(['2 "new"']);
    const missed = (await steps()).slice(before.length);
    const sum = (column: string) => missed.reduce((total, step) => total + step[column], 0);
    // Each triple is in its page's graph and in its layer, and the graph has a new time.
    expect([sum('addedCount'), sum('removedCount')]).toEqual([5, 7]);
    await base.close();

    base = await open({ databaseUrl });
    await new Journal(base.database).compact();
    expect((await steps()).filter((step) => step.removedCount > 0)).toEqual([]);
    await base.put('page', numbered(1, 'old'));
    expect(await wordsIn(base)).toEqual(['1 "old"']);
    await base.close();
  });

  it('shows two servers every commit at once, and never half of a page that takes several updates', async () => {
    const databaseUrl = await newDatabase();
    const [one, other] = [await open({ databaseUrl }), await open({ databaseUrl })];
    await one.put('page', numbered(1500, 'v0'));
    await one.sparql.start();
    async function watch() {
      for (let words = ''; words !== '1500 "v3"';) {
        words = (await wordsIn(other)).join();
        expect(words).toMatch(/^1500 "v\d"$/);
      }
    }
    async function write() {
      for (const word of ['v1', 'v2', 'v3']) {
        await one.put('page', numbered(1500, word));
        expect(await wordsIn(other)).toEqual([`1500 "${word}"`]);
      }
    }
    await Promise.all([watch(), write()]);

    await one.close();
    await other.put('page', numbered(1, 'taken over'));
    expect(await wordsIn(other)).toEqual(['1 "taken over"']);
    await other.close();
  });

  it.each([
    ['SQLite', async () => ''],
    ['PostgreSQL', () => newDatabase()],
  ])('shows new commits while a slow query holds up the feed, on %s', async (_name, databaseUrl) => {
    const base = await open({ databaseUrl: await databaseUrl() });
    await base.put('page', numbered(3, 'old'));
    await base.sparql.start();
    const leaver = new AbortController();
    const slow = base.sparql
      .select(ENDLESS, { client: 'address one', signal: leaver.signal })
      .catch((error: unknown) => error);
    let hasEnded = false;
    void slow.then(() => (hasEnded = true));
    // By this answer, the slow query has been handed to its replica.
    expect(await wordsIn(base)).toEqual(['3 "old"']);

    for (const word of ['new', 'newer']) {
      await base.put('page', numbered(2, word));
      expect(await wordsIn(base)).toEqual([`2 "${word}"`]);
    }
    const mark = await new RemoteStore(virtuoso.endpoint).mark(leaver.signal);
    expect(await new Journal(base.database).after(mark!.number)).not.toEqual([]);
    expect(hasEnded).toBe(false);
    leaver.abort();
    await slow;
    await base.close();
  });

  it('stops a runaway query with an error, and answers the next', async () => {
    const base = await open({ queryTimeoutMs: 2000 });
    await expect(base.sparql.select(ENDLESS)).rejects.toMatchObject({ kind: 'timeout' });
    await expect.poll(() => base.sparql.ask('ASK {}'), { timeout: 60_000 }).toBe(true);
    await base.close();
  });
});
