import { expect, test } from 'vitest';
import { AttributeStatistics } from '../../../src/query/tables/attribute-statistics.js';

const statistics = new AttributeStatistics(
  [
    'Name Email Room Phone',
    'Name Email Room Tel',
    'Name E-mail Room Phone',
    'Name Mail Room',
    'Make Model Year',
    'Make Model Year Price',
  ].map((schema) => schema.split(' ')),
);
const synonymsOf = (column: string) =>
  statistics.synonyms(column).map(({ name, synonym }) => `${name} ${synonym}`);

test('like spellings in like company are synonyms, the commoner name first', () => {
  expect(synonymsOf('Email')).toEqual(['email e-mail', 'email mail']);
});

test('unlike spellings are synonyms by their company alone, unless they share a table', () => {
  expect(synonymsOf('tel')).toEqual(['phone tel']);
  expect(synonymsOf('make')).toEqual([]);
});

test('missing columns come by how many like tables have them', () => {
  expect(statistics.missingColumns(['make', 'model'])).toEqual([
    { name: 'year', share: 1 },
    { name: 'price', share: 0.5 },
  ]);
});
