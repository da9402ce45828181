/** The W3C's OWL 2 RL/RDF rules as printed, applied to everything until nothing changes. It shares no code with the engine. */

const RULES = `
  ?x sameAs ?y => ?y sameAs ?x
  ?x sameAs ?y, ?y sameAs ?z => ?x sameAs ?z
  ?s sameAs ?t, ?s ?p ?o => ?t ?p ?o
  ?p sameAs ?q, ?s ?p ?o => ?s ?q ?o
  ?o sameAs ?t, ?s ?p ?o => ?s ?p ?t
  ?p domain ?c, ?x ?p ?y => ?x type ?c
  ?p range ?c, ?x ?p ?y => ?y type ?c
  ?p type FunctionalProperty, ?x ?p ?y, ?x ?p ?z => ?y sameAs ?z
  ?p type InverseFunctionalProperty, ?x ?p ?y, ?z ?p ?y => ?x sameAs ?z
  ?p type SymmetricProperty, ?x ?p ?y => ?y ?p ?x
  ?p type TransitiveProperty, ?x ?p ?y, ?y ?p ?z => ?x ?p ?z
  ?p subPropertyOf ?q, ?x ?p ?y => ?x ?q ?y
  ?p propertyChainAxiom ?l, PAIR, ?x ?a ?y, ?y ?b ?z => ?x ?p ?z
  ?p equivalentProperty ?q, ?x ?p ?y => ?x ?q ?y
  ?p equivalentProperty ?q, ?x ?q ?y => ?x ?p ?y
  ?p inverseOf ?q, ?x ?p ?y => ?y ?q ?x
  ?p inverseOf ?q, ?x ?q ?y => ?y ?p ?x
  ?c hasKey ?l, PAIR, ?x type ?c, ?x ?a ?u, ?x ?b ?v, ?y ?a ?u, ?y ?b ?v, ?y type ?c => ?x sameAs ?y
  ?c intersectionOf ?l, PAIR, ?x type ?a, ?x type ?b => ?x type ?c
  ?c intersectionOf ?l, PAIR, ?x type ?c => ?x type ?a, ?x type ?b
  ?c unionOf ?l, PAIR, ?x type ?a => ?x type ?c
  ?c unionOf ?l, PAIR, ?x type ?b => ?x type ?c
  ?c oneOf ?l, PAIR => ?a type ?c, ?b type ?c
  ?r someValuesFrom ?c, ?r onProperty ?p, ?x ?p ?y, ?y type ?c => ?x type ?r
  ?r allValuesFrom ?c, ?r onProperty ?p, ?x type ?r, ?x ?p ?y => ?y type ?c
  ?r hasValue ?y, ?r onProperty ?p, ?x type ?r => ?x ?p ?y
  ?r hasValue ?y, ?r onProperty ?p, ?x ?p ?y => ?x type ?r
  ?r maxCardinality one, ?r onProperty ?p, ?x type ?r, ?x ?p ?y, ?x ?p ?z => ?y sameAs ?z
  ?r maxQualifiedCardinality one, ?r onProperty ?p, ?r onClass ?c, ?x type ?r, ?x ?p ?y, ?y type ?c, ?x ?p ?z, ?z type ?c => ?y sameAs ?z
  ?c subClassOf ?d, ?x type ?c => ?x type ?d
  ?c equivalentClass ?d, ?x type ?c => ?x type ?d
  ?c equivalentClass ?d, ?x type ?d => ?x type ?c
  ?c type Class => ?c subClassOf ?c, ?c equivalentClass ?c
  ?c subClassOf ?d, ?d subClassOf ?e => ?c subClassOf ?e
  ?c equivalentClass ?d => ?c subClassOf ?d, ?d subClassOf ?c
  ?c subClassOf ?d, ?d subClassOf ?c => ?c equivalentClass ?d
  ?p subPropertyOf ?q, ?q subPropertyOf ?r => ?p subPropertyOf ?r
  ?p equivalentProperty ?q => ?p subPropertyOf ?q, ?q subPropertyOf ?p
  ?p subPropertyOf ?q, ?q subPropertyOf ?p => ?p equivalentProperty ?q
  ?p domain ?c, ?c subClassOf ?d => ?p domain ?d
  ?q domain ?c, ?p subPropertyOf ?q => ?p domain ?c
  ?p range ?c, ?c subClassOf ?d => ?p range ?d
  ?q range ?c, ?p subPropertyOf ?q => ?p range ?c
  ?c hasValue ?i, ?c onProperty ?p, ?d hasValue ?i, ?d onProperty ?q, ?p subPropertyOf ?q => ?c subClassOf ?d
  ?c someValuesFrom ?y, ?c onProperty ?p, ?d someValuesFrom ?z, ?d onProperty ?p, ?y subClassOf ?z => ?c subClassOf ?d
  ?c someValuesFrom ?y, ?c onProperty ?p, ?d someValuesFrom ?y, ?d onProperty ?q, ?p subPropertyOf ?q => ?c subClassOf ?d
  ?c allValuesFrom ?y, ?c onProperty ?p, ?d allValuesFrom ?z, ?d onProperty ?p, ?y subClassOf ?z => ?c subClassOf ?d
  ?c allValuesFrom ?y, ?c onProperty ?p, ?d allValuesFrom ?y, ?d onProperty ?q, ?p subPropertyOf ?q => ?d subClassOf ?c
  ?c intersectionOf ?l, PAIR => ?c subClassOf ?a, ?c subClassOf ?b
  ?c unionOf ?l, PAIR => ?a subClassOf ?c, ?b subClassOf ?c
`
  .replaceAll('PAIR', '?l first ?a, ?l rest ?m, ?m first ?b, ?m rest nil')
  .trim()
  .split('\n')
  .map((line) => line.split('=>').map((side) => side.split(',').map((pattern) => pattern.trim().split(' '))));

/** Facts are three words, such as `ann type Person`. */
export function naiveClosure(facts: Iterable<string>) {
  const known = new Set(facts);
  for (let size = -1; size !== known.size;) {
    size = known.size;
    const triples = [...known].map((fact) => fact.split(' '));
    for (const [body, heads] of RULES) {
      let bindings: Record<string, string>[] = [{}];
      for (const pattern of body) bindings = bindings.flatMap((binding) => extend(binding, pattern, triples));
      for (const binding of bindings) {
        for (const head of heads) known.add(head.map((word) => binding[word] ?? word).join(' '));
      }
    }
  }
  return known;
}

function extend(binding: Record<string, string>, pattern: string[], triples: string[][]) {
  const wanted = pattern.map((word) => (word[0] === '?' ? binding[word] : word));
  return triples
    .filter((triple) => wanted.every((word, place) => word === undefined || word === triple[place]))
    .map((triple) => ({
      ...binding,
      [pattern[0]]: triple[0],
      [pattern[1]]: triple[1],
      [pattern[2]]: triple[2],
    }));
}
