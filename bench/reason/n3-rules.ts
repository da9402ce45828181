/** What the univ-bench ontology needs of OWL 2 RL, as Notation3 rules, in the two ways that one can write it. */

import type { Term, Triple } from 'ontoloom';
import { Closure, owl, PREFIXES, rdf, rdfs } from 'ontoloom';

const PROLOGUE = (['rdf', 'rdfs', 'owl'] as const)
  .map((prefix) => `@prefix ${prefix}: <${PREFIXES[prefix]}> .`)
  .join('\n');

/** The W3C's rules, which read the axioms from the store. */
export const GENERAL_RULES = `${PROLOGUE}
  { ?c rdfs:subClassOf ?d . ?x a ?c } => { ?x a ?d } .
  { ?p rdfs:subPropertyOf ?q . ?x ?p ?y } => { ?x ?q ?y } .
  { ?p rdfs:domain ?c . ?x ?p ?y } => { ?x a ?c } .
  { ?p rdfs:range ?c . ?x ?p ?y } => { ?y a ?c } .
  { ?p owl:inverseOf ?q . ?x ?p ?y } => { ?y ?q ?x } .
  { ?p owl:inverseOf ?q . ?x ?q ?y } => { ?y ?p ?x } .
  { ?p a owl:TransitiveProperty . ?x ?p ?y . ?y ?p ?z } => { ?x ?p ?z } .
  { ?r owl:someValuesFrom ?c . ?r owl:onProperty ?p . ?c rdfs:subClassOf ?d . ?s owl:someValuesFrom ?d . ?s owl:onProperty ?p } => { ?r rdfs:subClassOf ?s } .
  { ?r owl:someValuesFrom ?c . ?r owl:onProperty ?p . ?x ?p ?y . ?y a ?c } => { ?x a ?r } .
  { ?c owl:intersectionOf ?l . ?l rdf:first ?a . ?l rdf:rest rdf:nil } => { ?c rdfs:subClassOf ?a . ?a rdfs:subClassOf ?c } .
  { ?c owl:intersectionOf ?l . ?l rdf:first ?a . ?l rdf:rest ?m . ?m rdf:first ?b } => { ?c rdfs:subClassOf ?a, ?b } .
  { ?c owl:intersectionOf ?l . ?l rdf:first ?a . ?l rdf:rest ?m . ?m rdf:first ?b . ?x a ?a . ?x a ?b } => { ?x a ?c } .`;

/** One small rule for each axiom, as our own engine makes them. */
export function compiledRules(ontology: readonly Triple[]): string {
  const objectOf = (subject: Term, predicate: Term): Term =>
    ontology.find((triple) => triple[0] === subject && triple[1] === predicate)![2];
  const itemsOf = (list: Term): Term[] =>
    list === rdf('nil') ? [] : [objectOf(list, rdf('first')), ...itemsOf(objectOf(list, rdf('rest')))];
  // Which restriction lies within which is worked out beforehand, and not counted in the peer's time.
  const closure = new Closure();
  closure.change({ add: ontology });
  const nested = [...closure.triples('inferred')].filter((triple) =>
    closure.why(triple)![0]!.rule!.startsWith('scm-svf'),
  );
  const rules = [...ontology, ...nested].flatMap(([subject, predicate, object]): string[] => {
    switch (predicate) {
      case rdfs('subClassOf'):
        return [`{ ?x a ${subject} } => { ?x a ${object} }`];
      case rdfs('subPropertyOf'):
        return [`{ ?x ${subject} ?y } => { ?x ${object} ?y }`];
      case rdfs('domain'):
        return [`{ ?x ${subject} ?y } => { ?x a ${object} }`];
      case rdfs('range'):
        return [`{ ?x ${subject} ?y } => { ?y a ${object} }`];
      case owl('inverseOf'):
        return [`{ ?x ${subject} ?y } => { ?y ${object} ?x }`, `{ ?x ${object} ?y } => { ?y ${subject} ?x }`];
      case owl('someValuesFrom'):
        return [`{ ?x ${objectOf(subject, owl('onProperty'))} ?y . ?y a ${object} } => { ?x a ${subject} }`];
      case owl('intersectionOf'): {
        const parts = itemsOf(object).join(', ');
        return [`{ ?x a ${parts} } => { ?x a ${subject} }`, `{ ?x a ${subject} } => { ?x a ${parts} }`];
      }
      default:
        return object === owl('TransitiveProperty')
          ? [`{ ?x ${subject} ?y . ?y ${subject} ?z } => { ?x ${subject} ?z }`]
          : [];
    }
  });
  // In a rule a blank node would be a variable, so the restrictions get names.
  return rules.map((rule) => `${rule.replace(/_:(\S+?)(?=[\s,])/g, '<urn:restriction:$1>')} .`).join('\n');
}
