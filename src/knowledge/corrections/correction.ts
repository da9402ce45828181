/** A correction's terms: how they are read from a request, and shown to people. */

import type { Correction } from '../../api/corrections.js';
import { Problem } from '../../problems/problem.js';
import { requireIri } from '../../rdf/read-iri.js';
import { repairTriples } from '../../rdf/repair.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import {
  datatypeOf,
  iri,
  isLiteral,
  languageOf,
  languageText,
  literal,
  localNameOf,
  valueOf,
} from '../../rdf/term.js';
import { owl, rdfs, xsd } from '../../rdf/vocabulary.js';

type Value = Extract<Correction, { kind: 'add' }>['object'];
type ReadIri = (text: string) => Iri;

/** What a correction asserts or, for a rejection, denies. One from a request must be `respelt` first. */
export function tripleOf(correction: Correction): Triple {
  return readTriple(correction, iri);
}

function readTriple(correction: Correction, iriOf: ReadIri): Triple {
  if ('subject' in correction) {
    return [iriOf(correction.subject), iriOf(correction.predicate), termOf(correction.object, iriOf)];
  }
  const term = iriOf(correction.term);
  if (correction.kind === 'rename') {
    return [term, rdfs('label'), languageText(correction.label, correction.language)];
  }
  if (correction.kind === 'move') {
    return [
      term,
      rdfs('subClassOf'),
      correction.parent === undefined ? owl('Thing') : iriOf(correction.parent),
    ];
  }
  if (correction.kind === 'different') return [term, owl('differentFrom'), iriOf(correction.other)];
  if (correction.kind === 'same') return [term, owl('sameAs'), iriOf(correction.other)];
  return [term, owl('sameAs'), iriOf(correction.kind === 'merge' ? correction.into : correction.to)];
}

/** The reverse of `tripleOf`. */
export function correctionOf(kind: Correction['kind'], [subject, predicate, object]: Triple): Correction {
  const term = valueOf(subject);
  const value = valueOf(object);
  const language = isLiteral(object) ? languageOf(object) : undefined;
  if (kind === 'rename') return { kind, term, label: value, language };
  if (kind === 'move') return { kind, term, parent: object === owl('Thing') ? undefined : value };
  if (kind === 'merge') return { kind, term, into: value };
  if (kind === 'map') return { kind, term, to: value };
  if (kind === 'same' || kind === 'different') return { kind, term, other: value };
  const fact = { kind, subject: term, predicate: valueOf(predicate) };
  if (!isLiteral(object)) return { ...fact, object: value };
  const datatype = language || datatypeOf(object) === xsd('string') ? undefined : valueOf(datatypeOf(object));
  return { ...fact, object: { type: 'literal', value, language, datatype } };
}

/** With its terms spelt as the graphs spell them. Throws for one that no graph can hold. */
export function respelt(correction: Correction): Correction {
  const { triples, diagnostics } = repairTriples([readTriple(correction, typedIri)]);
  if (diagnostics[0]) throw new Problem('invalid', `The correction is not valid. ${diagnostics[0].message}`);
  return correctionOf(correction.kind, triples[0]!);
}

/** With `labels`, it is for people who know the things and not their IRIs. */
export function inWords(correction: Correction, labels?: ReadonlyMap<Term, string>): string {
  const triple = tripleOf(correction);
  const nameOf = (part: Term): string => {
    const label = labels && (isLiteral(part) ? valueOf(part) : labels.get(part));
    return label ? `“${label}”` : shortForm(part);
  };
  const [term, , value] = triple.map(nameOf);
  const property = labels?.get(triple[1]) ?? localNameOf(triple[1]);
  const fact = labels ? `${value} as the ${property} of ${term}` : factInWords(triple);
  return {
    reject: `Reject ${fact}`,
    add: `Add ${fact}`,
    rename: `Rename ${term} to ${value}`,
    move: `Move ${term} under ${value}`,
    merge: `Merge ${term} into ${value}`,
    map: `Map ${term} to ${value}`,
    same: `Take ${term} and ${value} for one thing`,
    different: `Keep ${term} apart from ${value}`,
  }[correction.kind];
}

export function factInWords(triple: Triple): string {
  return triple.map((term) => shortForm(term)).join(' ');
}

function termOf(value: Value, iriOf: ReadIri): Term {
  if (typeof value === 'string') return iriOf(value);
  if (value.type === 'uri') return iriOf(value.value);
  if (value.language) return languageText(value.value, value.language);
  return literal(value.value, value.datatype === undefined ? undefined : iriOf(value.datatype));
}

function typedIri(text: string): Iri {
  if (text.includes(':')) return requireIri(text);
  const advice = 'Give a whole IRI or a prefixed name; a text goes as {"type": "literal", "value": "…"}.';
  throw new Problem('invalid', `${JSON.stringify(text)} is no IRI. ${advice}`);
}
