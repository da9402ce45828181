/**
 * The OWL 2 RL/RDF rules about individuals, each split in two: the axiom that it needs, and the small rule
 * that is left once the axiom is known. `Student subClassOf Person` leaves `?x a Student => ?x a Person`, which
 * only the students ever meet. Motik and others compile ontologies in this way for RDFox (2014).
 */

import type { Term } from '../../rdf/term.js';
import { isLiteral } from '../../rdf/term.js';
import { owl, rdf, rdfs } from '../../rdf/vocabulary.js';
import type { Binding, Operand, Pattern, Rule, Variable } from '../engine/rule.js';
import { patterns } from '../engine/rule.js';
import { isDatatype, isValueOf, numberOf, valueKey } from './datatypes.js';
import { transitivity } from './fixed-rules.js';
import { keyRule } from './keys.js';

export interface AxiomForm {
  readonly patterns: readonly Pattern[];
  /** `list` holds the items of the list that `?list` starts. */
  compile(value: Binding, list: readonly Term[]): Rule[];
}

const TYPE = rdf('type');
const THING = owl('Thing');
const SUBCLASS_OF = rdfs('subClassOf');

const form = (text: string, compile: AxiomForm['compile']): AxiomForm => ({
  patterns: patterns([text]),
  compile,
});
const rule = (name: string, body: readonly Pattern[], head: Pattern, test?: Rule['test']): Rule => ({
  name,
  body,
  head,
  test,
});
const numbered = (place: number): Variable => `?v${place}`;

/** Everything is a Thing, so that is neither concluded nor asked. */
function membership(individual: Operand, type: Term): Pattern[] {
  return type === THING ? [] : [[individual, TYPE, type]];
}

/** Axioms of one triple. */
export const SIMPLE_FORMS: readonly AxiomForm[] = [
  form('?c rdfs:subClassOf ?d', (value) => {
    const [narrow, wide] = [value('?c'), value('?d')];
    if (narrow === wide || wide === THING) return [];
    const bodies: Pattern[][] = [[['?x', TYPE, narrow]]];
    if (narrow === THING) bodies.push(patterns`?x a ?c, ?c rdfs:subClassOf owl:Thing`);
    return bodies.map((body) => rule('cax-sco', body, ['?x', TYPE, wide]));
  }),
  form('?p rdfs:subPropertyOf ?q', (value) =>
    value('?p') === value('?q')
      ? []
      : [rule('prp-spo1', [['?x', value('?p'), '?y']], ['?x', value('?q'), '?y'])],
  ),
  form('?p rdfs:domain ?c', (value) => [
    rule('prp-dom', [['?x', value('?p'), '?y']], ['?x', TYPE, value('?c')]),
  ]),
  form('?p rdfs:range ?c', (value) => {
    // A literal's place in a datatype is not concluded but checked, as a contradiction.
    const test: Rule['test'] = isDatatype(value('?c')) ? (found) => !isLiteral(found('?y')) : undefined;
    return [rule('prp-rng', [['?x', value('?p'), '?y']], ['?y', TYPE, value('?c')], test)];
  }),
  form('?p owl:inverseOf ?q', (value) => [
    rule('prp-inv1', [['?x', value('?p'), '?y']], ['?y', value('?q'), '?x']),
    rule('prp-inv2', [['?x', value('?q'), '?y']], ['?y', value('?p'), '?x']),
  ]),
  form('?p a owl:SymmetricProperty', (value) => [
    rule('prp-symp', [['?x', value('?p'), '?y']], ['?y', value('?p'), '?x']),
  ]),
  form('?p a owl:TransitiveProperty', (value) => transitivity('prp-trp', value('?p'))),
  form('?p a owl:FunctionalProperty', (value) => [keyRule('prp-fp', [['?v', value('?p'), '?x']], ['?v'])]),
  form('?p a owl:InverseFunctionalProperty', (value) => [
    keyRule('prp-ifp', [['?x', value('?p'), '?v']], ['?v']),
  ]),
];

/** Axioms of several triples: restrictions, and those with a list. */
export const COMPOUND_FORMS: readonly AxiomForm[] = [
  form('?p owl:propertyChainAxiom ?list', (value, list) => {
    const body = list.map((link, place): Pattern => [numbered(place), link, numbered(place + 1)]);
    return [rule('prp-spo2', body, [numbered(0), value('?p'), numbered(list.length)])];
  }),
  form('?c owl:hasKey ?list', (value, list) => {
    const keys = list.map((_property, place) => numbered(place));
    const body = list.map((property, place): Pattern => ['?x', property, keys[place]!]);
    return [keyRule('prp-key', [...membership('?x', value('?c')), ...body], keys)];
  }),
  form('?c owl:intersectionOf ?list', (value, list) => {
    const body = list.flatMap((part) => membership('?x', part));
    return [
      body.length > 0
        ? rule('cls-int1', body, ['?x', TYPE, value('?c')])
        : rule('cls-int1', [], [THING, SUBCLASS_OF, value('?c')]),
      ...list.map((part) => rule('scm-int', [], [value('?c'), SUBCLASS_OF, part])),
    ];
  }),
  form('?c owl:unionOf ?list', (value, list) =>
    list.map((part) => rule('scm-uni', [], [part, SUBCLASS_OF, value('?c')])),
  ),
  form('?c owl:oneOf ?list', (value, list) =>
    list.map((member) => rule('cls-oo', [], [member, TYPE, value('?c')])),
  ),
  form('?c owl:someValuesFrom ?d, ?c owl:onProperty ?p', (value) => {
    const filler = value('?d');
    const link: Pattern = ['?x', value('?p'), '?y'];
    const head: Pattern = ['?x', TYPE, value('?c')];
    return [
      rule(filler === THING ? 'cls-svf2' : 'cls-svf1', [link, ...membership('?y', filler)], head),
      ...(isDatatype(filler)
        ? [rule('cls-svf1', [link], head, (found) => isValueOf(found('?y'), filler))]
        : []),
    ];
  }),
  form('?c owl:allValuesFrom ?d, ?c owl:onProperty ?p', (value) => [
    rule('cls-avf', patterns`?x a ${value('?c')}, ?x ${value('?p')} ?y`, ['?y', TYPE, value('?d')]),
  ]),
  form('?c owl:hasValue ?y, ?c owl:onProperty ?p', (value) => {
    const wanted = value('?y');
    const member: Pattern = ['?x', TYPE, value('?c')];
    const fact: Pattern = ['?x', value('?p'), wanted];
    const isEqualValue = (found: Binding): boolean => valueKey(found('?y')) === valueKey(wanted);
    return [
      rule('cls-hv1', [member], fact),
      isLiteral(wanted)
        ? rule('cls-hv2', [['?x', value('?p'), '?y']], member, isEqualValue)
        : rule('cls-hv2', [fact], member),
    ];
  }),
  form('?c owl:maxCardinality ?n, ?c owl:onProperty ?p', (value) => atMostOne('cls-maxc2', value, THING)),
  form('?c owl:maxQualifiedCardinality ?n, ?c owl:onProperty ?p, ?c owl:onClass ?d', (value) =>
    atMostOne(value('?d') === THING ? 'cls-maxqc4' : 'cls-maxqc3', value, value('?d')),
  ),
];

function atMostOne(name: string, value: Binding, filler: Term): Rule[] {
  if (numberOf(value('?n')) !== 1) return [];
  const body = patterns`?v a ${value('?c')}, ?v ${value('?p')} ?x`;
  return [keyRule(name, [...body, ...membership('?x', filler)], ['?v'])];
}
