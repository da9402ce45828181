import { readdirSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { analyseEnglish } from 'ontoloom';
import { describe, expect, test } from 'vitest';

const first = (text: string) => analyseEnglish([text])[0]!;

describe('sentences and tokens', () => {
  test.each([
    ['It rained. We left!  Did you?', ['It rained.', 'We left!', 'Did you?']],
    ['Dr. Lee met J. R. Smith at 5 p.m. on Monday.', ['Dr. Lee met J. R. Smith at 5 p.m. on Monday.']],
    ['She moved to the U.S. He stayed.', ['She moved to the U.S.', 'He stayed.']],
    ['He said “Go.” She went.', ['He said “Go.”', 'She went.']],
    ['Version 2.5 is at example.org/a.html today.', ['Version 2.5 is at example.org/a.html today.']],
    [' \n', []],
  ])('splits %j', (text, sentences) => {
    expect(analyseEnglish(text).map((sentence) => sentence.text)).toEqual(sentences);
  });

  test('splits clitics and hyphens, and keeps numbers and addresses whole', () => {
    const { tokens } = first("AT&T's Armonk-based lab didn’t pay $1,200.50 to a@b.org.");
    expect(tokens.map(({ text }) => text).join(' ')).toBe(
      "AT&T 's Armonk - based lab did n’t pay $ 1,200.50 to a@b.org .",
    );
  });

  test('tags a word by its context, and gives its lemma', () => {
    const { tokens } = first('The children saw that she books flights and wrote books.');
    expect(tokens.map(({ lemma, tag }) => `${lemma}/${tag}`)).toEqual(
      expect.arrayContaining(['child/NNS', 'see/VBD', 'book/VBZ', 'write/VBD', 'book/NNS']),
    );
  });

  test('gives pieces that lie in order where their offsets say, for any text', () => {
    const word = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 6 }),
      fc.constantFrom(...'Ann Lee is a , . - of May 1990 $ ( " constructor __proto__'.split(' ')),
    );
    fc.assert(
      fc.property(fc.array(word, { maxLength: 30 }), (words) => {
        const text = words.join(' ');
        const sentences = analyseEnglish(text);
        for (const pieces of [
          sentences,
          sentences.flatMap(({ tokens }) => tokens),
          sentences.flatMap(({ entities }) => entities),
        ]) {
          pieces.forEach((piece, index) => {
            expect(text.slice(piece.start, piece.end)).toBe(piece.text);
            expect(piece.start).toBeGreaterThanOrEqual(pieces[index - 1]?.end ?? 0);
          });
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('entities', () => {
  test('finds persons, organisations and places', () => {
    const { entities } = first('Maria Okafor left the University of Graz and joined Siemens in New York.');
    expect(entities.map(({ text, type }) => `${text}: ${type}`)).toEqual([
      'Maria Okafor: person',
      'University of Graz: organization',
      'Siemens: organization',
      'New York: place',
    ]);
  });

  test.each([
    ['on July 30, 1896', { value: '1896-07-30' }],
    ['on the 3rd of Feb. 2001', { value: '2001-02-03' }],
    ['on 2020-01-05', { value: '2020-01-05' }],
    ['in March 2021', { value: '2021-03' }],
    ['in 1984', { value: '1984' }],
    ['for $7.5 billion', { value: 7.5e9, unit: '$' }],
    ['for €20m', { value: 2e7, unit: '€' }],
    ['by 12.5%', { value: 12.5, unit: '%' }],
    ['after 1,200 km', { value: 1200, unit: 'km' }],
  ])('reads the value in "It closed %s."', (words, value) => {
    expect(first(`It closed ${words}.`).entities).toMatchObject([value]);
  });

  test.each(['30 February 2001', '1/2/2000'])('takes %s for no day', (date) => {
    const values = first(`It closed on ${date}.`).entities.map((entity) => 'value' in entity && entity.value);
    expect(values.filter((value) => /^\d+-\d+-\d+$/.test(String(value)))).toEqual([]);
  });
});

describe('open relations', () => {
  test.each([
    ['The council did not approve the plan.', 'The council | did not approve | the plan'],
    ['In 1990, the firm moved to Graz.', 'the firm | moved to | Graz | In 1990'],
    ['Ann Lee, a chemist, smiled.', 'Ann Lee | be | a chemist'],
    ['We met a pilot who owns two planes.', 'a pilot | owns | two planes'],
    ['The firm began to sell bicycles.', 'The firm | began to sell | bicycles'],
  ])('reads "%s"', (text, tuple) => {
    const tuples = first(text).relations.map(({ subject, relation, objects }) =>
      [subject, relation, ...objects].join(' | '),
    );
    expect(tuples).toContain(tuple);
  });

  test('trusts a main clause more than an apposition', () => {
    const [main, aside] = first('Ann Lee, a chemist, founded the firm.').relations;
    expect(main!.confidence).toBeGreaterThan(aside!.confidence);
  });
});

test('the models take under 5 MB, and none over 1 MB', () => {
  const folder = new URL('../../data/language/', import.meta.url);
  const sizes = readdirSync(folder).map((file) => statSync(new URL(file, folder)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(5e6);
  expect(Math.max(...sizes)).toBeLessThan(1e6);
});
