import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Classifier } from '../../../src/language/topics/classifier.js';
import { dealFolds, trainAndEvaluate } from '../../../src/language/topics/evaluation.js';
import { trainSvm } from '../../../src/language/topics/svm.js';
import { trainTopics } from '../../../src/language/topics/training.js';
import { Vocabulary } from '../../../src/language/topics/vocabulary.js';
import { EXAMPLES } from './examples.js';

const { model, evaluation } = trainAndEvaluate(EXAMPLES);
const topicOf = (text: string, trained = model) => new Classifier(trained).classify({ text })?.label;

test.each([
  ['The Runners were running', ['runner', 'run']],
  ['Größe der Häuser', ['größe', 'der', 'häuser']],
  ['长江大桥', ['长江', '江大', '大桥']],
])('%s has the terms %j', (text, terms) => {
  const vocabulary = new Vocabulary();
  expect(vocabulary.termsOf(text).map((term) => vocabulary.features[term])).toEqual(terms);
});

test('a text gets the narrowest topic that is sure', () => {
  expect(topicOf('Her inhaler stopped the wheezing.')).toBe('Health/Asthma');
  expect(topicOf('Doctors and their patients: asthma or cancer?')).toBe('Health');
});

test.each(['', 'Fold the flour into the eggs and bake the cake for an hour.'])('%j gets no topic', (text) => {
  expect(topicOf(text)).toBeUndefined();
});

test('cross-validation counts each example once', () => {
  expect(evaluation).toMatchObject({
    labels: ['Football', 'Health/Asthma', 'Health/Cancer'],
    accuracy: 1,
    confusion: [
      [4, 0, 0],
      [0, 4, 0],
      [0, 0, 4],
    ],
  });
});

test('labels that mean nothing score badly, since no example is tested on itself', () => {
  const noise = Array.from({ length: 40 }, (_, index) => ({ label: `L${index % 4}`, text: `word${index}x` }));
  expect(trainAndEvaluate([...noise, ...noise]).evaluation.accuracy).toBeLessThan(0.5);
});

test('the examples of one group share a fold', () => {
  const folds = dealFolds(EXAMPLES.map((example, index) => ({ ...example, group: `site${index % 6}` })));
  expect(folds.slice(0, 6)).toEqual(folds.slice(6));
});

test("a dictionary's phrase points to its topic, though no example has it", () => {
  const dictionary = [{ term: 'peak flow', topic: 'Health/Asthma' }];
  expect(topicOf('Peak flows')).toBeUndefined();
  expect(topicOf('Peak flows', trainAndEvaluate(EXAMPLES, { dictionary }).model)).toBe('Health/Asthma');
});

test('the same examples give the same model, which survives JSON', () => {
  expect(JSON.parse(JSON.stringify(trainTopics(EXAMPLES)))).toEqual(trainTopics(EXAMPLES));
});

test('the SVM separates whatever a line with a margin separates', () => {
  const angles = fc.array(fc.double({ min: -0.6, max: 0.6, noNaN: true }), { minLength: 2, maxLength: 30 });
  const property = fc.property(angles, fc.integer({ min: 0, max: 6 }), (offsets, direction) => {
    const vectors = offsets.map((offset, index) => {
      const angle = direction + offset + (index % 2) * Math.PI;
      return { features: Int32Array.of(0, 1), values: Float32Array.of(Math.cos(angle), Math.sin(angle)) };
    });
    const [x, y] = trainSvm(vectors, (index) => index % 2 === 0, 2);
    return vectors.every(({ values }, index) => x * values[0] + y * values[1] > 0 === (index % 2 === 0));
  });
  fc.assert(property, { seed: 7 });
});
