import { expect, test } from 'vitest';
import { EntityMatcher } from '../../../src/knowledge/links/entity-matcher.js';

const entities = [
  ['einstein', 'person', 'Albert Einstein'],
  ['marie', 'person', 'Marie Curie'],
  ['maurice', 'person', 'Maurice Curie'],
  ['godel', 'person', 'Kurt Friedrich Gödel'],
  ['acme', 'organization', 'Acme, Inc.'],
  ['state', 'place', 'Georgia'],
  ['band', 'organization', 'Georgia'],
  ['c', 'language', 'C'],
  ['cpp', 'language', 'C++'],
];
const matcher = new EntityMatcher(
  entities.map(([id, kind, label]) => ({ id, labels: [label], kinds: new Set([kind]) })),
);

test.each([
  ['albert  EINSTEIN', 'einstein'],
  ['A. Einstein', 'einstein'],
  ['Einstein, Albert', 'einstein'],
  ['Prof. Albert Einstein, PhD', 'einstein'],
  ['Kurt Godel', 'godel'],
  ['K. F. Gödel', 'godel'],
  ['Acme', 'acme'],
  ['C++', 'cpp'],
])('"%s" names %s', (label, id) => {
  expect(matcher.match(label)).toBe(id);
});

test.each(['M. Curie', 'Georgia', 'Einstein', 'Alfred Einstein', 'K. W. Gödel', '', '?'])(
  '"%s" names no one entity',
  (label) => {
    expect(matcher.match(label)).toBeUndefined();
  },
);

test('a kind tells namesakes apart, and rules out the rest', () => {
  expect(matcher.match('Georgia', new Set(['place']))).toBe('state');
  expect(matcher.match('Albert Einstein', new Set(['place']))).toBeUndefined();
});
