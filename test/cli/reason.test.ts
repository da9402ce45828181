import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { temporaryFolder } from '../support/server.js';

const PREFIXES =
  '@prefix : <urn:x:> . @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n';
const rdfXml = (properties: string) =>
  `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:x="urn:x:"><rdf:Description rdf:nodeID="n">${properties}</rdf:Description></rdf:RDF>`;
const FILES = {
  'pets.owl': `${PREFIXES} :Cat rdfs:subClassOf :Pet; owl:disjointWith :Dog. :owner rdfs:range :Person. :Lucky a owl:Class.`,
  'tom.ttl': `${PREFIXES} :tom a :Cat; :owner :ann.`,
  'dog.ttl': `${PREFIXES} :tom a :Dog.`,
  'lucky.flogic': 'FORALL P P:Lucky <- EXISTS C C:Pet[owner->>P].',
  'broken.ttl': `${PREFIXES} :tom a.`,
  'owl-xml.owl':
    '<Ontology xmlns="http://www.w3.org/2002/07/owl#"><SubClassOf><Class IRI="#A"/><Class IRI="#B"/></SubClassOf></Ontology>',
  'people.ttl': `${PREFIXES} <http://schema.org/Person> rdfs:subClassOf :Agent.`,
  'ann.jsonld': '{"@context": "http://schema.org", "@id": "urn:x:ann", "@type": "Person"}',
  'one.rdf': rdfXml('<x:p rdf:resource="http://example.org/a b"/>'),
  'other.rdf': rdfXml('<x:p>2</x:p>'),
};
const TYPE = '<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>';

const cwd = temporaryFolder();
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
afterAll(() => rmSync(cwd, { recursive: true }));

const run = (...words: string[]) => runCommand(words, { cwd });

test("reason prints the closure of all the files' axioms and rules", async () => {
  const { code, stdout } = await run('reason', 'pets.owl', 'tom.ttl', 'lucky.flogic');
  const lines = stdout.trimEnd().split('\n');
  expect(code).toBe(0);
  expect(lines).toHaveLength(9);
  expect(lines).toEqual(
    expect.arrayContaining([`<urn:x:tom> ${TYPE} <urn:x:Cat> .`, `<urn:x:ann> ${TYPE} <urn:x:Lucky> .`]),
  );
});

test("reason keeps two files' blank nodes apart, and prints only valid IRIs", async () => {
  const { stdout, stderr } = await run('reason', 'one.rdf', 'other.rdf');
  expect(stdout).toBe('_:f0n0 <urn:x:p> <http://example.org/a%20b> .\n_:f1n0 <urn:x:p> "2" .\n');
  expect(stderr).toContain('Warning');
});

test('reason --why names the rule and the files', async () => {
  expect((await run('reason', 'pets.owl', 'tom.ttl', '--why', ':tom a :Pet')).stdout).toBe(
    `1. :tom rdf:type :Pet
     follows from 2, 3 by cax-sco
2. :tom rdf:type :Cat
     stated in tom.ttl
3. :Cat rdfs:subClassOf :Pet
     stated in pets.owl
`,
  );
});

test('reason --check fails on a contradiction, and still prints the closure', async () => {
  const { code, stdout, stderr } = await run('reason', 'pets.owl', 'tom.ttl', 'dog.ttl', '--check');
  expect(code).toBe(1);
  expect(stderr).toContain('Contradiction (cax-dw)');
  expect(stdout).toContain('<urn:x:Person>');
});

test.each([
  ['broken.ttl', /broken\.ttl.*line 2/],
  ['missing.ttl', /Cannot read missing\.ttl/],
])('reason names the fault in %s', async (file, message) => {
  expect(await run('reason', 'pets.owl', file)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('why and contradictions explain what installed ontologies say', async () => {
  writeFileSync(join(cwd, 'all.ttl'), [FILES['pets.owl'], FILES['tom.ttl'], FILES['dog.ttl']].join('\n'));
  expect((await run('ontology', 'add', 'all.ttl')).stdout).toContain('Installed all: 7 triples');
  expect((await run('why', 'urn:x:ann', 'a', 'urn:x:Person')).stdout).toMatch(
    /by prp-rng.*in the ontology all/s,
  );
  expect((await run('contradictions')).stdout).toMatch(/disjoint\. \(cax-dw\).*1 of 1 shown/s);
});

test('reason takes two spellings of schema.org for one, and leaves a single spelling alone', async () => {
  expect((await run('reason', 'people.ttl', 'ann.jsonld')).stdout).toContain(
    `<urn:x:ann> ${TYPE} <urn:x:Agent> .`,
  );
  expect((await run('reason', 'people.ttl')).stdout).toContain('<http://schema.org/Person>');
});

test('OWL/XML is refused by name, and not read as RDF/XML', async () => {
  expect(await run('reason', 'owl-xml.owl')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('OWL/XML'),
  });
});
