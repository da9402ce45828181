import { describe, expect, test } from 'vitest';
import { parseRules } from '../../src/flogic/rules.js';
import { OntologyTerms } from '../../src/rdf/ontology-terms.js';
import type { ClosureOptions } from '../../src/reason/closure.js';
import { Closure } from '../../src/reason/closure.js';
import { tripleOf, triplesOf, wordsOf } from './words.js';

function closureOf(facts: string, options?: ClosureOptions) {
  const closure = new Closure(options);
  closure.change({ add: triplesOf(facts) });
  return closure;
}

const inferredBy = (closure: Closure) => [...closure.triples('inferred')].map(wordsOf).sort();
const many = (count: number, fact: (place: number) => string) =>
  Array.from({ length: count }, (_none, place) => fact(place)).join(',');

describe('inference', () => {
  test('leaves out what is true of everything', () => {
    const closure = closureOf('A type Class, ann type A, ann sameAs bob');
    expect(inferredBy(closure)).toEqual(['bob sameAs ann', 'bob type A']);
  });

  test('facts that only support each other go with the last one given', () => {
    const closure = closureOf('p type SymmetricProperty, p type TransitiveProperty, a p b, b p c');
    closure.change({ remove: triplesOf('a p b, b p c') });
    expect(inferredBy(closure)).toEqual([]);
  });

  test('a class above owl:Thing holds every member of a class', () => {
    expect(closureOf('Thing subClassOf B, A type Class, ann type A').has(tripleOf('ann type B'))).toBe(true);
  });

  test('keys and value restrictions compare literals by value', () => {
    const closure = closureOf(
      'id type InverseFunctionalProperty, a id "01"^^integer, b id "1.0"^^decimal, c id "1", R onProperty id, R hasValue "1"^^byte',
    );
    expect(inferredBy(closure)).toEqual(expect.arrayContaining(['a sameAs b', 'a type R', 'b type R']));
    expect(inferredBy(closure).filter((fact) => fact.startsWith('c'))).toEqual([]);
  });

  test('a list that runs in a circle is no axiom', () => {
    expect(inferredBy(closureOf('C unionOf list, list first A, list rest list, ann type A'))).toEqual([]);
  });

  test('a proof may be thousands of steps deep', () => {
    const closure = closureOf(
      `R onProperty next, R allValuesFrom R, n0 type R, ${many(20_000, (place) => `n${place} next n${place + 1}`)}`,
    );
    expect(closure.why(tripleOf('n20000 type R'))).toHaveLength(40_003);
    closure.change({ remove: triplesOf('n0 type R') });
    expect(inferredBy(closure)).toEqual([]);
  });
});

describe('limits', () => {
  const sharing = (count: number) => many(count, (place) => `person${place} email "n/a"`);

  test('a key value that too many share merges nobody, and merges again when they are few', () => {
    const closure = closureOf(`email type InverseFunctionalProperty, ${sharing(3)}`, {
      maxSameIndividuals: 3,
    });
    expect(inferredBy(closure)).toHaveLength(6);

    closure.change({ add: triplesOf(sharing(5000)) });
    expect(inferredBy(closure)).toEqual([]);
    expect(closure.limitsReached()).toMatchObject([
      { rule: 'prp-ifp', message: expect.stringContaining('More than 3') },
    ]);

    closure.change({ remove: triplesOf(sharing(5000)) });
    expect(inferredBy(closure)).toHaveLength(6);
    expect(closure.limitsReached()).toEqual([]);
  });

  test('a chain of different key values cannot merge more than the limit either', () => {
    const chain = many(300, (place) => `n${place} id "${place}", n${place + 1} id "${place}"`);
    const closure = closureOf(`id type InverseFunctionalProperty, ${chain}`, { maxSameIndividuals: 5 });
    const subjects = inferredBy(closure)
      .filter((fact) => fact.includes('sameAs'))
      .map((fact) => fact.split(' ')[0]);
    expect(subjects.filter((subject, place) => subject === subjects[place + 4])).toEqual([]);
    expect(closure.limitsReached()).not.toEqual([]);
  });

  test('a rule that concludes too much is stopped alone, and goes on when its facts are few', () => {
    const chain = many(100, (place) => `n${place} p n${place + 1}`);
    const closure = closureOf(`p type TransitiveProperty, A subClassOf B, ${chain}`, {
      maxTriplesPerRule: 50,
    });
    closure.change({ add: triplesOf('ann type A, a p b, b p c') });
    expect(inferredBy(closure)).toHaveLength(51);
    expect(closure.limitsReached()).toMatchObject([{ rule: 'prp-trp' }]);

    closure.change({ remove: triplesOf(chain) });
    expect(inferredBy(closure)).toEqual(['a p c', 'ann type B']);
    expect(closure.limitsReached()).toEqual([]);
  });
});

describe('contradictions', () => {
  test.each([
    [
      'A disjointWith B, C subClassOf B, ann type A, ann type C',
      'cax-dw',
      /ann> belongs to both .*A> and .*B>/,
    ],
    [
      'age type FunctionalProperty, ann age "30"^^integer, ann age "31"^^integer',
      'prp-fp',
      /may have one .*age>, but has "30".* and "31"/,
    ],
    [
      'age range integer, ann age "thirty"',
      'dt-not-type',
      /is "thirty", which is not a value of xsd:integer/,
    ],
    [
      'id type InverseFunctionalProperty, a id "1", b id "1", a differentFrom b',
      'eq-diff1',
      /both the same and different/,
    ],
  ])('%s is one', (facts, rule, message) => {
    expect(closureOf(facts).contradictions()[0]).toMatchObject({
      rule,
      message: expect.stringMatching(message),
    });
  });

  test('two spellings of one value are none', () => {
    expect(
      closureOf(
        'age type FunctionalProperty, ann age "30"^^integer, ann age "30.0"^^decimal',
      ).contradictions(),
    ).toEqual([]);
  });

  test('one changes no other answer', () => {
    const closure = closureOf(
      'age type FunctionalProperty, ann age "30", ann age "31", bob size "30", A subClassOf Nothing, B type Class, ann type A',
    );
    expect(inferredBy(closure)).toEqual(['ann type Nothing']);
  });
});

describe("the operator's rules", () => {
  const terms = new OntologyTerms(
    [{ name: 'test', terms: [], prefixes: { ex: 'https://example.org/' } }],
    'test',
  );
  const withRules = (text: string, facts: string) => closureOf(facts, { rules: parseRules(text, terms) });

  test('compare a date with a year by its year, as queries do', () => {
    const closure = withRules(
      'FORALL P P:<ex:Old> <- EXISTS D P[<ex:date>->>D] AND D <= 2020.',
      'a date "2020-05-31"^^date, b date "2021-01-01"^^date',
    );
    expect(inferredBy(closure)).toEqual(['a type Old']);
  });

  test('feed OWL and are fed by it, and follow removals', () => {
    const closure = withRules(
      'FORALL A, B A[<ex:knows>->>B] <- EXISTS P P[<ex:author>->>A; <ex:author>->>B] AND A != B.',
      'wrote inverseOf author, knows domain Person, ann wrote paper, paper author bob',
    );
    expect(inferredBy(closure)).toEqual(
      expect.arrayContaining(['ann knows bob', 'bob knows ann', 'bob type Person']),
    );
    expect(inferredBy(closure)).not.toContain('ann knows ann');

    closure.change({ remove: triplesOf('ann wrote paper') });
    expect(inferredBy(closure)).toEqual(['bob wrote paper']);
  });

  test('compare numbers by value, and text whatever its language', () => {
    const closure = withRules(
      'FORALL P P:<ex:Recent> <- P[<ex:year>->>Y] AND Y >= 1997. FORALL P P:<ex:Named> <- P[<ex:name>->>"Ann"].',
      'a year "1997"^^integer, b year "200"^^integer, c year "soon", d name "Ann"@de, e name "Anne"',
    );
    expect(inferredBy(closure)).toEqual(['a type Recent', 'd type Named']);
  });

  test('read text as a number beside a number, and a number as text beside quoted text', () => {
    const closure = withRules(
      'P:<ex:Cheap> <- P[<ex:price>->>X] AND X < 20. P:<ex:Nine> <- P[<ex:price>->>9.5]. P:<ex:Thirty> <- P[<ex:price>->>"30"].',
      'a price "9.50"@en, b price "100", c price "ask", d price "30"^^integer',
    );
    expect(inferredBy(closure)).toEqual(['a type Cheap', 'a type Nine', 'd type Thirty']);
  });

  test("with a variable for the property do not see the reasoner's bookkeeping", () => {
    const closure = withRules(
      'FORALL X, P, Y X[<ex:uses>->>P] <- X[P->>Y] AND X:<ex:A>.',
      'p type TransitiveProperty, a p b, a type A',
    );
    expect(inferredBy(closure)).toEqual(['a uses p', 'a uses type', 'a uses uses']);
  });
});
