import { expect, test } from 'vitest';
import { nameTypeOf } from '../../src/language/analysis/sentences.js';
import { singularOf } from '../../src/language/lemmas.js';
import { commonConcept } from '../../src/language/wordnet/common-concept.js';

test.each([
  ['Universities', 'University'],
  ['Members of Staff', 'Member of Staff'],
  ['Research Groups', 'Research Group'],
  ['People', 'Person'],
  ['analyses', 'analysis'],
  ['Caches', 'Cache'],
  ['Webinars', 'Webinar'],
  ['FAQs', 'FAQ'],
  ['COUNTRIES', 'COUNTRY'],
])('the singular of %s is %s', (plural, singular) => {
  expect(singularOf(plural)).toBe(singular);
});

test.each(['News', 'Physics', 'Paris', 'Status', 'Business', 'Series', ''])('"%s" is no plural', (label) => {
  expect(singularOf(label)).toBe(label);
});

test.each([
  ['Korea', 'place'],
  ['Jane Okafor', 'person'],
  ['University of Graz', 'organization'],
  ['Contact Us', undefined],
  ['Getting Started', undefined],
  ['', undefined],
])('the label "%s" names: %s', (label, type) => {
  expect(nameTypeOf(label)).toBe(type);
});

test.each([
  ['Korea, Austria, Germany', 'country'],
  ['Seoul, Vienna, Berlin', 'city'],
  ['English, German, Korean', 'language'],
  ['Turkey, Spain', 'country'],
  ['Turkey, Goose, Duck', 'poultry'],
  ['Home, About, Contact', undefined],
  ['Austria', undefined],
])('the common concept of %s is: %s', (names, concept) => {
  expect(commonConcept(names.split(', '))?.label).toBe(concept);
});

test('a concept lists only the names that fall under it', () => {
  expect(commonConcept(['France', 'Japan', 'Peru', 'Overview'])?.members).toEqual([
    'France',
    'Japan',
    'Peru',
  ]);
});
