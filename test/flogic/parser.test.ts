import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseQuery } from '../../src/flogic/query.js';
import { parseRules } from '../../src/flogic/rules.js';
import { Problem } from '../../src/problems/problem.js';
import { OntologyTerms } from '../../src/rdf/ontology-terms.js';
import { literal } from '../../src/rdf/term.js';
import { ka, rdf, schema, xsd } from '../../src/rdf/vocabulary.js';

const term = (kind, name, values?) => ({
  iri: ka(name),
  kind,
  label: name,
  parents: [],
  domains: [],
  ranges: [],
  values,
});
const outline = {
  name: 'ka',
  prefixes: {},
  terms: [
    ...['Researcher', 'Publication', 'Book'].map((name) => term('class', name)),
    ...['lastName', 'year'].map((name) => term('property', name, 'literals')),
    ...['author', 'publication', 'cooperatesWith'].map((name) => term('property', name, 'resources')),
  ],
};
const terms = new OntologyTerms([outline], 'ka');

const patternsOf = (text) => {
  const { body } = parseQuery(text, terms);
  return (body.parts ?? [body]).map((part) => part.pattern);
};

function problemOf(parse, text) {
  try {
    parse(text, terms);
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
  return undefined;
}

describe('F-logic queries', () => {
  it('takes nested molecules apart', () => {
    expect(patternsOf('FORALL P <- P[author->>A:Researcher[lastName->N]].')).toEqual([
      ['?A', rdf('type'), ka('Researcher')],
      ['?A', ka('lastName'), '?N'],
      ['?P', ka('author'), '?A'],
    ]);
  });

  it('reads prefixed names, quoted URLs, sets and relationships', () => {
    expect(
      patternsOf(
        '<- "http://a.example/":<schema:Person>[author->>{X, "http://b.example/"}], cooperatesWith(X, Y)',
      ),
    ).toEqual([
      ['<http://a.example/>', rdf('type'), schema('Person')],
      ['<http://a.example/>', ka('author'), '?X'],
      ['<http://a.example/>', ka('author'), '<http://b.example/>'],
      ['?X', ka('cooperatesWith'), '?Y'],
    ]);
  });

  it('lets the position choose between names that differ in letter case', () => {
    expect(patternsOf('forall x <- x:publication[Publication->>YEAR].')).toEqual([
      ['?x', rdf('type'), ka('Publication')],
      ['?x', ka('publication'), '?YEAR'],
    ]);
  });

  it('keeps an EXISTS variable apart from its namesake outside', () => {
    const [outer, inner] = patternsOf('FORALL X <- X:Book AND EXISTS X X:Researcher.');
    expect(inner[0]).not.toBe(outer[0]);
  });

  it.each([
    ['FORALL R <- R:Reseacher.', 1, 15, /no class "Reseacher". Did you mean "Researcher"/],
    ['FORALL R <-\n  R:Researcher[lastName->>"Ng].', 2, 27, /not closed/],
    ['FORALL R <- R:Researcher[lastName->>N.', 1, 38, /Expected ";" or "]"/],
    ['FORALL R <- R:schema:Person.', 1, 15, /angle brackets/],
    ['FORALL R <- R:<nope:Person>.', 1, 15, /prefix/],
    ['FORALL R, N <- R:Researcher.', 1, 11, /N gets no value/],
    ['FORALL R <- NOT R:Researcher.', 1, 8, /R gets no value/],
    ['FORALL R <- R:Book AND Y > 3.', 1, 24, /Y gets no value/],
    ['FORALL R R:Book <- R:Publication.', 1, 1, /is a rule/],
    ['FORALL R <- R:Book. FORALL R <- R:Book.', 1, 21, /one query only/],
    ['', 1, 1, /the text ends/],
    [`<- ${'('.repeat(100_000)}`, 1, 54, /nested over/],
  ])('points at error %#', (text, line, column, message) => {
    expect(problemOf(parseQuery, text)).toMatchObject({
      details: { line, column },
      message: expect.stringMatching(message),
    });
  });
});

describe('F-logic rules', () => {
  it('reads a head, a body and comparisons', () => {
    const text = 'FORALL A, B  A[cooperatesWith->>B] <- EXISTS P P[author->>A; author->>B] AND A != B.';
    expect(parseRules(`// Co-authors\r\n${text}\r\n`, terms)).toEqual([
      {
        head: [['?A', ka('cooperatesWith'), '?B']],
        body: [
          ['?P', ka('author'), '?A'],
          ['?P', ka('author'), '?B'],
        ],
        comparisons: [{ kind: 'comparison', comparator: '!=', left: '?A', right: '?B' }],
        text,
        line: 2,
      },
    ]);
  });

  it('gives one rule for each alternative, and reads facts', () => {
    const rules = parseRules('X:Publication <- X:Book OR X[year->>Y]. <ka:a>[year->>1997].', terms);
    expect(rules.map((rule) => rule.body.length)).toEqual([1, 1, 0]);
    expect(rules[2].head).toEqual([[ka('a'), ka('year'), literal('1997', xsd('integer'))]]);
  });

  it.each([
    ['X:Book <- X:Publication AND NOT X:Researcher.', /cannot use NOT/],
    ['X[author->>Y] <- X:Book OR X[publication->>Y].', /Y gets no value/],
    ['FORALL X <- X:Book.', /needs a head/],
    [`X:Book <- ${'(X:Book OR X:Researcher) AND '.repeat(40)} X:Book.`, /over 256 alternatives/],
  ])('refuses unsafe rule %#', (text, message) => {
    expect(problemOf(parseRules, text).message).toMatch(message);
  });
});

it('answers any text with a parse or a problem that points into it', () => {
  const pieces =
    'FORALL EXISTS AND OR NOT X Y _ Book year <- : :: [ ] ( ) { } ->> =>> , ; . < != 1 "a" " @en ^^ <ka:x> \n /* \\'.split(
      ' ',
    );
  const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((words) => words.join(' '));
  const start = fc.constantFrom('', 'FORALL X <- X:Book ', 'X:Book <- X[');
  fc.assert(
    fc.property(
      start,
      fc.oneof(soup, fc.string({ unit: 'binary' })),
      fc.constantFrom(parseQuery, parseRules),
      (opening, rest, parse) => {
        const { line = 1, column = 1 } = problemOf(parse, opening + rest)?.details ?? {};
        expect(column).toBeGreaterThan(0);
        expect(column).toBeLessThanOrEqual((opening + rest).split('\n')[line - 1].length + 1);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});
