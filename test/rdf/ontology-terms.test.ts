import { expect, test } from 'vitest';
import { OntologyTerms, outlineTerms } from '../../src/rdf/ontology-terms.js';
import { readRdf } from '../../src/rdf/read.js';
import { PREFIXES, schema } from '../../src/rdf/vocabulary.js';

const DECLARATIONS = Object.entries({ ...PREFIXES, '': 'urn:x#' })
  .map(([name, namespace]) => `@prefix ${name}: <${namespace}>.`)
  .join('\n');

async function termsOf(home: string, other = '') {
  const outlines = Object.entries({ other, home }).map(async ([name, text]) => {
    const { triples } = await readRdf(DECLARATIONS + text, 'text/turtle', 'urn:x');
    return { name, terms: outlineTerms(triples), prefixes: {} };
  });
  return new OntologyTerms(await Promise.all(outlines), 'home');
}

test.each([
  [':Cat rdfs:subClassOf :Pet.', 'Pet', { kind: 'class' }],
  [':Cat owl:disjointWith :Dog.', 'Dog', { kind: 'class' }],
  [':owner rdfs:range :Human.', 'Human', { kind: 'class' }],
  ['[] owl:onProperty :owner.', 'owner', { kind: 'property' }],
  [':owner owl:inverseOf :owns.', 'owns', { kind: 'property', values: 'resources' }],
  [':partOf a owl:TransitiveProperty.', 'partOf', { kind: 'property', values: 'resources' }],
])('%s makes %s known without a declaration', async (text, name, expected) => {
  expect((await termsOf(text)).find(name)).toMatchObject(expected);
});

test('a bare name means the own term, and not the one that it is mapped to', async () => {
  const terms = await termsOf(':Cat rdfs:subClassOf <urn:other#Pet>, schema:Thing. :Pet a owl:Class.');
  expect(terms.find('Pet')?.iri).toBe('<urn:x#Pet>');
  expect(terms.find('Thing')).toBeUndefined();
});

test("an axiom about another ontology's term adds to what that one says", async () => {
  const terms = await termsOf(
    'schema:birthDate rdfs:domain :Cat.',
    'schema:birthDate rdfs:range schema:Date.',
  );
  expect(terms.get(schema('birthDate'))).toMatchObject({
    domains: ['<urn:x#Cat>'],
    ranges: [schema('Date')],
  });
});
