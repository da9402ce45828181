import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dataSetPath, readJsonLines } from '../../bench/data-sets.js';
import { readRdf } from '../../src/rdf/read.js';
import type { Triple } from '../../src/rdf/term.js';
import { isBlankNode } from '../../src/rdf/term.js';
import { owl } from '../../src/rdf/vocabulary.js';
import { Closure } from '../../src/reason/closure.js';

interface Case {
  id: string;
  kind: 'positive-entailment' | 'negative-entailment' | 'consistency' | 'inconsistency';
  premise: string;
  conclusion?: string;
  group: string;
}

const because = (reason: string, ids: string) => ids.split(/\s+/).map((id) => [id, reason] as const);

const KNOWN_FAILURES = new Map([
  ...because(
    'No RL rule concludes that individuals differ.',
    `New-Feature-DisjointDataProperties-002 New-Feature-DisjointObjectProperties-001 WebOnt-differentFrom-001
    New-Feature-DisjointObjectProperties-002 owl2-rl-rules-fp-differentFrom owl2-rl-rules-ifp-differentFrom`,
  ),
  ...because(
    'The conclusion holds a class expression that the premise lacks, and no RL rule makes new ones.',
    'DisjointClasses-001 DisjointClasses-003 New-Feature-ObjectQCR-002 WebOnt-I5.26-010 WebOnt-I5.5-005',
  ),
  ...because('No RL rule concludes that a property is transitive.', 'chain2trans1'),
  ...because('Reflexive properties are outside OWL 2 RL.', 'New-Feature-ReflexiveProperty-001'),
  ...because('No RL rule compares two datatypes.', 'WebOnt-I5.8-006 WebOnt-I5.8-008 WebOnt-I5.8-009'),
  ...because(
    'XML Schema 1.1 allows this literal, which the older version behind the test did not.',
    `rdfbased-dat-dtype-anyuri-illtyped rdfbased-dat-dtype-double-illtyped-hi rdfbased-dat-dtype-double-illtyped-lo
    rdfbased-dat-dtype-float-illtyped-hi rdfbased-dat-dtype-float-illtyped-lo`,
  ),
  ...because('XML literals are compared as text, and not parsed.', 'rdfbased-dat-dtype-xmlliteral-illtyped'),
]);

async function read(file: string) {
  const text = readFileSync(dataSetPath('owl2-rl', file), 'utf8');
  return (await readRdf(text, 'application/rdf+xml', 'http://example.org/base')).triples;
}

/** Whether the blank nodes of `wanted` can be replaced so that all of it is among the facts. */
function entails(facts: Triple[], wanted: Triple[], chosen = new Map<string, string>()): boolean {
  const [next, ...rest] = wanted;
  if (!next) return true;
  return facts.some((fact) => {
    const choice = new Map(chosen);
    const fits = next.every((term, place) => {
      if (isBlankNode(term) && !choice.has(term)) choice.set(term, fact[place]);
      return (choice.get(term) ?? term) === fact[place];
    });
    return fits && entails(facts, rest, choice);
  });
}

async function passes({ kind, premise, conclusion }: Case) {
  const closure = new Closure({ trivia: true });
  closure.change({ add: await read(premise) });
  const isConsistent = closure.contradictions().length === 0;
  if (kind === 'inconsistency') return !isConsistent;
  if (kind === 'consistency') return isConsistent;
  const wanted = (await read(conclusion!)).filter((triple) => triple[2] !== owl('Ontology'));
  return isConsistent && entails([...closure.triples()], wanted) === (kind === 'positive-entailment');
}

describe('the OWL 2 RL test suite', () => {
  const cases = readJsonLines<Case>(dataSetPath('owl2-rl', 'index.jsonl'));

  test.each(cases)('$id', async (item) => {
    expect(await passes(item), KNOWN_FAILURES.get(item.id)).toBe(!KNOWN_FAILURES.has(item.id));
  });

  test("all 87 of the W3C's tests for the RL rules pass", () => {
    const ruleTests = cases.filter(({ group }) => group === 'w3c-rdfbased');
    expect(ruleTests.filter(({ id }) => !KNOWN_FAILURES.has(id))).toHaveLength(87);
  });
});
