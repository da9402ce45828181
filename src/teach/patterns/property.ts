import type { TaughtProperty } from '../../extract/text/lessons.js';
import { Problem } from '../../problems/problem.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import { OntologyTerms } from '../../rdf/ontology-terms.js';
import { repairIri } from '../../rdf/repair-iri.js';
import { localNameOf, valueOf } from '../../rdf/term.js';
import { PREFIXES, schema } from '../../rdf/vocabulary.js';

/** A guess must not define terms, and OWL 2 DL reserves these vocabularies. */
const RESERVED = [PREFIXES.rdf, PREFIXES.rdfs, PREFIXES.owl, PREFIXES.xsd, PREFIXES.prov, PREFIXES.ol];

/** Reads what the operator typed for a property: an IRI, a prefixed name, an ontology's name, or a label. */
export function resolveProperty(
  text: string,
  outlines: readonly OntologyOutline[],
  home: string,
): TaughtProperty {
  const ontology = new OntologyTerms(outlines, home);
  const name = text.replace(/^<(.*)>$/, '$1');
  const iri = ontology.expand(name) ?? ontology.find(name, 'property')?.iri;
  if (!iri) {
    if (/^[\w-]+:\S/.test(name)) {
      throw new Problem('invalid', `The prefix of ${name} is unknown. Give the whole IRI.`);
    }
    return { label: name };
  }
  const address = valueOf(iri);
  const term = ontology.get(iri);
  const isKnownVocabulary = [PREFIXES.schema, PREFIXES.ka].some((namespace) => address.startsWith(namespace));
  if (RESERVED.some((namespace) => address.startsWith(namespace)) || repairIri(address) !== address) {
    throw new Problem('invalid', `Patterns cannot state ${name}. Choose a property that relates two things.`);
  }
  if (term ? term.kind !== 'property' : isKnownVocabulary) {
    throw new Problem('invalid', `${name} is no property of its ontology. Check the spelling.`);
  }
  const takesText = term?.ranges.length === 1 && term.ranges[0] === schema('Text');
  return { label: localNameOf(iri), iri, takesLiterals: term?.values === 'literals' || takesText };
}
