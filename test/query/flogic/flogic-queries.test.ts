import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startInstitute } from '../../support/institute.js';
import { rowsOf } from '../../support/server.js';

let server;
beforeAll(async () => {
  server = await startInstitute();
});
afterAll(() => server.close());

/** Each row as one text, in order, with the site's addresses and `ka` names cut short. */
async function answerTo(query, parameters = {}) {
  const { json } = await server.get('/flogic', { query, ...parameters });
  expect(json.detail).toBeUndefined();
  const rows = server.local(rowsOf(json)).map((row) => json.head.vars.map((name) => row[name]).join(' '));
  return rows.map((row) => row.replaceAll('urn:ontoloom:ka:', '')).sort();
}

it.each([
  ['FORALL R <- R:Researcher.', ['/ada', '/ben']],
  [
    'FORALL R, FN, LN, EM <-\n  R:Researcher[firstName->>FN; lastName->>LN; email->>EM].',
    ['/ada Ada Núñez ada@example.org', '/ben Ben Okafor ben@example.org'],
  ],
  ['FORALL EM <- EXISTS R R:Researcher[lastName->>"Okafor"] AND R[email->>EM].', ['ben@example.org']],
  ['FORALL C <- C::Student.', ['PhDStudent']],
  ['FORALL P <- P:Publication[year->>Y] AND Y >= 1997 AND NOT P:Book.', ['/papers#heddles']],
  ['FORALL P <- NOT Y > 1995 AND P[year->>Y].', ['/papers#shuttles']],
  ['FORALL P <- P[year->>1999.0].', ['/papers#warp']],
  ['FORALL P <- P[year->>Y] AND (Y < 1996 OR P:Book).', ['/papers#shuttles', '/papers#warp']],
  ['FORALL N <- EXISTS P P[author->>A[lastName->>N]].', ['Núñez', 'Okafor']],
  ['FORALL A, B <- P[author->>{A, B}] AND A < B.', ['/ada /ben']],
  ['FORALL X <- X:Person AND NOT EXISTS P P[author->>X].', ['/cy']],
  ['FORALL A <- X[A->>"Young"].', ['https://schema.org/familyName', 'lastName']],
  ['FORALL Y <- P[year->>Y] AND Y =< 1998 AND Y <> 1995 AND Y == Y.', ['1998']],
  ['FORALL P <- P[<rdf:type>=<ka:Book>].', ['/papers#warp']],
])('answers %s', async (query, rows) => {
  expect(await answerTo(query)).toEqual(rows);
});

it.each([
  ['FORALL X <- _[price->>X] AND X < 100.', ['19.90', '25']],
  ['FORALL X <- _[price->>X; price->>19.9].', ['19.90']],
  ['FORALL X <- _[price->>X] AND X != 25.', ['19.90', 'ask']],
  ['FORALL X <- _[price->>X] AND NOT X > 20.', ['19.90', 'ask']],
])('compares a number with one that a page gives as text: %s', async (query, rows) => {
  expect(await answerTo(query, { ontology: 'Schema' })).toEqual(rows);
});

it.each([
  ['"2024-05-31"^^<xsd:date> = 2024', true],
  ['"2024-05-31T10:00:00Z"^^<xsd:dateTime> <= 2024', true],
  ['"2024-05-31" > 2024', false],
  ['2023 < "2024-05"', true],
  ['"2024-05-31T10:00:00Z" = "2024-05-31"^^<xsd:date>', true],
  ['"2024-05-31" != "2024-05"', false],
  ['"2024-5678" = 2024', false],
])('compares a date at the precision of the other side: %s', async (comparison, holds) => {
  expect((await server.get('/flogic', { query: `<- ${comparison}.` })).json.boolean).toBe(holds);
});

it('compares the dates in the data with a bare year, and with the years in the data', async () => {
  const dates = 'FORALL D <- _[<schema:startDate>->>D]';
  const all = await answerTo(`${dates}.`);
  const year = all[0].slice(0, 4);
  const inYear = all.filter((date) => date.startsWith(year));
  expect(await answerTo(`${dates} AND D = ${year}.`)).toEqual(inYear);
  expect(await answerTo(`${dates} AND D <= ${year} AND NOT D > "${year}".`)).toEqual(inYear);
  expect(await answerTo(`${dates} AND D >= ${year}.`)).toEqual(all);
  expect(await answerTo(`${dates} AND _[year->>Y] AND D > Y.`)).toEqual(all);
});

it('does not take an undeclared Name for the attribute of that name', async () => {
  const { json } = await server.get('/flogic', { query: 'FORALL R <- R[lastName->>Name].' });
  expect(json).toMatchObject({ column: 26, detail: expect.stringContaining('Declare a variable') });
  expect(await answerTo('FORALL R <- R[LastName->>"Young"].')).toEqual(['/cy']);
});

it('finds subclasses at any depth, without the class itself', async () => {
  const classes = await answerTo('FORALL C <- C::Publication.');
  expect(classes).toEqual(expect.arrayContaining(['Article', 'Book', 'WorkshopPaper']));
  expect(classes).not.toContain('Publication');
});

it("gives a class's own and inherited attributes, and no other class's", async () => {
  const rows = await answerTo('FORALL A, T <- Researcher[A=>>T].');
  const string = 'http://www.w3.org/2001/XMLSchema#string';
  expect(rows).toEqual(
    expect.arrayContaining(['cooperatesWith Researcher', 'affiliation Organization', `email ${string}`]),
  );
  expect(rows.filter((row) => /^(?:abstract|author|affiliation) /.test(row))).toEqual([
    'affiliation Organization',
  ]);
});

it('resolves names in the ontology that is named', async () => {
  expect(await answerTo('FORALL N <- P:Product[name->>N].', { ontology: 'schema' })).toEqual([
    'Shuttle',
    'Spindle',
  ]);
  expect((await server.get('/flogic', { query: '<- X:Y.', ontology: 'none' })).json.detail).toContain(
    'Choose from ka',
  );
});

it('says yes or no to a query without FORALL', async () => {
  expect((await server.call('POST', '/flogic', { body: '<- X:PhDStudent.' })).json.boolean).toBe(true);
});

it('shows SPARQL that gives the same answer', async () => {
  const { text } = await server.get('/flogic', {
    query: 'FORALL R <- R:Researcher[lastName->>"Okafor"].',
    show: 'sparql',
  });
  expect(text).toContain('?R a ka:Researcher .');
  expect(server.local(await server.select(text))).toEqual([{ R: '/ben' }]);
});

it('answers a mistake with its place and the nearest name', async () => {
  expect(await server.get('/flogic', { query: 'FORALL R <- R:Reseacher.' })).toMatchObject({
    status: 400,
    json: { line: 1, column: 15, detail: expect.stringContaining('"Researcher"') },
  });
});

it('means by AND, OR and NOT what logic does, in any order and nesting', async () => {
  const papers = [
    { iri: '/papers#heddles', year: 1998, isBook: false, authors: ['Núñez', 'Okafor'] },
    { iri: '/papers#shuttles', year: 1995, isBook: false, authors: ['Okafor'] },
    { iri: '/papers#warp', year: 1999, isBook: true, authors: ['Núñez'] },
  ];
  const atom = fc.constantFrom(
    { text: 'P:Book', holds: (paper) => paper.isBook },
    { text: 'Y > 1996', holds: (paper) => paper.year > 1996 },
    { text: 'P[year->>1998]', holds: (paper) => paper.year === 1998 },
    {
      text: '(EXISTS A P[author->>A[lastName->>"Okafor"]])',
      holds: (paper) => paper.authors.includes('Okafor'),
    },
    { text: '(EXISTS Z _[year->>Z] AND Z < Y)', holds: (paper) => paper.year > 1995 },
  );
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3 },
      atom,
      tie('formula').map((part) => ({ text: `NOT ${part.text}`, holds: (paper) => !part.holds(paper) })),
      fc.tuple(tie('formula'), fc.boolean(), tie('formula')).map(([one, isAnd, other]) => ({
        text: `(${one.text} ${isAnd ? 'AND' : 'OR'} ${other.text})`,
        holds: (paper) =>
          isAnd ? one.holds(paper) && other.holds(paper) : one.holds(paper) || other.holds(paper),
      })),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(formula, fc.boolean(), async ({ text, holds }, isFirst) => {
      const parts = isFirst ? [text, 'P[year->>Y]'] : ['P[year->>Y]', text];
      expect(await answerTo(`FORALL P <- ${parts.join(' AND ')}.`)).toEqual(
        papers.filter(holds).map(({ iri }) => iri),
      );
    }),
    { seed: 1, numRuns: 150 },
  );
});
