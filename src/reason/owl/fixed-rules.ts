/**
 * The OWL 2 RL/RDF rules that need no compiling, under their names in section 4.3 of the W3C's OWL 2 Profiles.
 * Those that follow from others are left out: cax-eqc, prp-eqp, cls-int2, cls-uni and eq-trans.
 */

import type { Term } from '../../rdf/term.js';
import { isLiteral } from '../../rdf/term.js';
import { owl, rdf, rdfs } from '../../rdf/vocabulary.js';
import type { Binding, Rule } from '../engine/rule.js';
import { auxiliary, isAuxiliary, patterns, rules } from '../engine/rule.js';
import { hasKnownValue, isValueOf, KNOWN_DATATYPES, valueKey } from './datatypes.js';

/**
 * Joining a transitive property with itself takes cubic time. Joining its direct steps with it gives the same
 * facts in time proportional to their number.
 */
export function transitivity(name: string, property: Term): Rule[] {
  const step = auxiliary('step', property);
  return [
    {
      name: 'step',
      body: [['?x', property, '?y']],
      head: ['?x', step, '?y'],
      ignores: name,
      test: (value) => value('?x') !== value('?y'),
    },
    {
      name,
      body: patterns`?x ${step} ?y, ?y ${property} ?z`,
      head: ['?x', property, '?z'],
      isShortcut: true,
    },
  ];
}

const SHORTCUT = { isShortcut: true };
const REFLEXIVE_PROPERTY = '?p rdfs:subPropertyOf ?p, ?p owl:equivalentProperty ?p';

/** Compares two restrictions of one kind that differ in their class, or in their property. */
const byClass = (kind: string): string =>
  `?c ${kind} ?y, ?y rdfs:subClassOf ?z, ?d ${kind} ?z, ?c owl:onProperty ?p, ?d owl:onProperty ?p`;
const byProperty = (kind: string): string =>
  `?c ${kind} ?y, ?c owl:onProperty ?p, ?p rdfs:subPropertyOf ?q, ?d owl:onProperty ?q, ?d ${kind} ?y`;

export const SCHEMA_RULES: readonly Rule[] = [
  ...rules(
    'scm-cls',
    '?c a owl:Class => ?c rdfs:subClassOf ?c, ?c owl:equivalentClass ?c, ?c rdfs:subClassOf owl:Thing',
  ),
  ...transitivity('scm-sco', rdfs('subClassOf')),
  ...rules('scm-eqc1', '?c owl:equivalentClass ?d => ?c rdfs:subClassOf ?d, ?d rdfs:subClassOf ?c'),
  ...rules('scm-eqc2', '?c rdfs:subClassOf ?d, ?d rdfs:subClassOf ?c => ?c owl:equivalentClass ?d'),
  ...rules('scm-op', `?p a owl:ObjectProperty => ${REFLEXIVE_PROPERTY}`),
  ...rules('scm-dp', `?p a owl:DatatypeProperty => ${REFLEXIVE_PROPERTY}`),
  ...transitivity('scm-spo', rdfs('subPropertyOf')),
  ...rules('scm-eqp1', '?p owl:equivalentProperty ?q => ?p rdfs:subPropertyOf ?q, ?q rdfs:subPropertyOf ?p'),
  ...rules('scm-eqp2', '?p rdfs:subPropertyOf ?q, ?q rdfs:subPropertyOf ?p => ?p owl:equivalentProperty ?q'),
  ...rules('scm-dom1', '?p rdfs:domain ?c, ?c rdfs:subClassOf ?d => ?p rdfs:domain ?d', SHORTCUT),
  ...rules('scm-dom2', '?q rdfs:domain ?c, ?p rdfs:subPropertyOf ?q => ?p rdfs:domain ?c', SHORTCUT),
  ...rules('scm-rng1', '?p rdfs:range ?c, ?c rdfs:subClassOf ?d => ?p rdfs:range ?d', SHORTCUT),
  ...rules('scm-rng2', '?q rdfs:range ?c, ?p rdfs:subPropertyOf ?q => ?p rdfs:range ?c', SHORTCUT),
  ...rules('scm-hv', `${byProperty('owl:hasValue')} => ?c rdfs:subClassOf ?d`),
  ...rules('scm-svf1', `${byClass('owl:someValuesFrom')} => ?c rdfs:subClassOf ?d`),
  ...rules('scm-svf2', `${byProperty('owl:someValuesFrom')} => ?c rdfs:subClassOf ?d`),
  ...rules('scm-avf1', `${byClass('owl:allValuesFrom')} => ?c rdfs:subClassOf ?d`),
  ...rules('scm-avf2', `${byProperty('owl:allValuesFrom')} => ?d rdfs:subClassOf ?c`),
];

const OF_REAL_FACTS = { test: (value: Binding) => !isAuxiliary(value('?p')) };
const DENOTES = auxiliary('denotes');
const TWO_VALUES = patterns`?x ${DENOTES} ?a, ?y ${DENOTES} ?b`;
const isSameValue = (value: Binding): boolean => valueKey(value('?a')) === valueKey(value('?b'));

/** These look at every fact, so they come into force with the first `owl:sameAs`. */
export const EQUALITY_RULES: readonly Rule[] = [
  ...rules('eq-sym', '?x owl:sameAs ?y => ?y owl:sameAs ?x'),
  ...rules('eq-rep-s', '?x owl:sameAs ?y, ?x ?p ?o => ?y ?p ?o', OF_REAL_FACTS),
  ...rules('eq-rep-p', '?p owl:sameAs ?q, ?s ?p ?o => ?s ?q ?o'),
  ...rules('eq-rep-o', '?x owl:sameAs ?y, ?s ?p ?x => ?s ?p ?y', OF_REAL_FACTS),

  // The datatype rules speak of literals as subjects. They show only through a name for the literal.
  {
    name: 'denotes',
    body: patterns`?x owl:sameAs ?a`,
    head: ['?x', DENOTES, '?a'],
    test: (value) => hasKnownValue(value('?a')),
  },
  { name: 'dt-eq', body: TWO_VALUES, head: ['?x', owl('sameAs'), '?y'], test: isSameValue },
  {
    name: 'dt-diff',
    body: TWO_VALUES,
    head: ['?x', owl('differentFrom'), '?y'],
    test: (value) => !isSameValue(value),
  },
  ...KNOWN_DATATYPES.map((datatype): Rule => ({
    name: 'dt-type2',
    body: [['?x', DENOTES, '?a']],
    head: ['?x', rdf('type'), datatype],
    test: (value) => isValueOf(value('?a'), datatype),
  })),
];

const ANNOTATION_PROPERTIES = [
  ...['label', 'comment', 'seeAlso', 'isDefinedBy'].map(rdfs),
  ...['deprecated', 'versionInfo', 'priorVersion', 'backwardCompatibleWith', 'incompatibleWith'].map(owl),
];

/** What is true of everything, or of OWL's own terms. No fact about an individual depends on it, short of a contradiction. */
export const TRIVIAL_RULES: readonly Rule[] = [
  ...rules('eq-ref', '?s ?p ?o => ?s owl:sameAs ?s, ?p owl:sameAs ?p', OF_REAL_FACTS),
  ...rules('eq-ref', '?s ?p ?o => ?o owl:sameAs ?o', {
    test: (value) => OF_REAL_FACTS.test(value) && !isLiteral(value('?o')),
  }),
  ...rules('cax-sco', '?x a ?c, ?c rdfs:subClassOf owl:Thing => ?x a owl:Thing'),
  ...rules('scm-cls', '?c a owl:Class => owl:Nothing rdfs:subClassOf ?c'),
  ...rules('cls-thing', '=> owl:Thing a owl:Class'),
  ...rules('cls-nothing1', '=> owl:Nothing a owl:Class'),
  ...ANNOTATION_PROPERTIES.map((term): Rule => ({
    name: 'prp-ap',
    body: [],
    head: [term, rdf('type'), owl('AnnotationProperty')],
  })),
  ...KNOWN_DATATYPES.map((term): Rule => ({
    name: 'dt-type1',
    body: [],
    head: [term, rdf('type'), rdfs('Datatype')],
  })),
];
