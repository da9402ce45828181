import { expect, test } from 'vitest';
import { readNamingSentences, textOf } from '../../src/language/analysis/sentences.js';
import { occurrencesIn } from '../../src/language/patterns/occurrences.js';
import { learnPatterns } from '../../src/language/patterns/snowball.js';

function learn(examples: string[], paragraphs: string[]) {
  const sightings = readNamingSentences(paragraphs).flatMap((sentence) =>
    occurrencesIn(sentence).map((occurrence) => ({ ...occurrence, sentence: textOf(sentence), page: '' })),
  );
  const pairs = examples
    .map((example) => example.split('='))
    .map(([subject, object]) => ({ subject, object }));
  const learning = learnPatterns(pairs, sightings);
  return {
    ...learning,
    texts: learning.patterns.map(({ text }) => text),
    found: learning.pairs.map(({ subject, object }) => `${subject}=${object}`).sort(),
  };
}

const inThreeForms = (pairs: string[]) =>
  pairs
    .map((pair) => pair.split('='))
    .map(
      ([firm, town], index) =>
        [
          `Servers at ${firm}’s headquarters in ${town} failed.`,
          `The ${town}-based ${firm} has introduced a tool.`,
          `${firm}, ${town}, cut its prices.`,
        ][index % 3],
    );

test.each([
  [
    ['Microsoft=Redmond', 'IBM=Armonk', 'Intel=Santa Clara'],
    ['Boeing=Seattle', 'Exxon=Irving', 'Nokia=Espoo'],
  ],
  [
    ['Siemens=Munich', 'Philips=Eindhoven', 'Nokia=Espoo'],
    ['Velmora Labs=Graz', 'Quillon=Oslo', 'Toyota=Nagoya'],
  ],
  [
    ['Zentrix=Leeds', 'Norvane Systems=Tartu', 'Acme Corp.=Boston'],
    ['Brightwell=Cork', 'Kestrix=Turin', 'Orbis Group=Denver'],
  ],
])('from %j it learns three patterns and finds %j', (examples, others) => {
  const { texts, found } = learn(examples, inThreeForms([...examples, ...others]));
  expect(texts.sort()).toEqual([
    '{object}-based {subject}',
    '{subject}, {object}',
    '{subject}’s headquarters in {object}',
  ]);
  expect(found).toEqual(others.toSorted());
});

test('a pair that it found shows it a further pattern', () => {
  const text = [
    'The Armonk-based IBM grew.',
    'The Seattle-based Boeing grew.',
    'Boeing is headquartered in Seattle.',
    'Nokia is headquartered in Espoo.',
  ];
  expect(learn(['IBM=Armonk'], text).found).toEqual(['Boeing=Seattle', 'Nokia=Espoo']);
});

test('drops a pattern that contradicts the examples', () => {
  const visits = ['IBM=Armonk', 'IBM=Paris', 'IBM=Tokyo', 'Intel=Berlin', 'Nokia=Rome'].map(
    (pair) => `${pair.replace('=', ' opened a shop in ')}.`,
  );
  expect(learn(['IBM=Armonk', 'Intel=Santa Clara'], ['The Armonk-based IBM grew.', ...visits]).texts).toEqual(
    ['{object}-based {subject}'],
  );
});

test('finds no pair in a denial, a question or a report', () => {
  const doubtful = [
    'Nokia is not based in Rome.',
    'Who knew that Sony is based in Lima?',
    'Critics claim Boeing is based in Oslo.',
  ];
  expect(learn(['IBM=Armonk'], ['IBM is based in Armonk.', ...doubtful]).found).toEqual([]);
});

test('learns dates, however the example spells them', () => {
  const text = ['Marie Curie was born on 7 November 1867.', 'Alan Turing was born on June 23, 1912.'];
  expect(learn(['Marie Curie=Nov 7, 1867'], text)).toMatchObject({
    objectType: 'date',
    found: ['Alan Turing=1912-06-23'],
  });
});

test('names the examples that it never saw', () => {
  expect(learn(['IBM=Armonk', 'Sony=Tokyo'], ['IBM is based in Armonk.']).unseen).toEqual([
    { subject: 'Sony', object: 'Tokyo' },
  ]);
});

test('examples that disagree on their type admit any name', () => {
  const { subjectType, found } = learn(
    ['Vango=Glasgow', 'Coleman=Chicago', 'Primus=Stockholm'],
    inThreeForms(['Vango=Glasgow', 'Coleman=Chicago', 'Primus=Stockholm', 'Siemens AG=Munich']),
  );
  expect(subjectType).not.toBe('person');
  expect(found).toEqual(['Siemens AG=Munich']);
});
