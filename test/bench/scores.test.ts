import { describe, expect, test } from 'vitest';
import { meanScores, pairOff, pooled, scoresOf, tallyOf } from '../../bench/score/tally.js';
import { byShingles, bySnippets, byWords } from '../../bench/score/tasks/content.js';
import { statedParentOf } from '../../bench/score/tasks/hierarchy.js';
import { tallyPairs } from '../../bench/score/tasks/identity.js';
import { scoreEntities } from '../../bench/score/tasks/ner.js';
import { compareTuples, curveOf } from '../../bench/score/tasks/openie.js';
import { scoreRegion } from '../../bench/score/tasks/records.js';
import { cellF1 } from '../../bench/score/tasks/tables.js';
import { scoreFields } from '../../bench/score/tasks/wrappers.js';
import type { Entity, Thing, Truth } from '../../bench/score/things-measure.js';
import { scoreKind } from '../../bench/score/things-measure.js';
import type { Fields } from '../../bench/wrappers/sites.js';

describe('counting', () => {
  test('a repeated answer is right only as often as it is wanted', () => {
    const tally = tallyOf(['a', 'a', 'a', 'b'], ['a', 'a', 'c']);
    expect(tally).toEqual({ given: 4, wanted: 3, right: 2 });
    expect(scoresOf(tally)).toEqual({ precision: 1 / 2, recall: 2 / 3, f1: expect.closeTo(4 / 7) });
  });

  test('silence is right only where nothing is wanted', () => {
    const tallies = [tallyOf([], []), tallyOf([], ['a']), tallyOf(['a'], [])];
    expect(tallies.map((tally) => scoresOf(tally).f1)).toEqual([1, 0, 0]);
  });

  test('pooling weighs answers alike, and a mean weighs items alike', () => {
    const tallies = [tallyOf(['a', 'b', 'c'], ['a', 'b', 'c']), tallyOf(['x'], ['y'])];
    expect(scoresOf(pooled(tallies)).f1).toBe(0.75);
    expect(meanScores(tallies.map(scoresOf)).f1).toBe(0.5);
  });

  test('the closest pair is made first, and nothing is in two', () => {
    const pairs = pairOff([12, 10, 50], [10, 11, 13], (given, wanted) =>
      Math.max(0, 3 - Math.abs(given - wanted)),
    );
    expect(pairs.map(({ given, wanted }) => `${given}-${wanted}`)).toEqual(['10-10', '12-11']);
  });
});

describe('main text', () => {
  test('shingles keep order and case, and an empty page lowers only recall', () => {
    const pages = [
      { text: 'a b c d e', extracted: 'a b, c d E' },
      { text: 'too short', extracted: '' },
    ];
    expect(byShingles(pages)).toMatchObject({ precision: 0.5, recall: 0.25 });
    expect(byShingles([{ text: 'too short', extracted: 'too short' }]).f1).toBe(1);
  });

  test('words keep neither', () => {
    expect(byWords([{ text: 'Warp and weft', extracted: 'weft, warp' }]).f1).toBe(0.8);
  });

  test('an unwanted snippet costs precision, and a missing one recall', () => {
    const page = {
      with: ['warp and', 'weft', 'loom'],
      without: ['Log in', 'Share'],
      extracted: 'Log in warp\n and',
    };
    expect(bySnippets([page])).toMatchObject({ precision: 1 / 2, recall: 1 / 3 });
  });
});

test('a name needs its exact span and type, and other kinds of name are not asked for', () => {
  const sentence = (...spans: [number, number, string][]) => [
    { entities: spans.map(([start, end, type]) => ({ start, end, type })) },
  ];
  const given = sentence([0, 3, 'PER'], [5, 8, 'ORG'], [10, 12, 'LOC']);
  const wanted = sentence([0, 3, 'PER'], [5, 8, 'LOC'], [10, 14, 'LOC'], [20, 24, 'MISC']);
  expect(scoreEntities(given, wanted)).toMatchObject({ precision: 1 / 3, recall: 1 / 3 });
});

describe('open relations', () => {
  const tuple = (subject: string, relation: string, ...objects: string[]) => ({ subject, relation, objects });

  test.each([
    ['a shorter object', tuple('Ann', 'wove', 'rugs'), tuple('Ann', 'wove', 'rugs', 'today'), 1, 0.75],
    ['another relation', tuple('Ann', 'sold', 'rugs'), tuple('Ann', 'wove', 'rugs'), 0, 0],
    ['a missing object', tuple('Ann', 'wove'), tuple('Ann', 'wove', 'rugs'), 0, 0],
    ['an implied verb', tuple('Ann', 'be', 'chair'), tuple('Ann', 'is', 'chair'), 1, 1],
    ['speech as the subject', tuple('yes', 'said', 'Ann'), tuple('Ann', 'said', 'yes'), 1, 1],
    ['any other swap', tuple('rugs', 'wove', 'Ann'), tuple('Ann', 'wove', 'rugs'), 1 / 3, 1 / 3],
  ])('tuples are compared word by word: %s', (_case, given, wanted, precision, recall) => {
    expect(compareTuples(given, wanted)).toMatchObject({ precision, recall });
  });

  test('one tuple may recall several, but a repeated one is precise once', () => {
    const [rugs, mats] = [tuple('Ann', 'wove', 'rugs'), tuple('Ann', 'wove', 'mats')];
    const both = tuple('Ann', 'wove', 'rugs mats');
    expect(curveOf([{ tuples: [both] }], [{ tuples: [rugs, mats] }])).toMatchObject([
      { precision: 0.75, recall: 1 },
    ]);

    const twice = [{ tuples: [{ ...rugs, confidence: 0.2 }, rugs] }];
    expect(curveOf(twice, [{ tuples: [rugs] }])).toMatchObject([{ precision: 1 }, { precision: 0.5 }]);
  });
});

test("a page's stated parent is where its Up link leads", () => {
  expect(statedParentOf('a/b/c.html', '<a href="../index.html#top" accesskey="U">Up</a>')).toBe(
    'a/index.html',
  );
  expect(statedParentOf('index.html', '<a href="next.html" accesskey="n">Next</a>')).toBeUndefined();
});

test("a wrapper must use a field's name, and a draft need not", () => {
  const wanted: Fields[] = [{ title: ['On Looms'], isbn: [] }, { title: ['On Wool'] }];
  const given: Fields[] = [
    { title: ['on looms!'], h1: ['On Looms'] },
    { h1: ['On Wool'], li: [{ a: ['Buy'] }] },
  ];
  expect(scoreFields(given, wanted)).toMatchObject([{ precision: 1, recall: 0.5 }]);
  expect(scoreFields(given, wanted, true)).toMatchObject([{ f1: 1 }]);
});

test('a record may have more words than its labels, and a cell must be in its column', () => {
  const rows = (...lines: string[]) => lines.map((line) => line.split('|'));
  const labelled = rows('Red rug|10', 'Blue mat|20', 'Green shawl|30', 'Grey sock|40');
  const region = rows('Red rug|10|Buy', 'Blue mat|20|Buy', 'Green shawl|Buy|30', 'Next page||');
  expect(scoreRegion(region, labelled)).toEqual({ f1: 0.75, cellRecall: 5 / 8 });
  expect(scoreRegion([], labelled)).toEqual({ f1: 0, cellRecall: 0 });
});

test('a cell is right only under its header', () => {
  const wanted = { header: ['Town', 'People'], rows: [['Ely', '20,000', '']] };
  expect(cellF1({ header: ['people', 'town'], rows: [['20 000', 'Ely']] }, wanted)).toBe(1);
  expect(cellF1({ header: ['Town', 'Area'], rows: [['Ely', '20,000']] }, wanted)).toBe(0.5);
  expect(cellF1({}, wanted)).toBe(0);
});

test('an entity of three records gives three pairs, and lost records give none', () => {
  const entityOf = new Map(Object.entries({ a1: 'x', b1: 'x', b2: 'x', a2: 'y' }));
  const pairs = ['a1 b1', 'a2 b2', 'a3 b3'].map((pair) => pair.split(' '));
  expect(tallyPairs(entityOf, pairs)).toEqual({ given: 3, wanted: 3, right: 1 });
});

describe('things', () => {
  const ann: Thing = {
    kind: 'person',
    name: 'Ann Wéaver',
    aliases: ['A. Weaver'],
    facts: { email: ['ann@x.example'] },
  };
  const paper = (facts: Thing['facts']): Thing => ({ kind: 'publication', name: 'On looms', facts });
  const entity = (name: string, ...values: [string, string][]): Entity => ({
    names: [name],
    values: values.map(([property, text]) => ({ property, id: text, text })),
  });
  const score = (thing: Thing, entities: Entity[], rest?: Partial<Truth>) =>
    scoreKind(thing.kind, entities, { things: [...new Set([ann, thing])], complete: [], ...rest });

  test('a second entity for a thing is wrong, and facts are read from the better one', () => {
    const entities = [entity('ann weaver'), entity('A. Weaver', ['email', 'mailto:ann@x.example'])];
    expect(score(ann, entities)).toEqual({
      things: { given: 2, wanted: 1, right: 1 },
      facts: { given: 1, wanted: 1, right: 1 },
      copies: 1,
    });
  });

  test('an unknown entity is wrong only where the truth is complete', () => {
    expect(score(ann, [entity('Ben')]).things).toEqual({ given: 0, wanted: 1, right: 0 });
    expect(score(ann, [entity('Ben')], { complete: ['person'] }).things.given).toBe(1);
  });

  test('a further value is wrong unless its property is open or unknown to the truth', () => {
    const entities = [
      entity('A. Weaver', ['email', 'ann@x.example'], ['email', 'b@x.example'], ['age', '9']),
    ];
    expect(score(ann, entities).facts).toEqual({ given: 2, wanted: 1, right: 1 });
    expect(score(ann, entities, { open: ['email'] }).facts.given).toBe(1);
  });

  test.each([
    ['author', 'Ann Wéaver', 'A. Weaver', 1],
    ['author', 'Ann Wéaver', 'Ann Weave', 0],
    ['datePublished', '2020', '2020-05-01', 1],
    ['datePublished', '2020-05-01', '2020', 0],
    ['isPartOf', 'Loom Letters', 'Loom Letters 12', 1],
    ['isPartOf', 'Loom Letters', 'Loom', 0],
    ['offers/price', '5.00', '5', 1],
  ])('where %s is "%s", "%s" counts %i', (property, wanted, given, right) => {
    expect(score(paper({ [property]: [wanted] }), [entity('On looms', [property, given])]).facts.right).toBe(
      right,
    );
  });

  test('a paper of two years may be two entities', () => {
    const years = ['2019', '2020'];
    const entities = years.map((year) => entity('On looms', ['datePublished', year]));
    expect(score(paper({ datePublished: years }), entities)).toMatchObject({
      copies: 0,
      facts: { right: 2 },
    });
  });
});
