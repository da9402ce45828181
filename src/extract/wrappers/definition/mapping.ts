/** Resolves a wrapper's names to classes and properties. */

import { Problem } from '../../../problem.js';
import type { OntologyTerms, TermKind } from '../../../rdf/ontology-terms.js';
import type { Iri } from '../../../rdf/term.js';
import { localNameOf } from '../../../rdf/term.js';
import type { Fields, ValueField, ValueType } from './wrapper.js';
import { isRecordField, readsLink } from './wrapper.js';

/** Of a wrapper or of a nested record. */
export interface Mapping {
  readonly class: Iri | undefined;
  readonly fields: readonly FieldMapping[];
}

export interface FieldMapping {
  readonly name: string;
  /** Nothing when no ontology has one: the site then gets a property of its own. */
  readonly property: Iri | undefined;
  /** A `thing` is named by the text, for a property that takes no literals. */
  readonly type: ValueType | 'thing' | Mapping;
}

const TYPES_BY_RANGE: readonly (readonly [RegExp, ValueType])[] = [
  [/^(?:date|dateTime|gYear|gYearMonth)$/i, 'date'],
  [/^(?:\w*integer|int|long|decimal|float|double|number)$/i, 'number'],
  [/^URL$/, 'link'],
];

export function mappingOf(record: { class?: string; fields: Fields }, ontology: OntologyTerms): Mapping {
  const type = record.class === undefined ? undefined : resolve(record.class, 'class', ontology);
  const fields = Object.entries(record.fields).map(([name, field]): FieldMapping => {
    const property =
      field.property === undefined
        ? propertyNamed(name, type, ontology)
        : resolve(field.property, 'property', ontology);
    return {
      name,
      property,
      type: isRecordField(field) ? mappingOf(field, ontology) : typeOf(field, property, ontology),
    };
  });

  const names = new Map<string, string>();
  for (const { name, property } of fields) {
    const identity = property ?? name.toLowerCase().replaceAll(' ', '_');
    const other = names.get(identity);
    if (other) {
      throw new Problem(
        'invalid',
        `The fields ${other} and ${name} have one property. Make them one field, with "also".`,
      );
    }
    names.set(identity, name);
  }
  return { class: type, fields };
}

function resolve(name: string, kind: TermKind, ontology: OntologyTerms): Iri {
  const term = name.includes(':') ? ontology.expand(name) : ontology.find(name, kind)?.iri;
  if (term) return term;
  const nearest = name.includes(':') ? undefined : ontology.nearest(name, kind);
  const advice = nearest
    ? `Did you mean ${nearest}?`
    : 'Use a known prefix, such as schema:, or a whole IRI.';
  throw new Problem('invalid', `No ontology has the ${kind} "${name}". ${advice}`);
}

/** Looks beside the class first, so that `name` in a `schema:Book` is `schema:name`. */
function propertyNamed(name: string, type: Iri | undefined, ontology: OntologyTerms): Iri | undefined {
  if (name.includes(':')) return resolve(name, 'property', ontology);
  const camelCase = name.replace(/[ _-](.)/g, (_, letter: string) => letter.toUpperCase());
  const beside = type && ontology.get(`<${type.slice(1, -1 - localNameOf(type).length)}${camelCase}>`);
  return (beside?.kind === 'property' ? beside : ontology.find(camelCase, 'property'))?.iri;
}

function typeOf(field: ValueField, property: Iri | undefined, ontology: OntologyTerms): ValueType | 'thing' {
  const term = property && ontology.get(property);
  const type = field.type ?? (readsLink(field) ? 'link' : undefined);
  if (type) return type;
  if (term?.values === 'resources') return 'thing';
  const ranges = term?.ranges.map(localNameOf) ?? [];
  return (
    TYPES_BY_RANGE.find(
      ([pattern]) => ranges.length > 0 && ranges.every((range) => pattern.test(range)),
    )?.[1] ?? 'text'
  );
}
