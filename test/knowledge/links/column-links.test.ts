import { expect, test } from 'vitest';
import { linkColumn } from '../../../src/knowledge/links/column-links.js';
import { EntityMatcher } from '../../../src/knowledge/links/entity-matcher.js';

const KNOWN = [
  ['Albert Einstein', 'person'],
  ['Marie Curie', 'person'],
  ['Pierre Curie', 'person'],
  ['Paul Curie', 'person'],
  ['Georgia', 'country'],
  ['Georgia', 'state'],
  ['Austria', 'country'],
  ['The Bahamas', 'country'],
  ['Orange', 'company'],
];
const matcher = new EntityMatcher(
  KNOWN.map(([label, kind]) => ({ id: `${kind} ${label}`, labels: [label], kinds: new Set([kind]) })),
);
const link = (...texts: string[]) => [...linkColumn(texts, matcher).values()];

test('variants of a name link, and an ambiguous one does not', () => {
  expect(link('A. Einstein', 'Curie, Marie', 'P. Curie')).toEqual([
    'person Albert Einstein',
    'person Marie Curie',
  ]);
});

test("a column's class settles namesakes, and rules out a stranger", () => {
  expect(link('Austria', 'Bahamas, The', 'Georgia', 'Orange')).toEqual([
    'country Austria',
    'country The Bahamas',
    'country Georgia',
  ]);
});

test('one word in common links nothing', () => {
  expect(link('Apple', 'Orange', 'Pear')).toEqual([]);
});
