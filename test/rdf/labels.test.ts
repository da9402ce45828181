import { expect, test } from 'vitest';
import { labelsIn } from '../../src/rdf/labels.js';
import { iri, literal } from '../../src/rdf/term.js';
import { rdfs, schema } from '../../src/rdf/vocabulary.js';

test.each([
  ['K. van der Berg', 'Karin van der Berg', 'Karin van der Berg'],
  ['Karin van der Berg', 'K. van der Berg', 'Karin van der Berg'],
  ['U.S. water policy', 'Water policy', 'U.S. water policy'],
  ['Y. Mori', 'Yuki Sato', 'Y. Mori'],
])('the label %s beside the name %s shows as %s', (label, name, shown) => {
  const thing = iri('urn:thing');
  const labels = labelsIn([
    [thing, rdfs('label'), literal(label)],
    [thing, schema('name'), literal(name)],
  ]);
  expect(labels.get(thing)![0]).toBe(shown);
});
