/** Resolves a wrapper's names to classes and properties. */

import { Problem } from '../../../problems/problem.js';
import type { OntologyTerm, OntologyTerms, TermKind } from '../../../rdf/ontology-terms.js';
import type { Iri } from '../../../rdf/term.js';
import { localNameOf } from '../../../rdf/term.js';
import type { Range } from '../../ranges.js';
import { ANY_VALUE, rangeOf } from '../../ranges.js';
import type { Fields, ValueField, ValueType } from './wrapper.js';
import { isRecordField, readsLink } from './wrapper.js';

/** Of a wrapper or of a nested record. */
export interface Mapping {
  readonly class: Iri | undefined;
  readonly key: string | undefined;
  readonly fields: readonly FieldMapping[];
}

export interface FieldMapping {
  readonly name: string;
  /** Nothing when no ontology has one: the site then gets a property of its own. */
  readonly property: Iri | undefined;
  /** Of the site's own property. */
  readonly label: string;
  readonly type: ValueType | Mapping;
  readonly range: Range;
  /** A value that is a link stands for the thing of the page that it leads to. */
  readonly followsLinks: boolean;
}

const TYPES_BY_RANGE: readonly (readonly [RegExp, ValueType])[] = [
  [/^(?:date|dateTime|gYear|gYearMonth)$/i, 'date'],
  [/^(?:\w*integer|int|long|decimal|float|double|number)$/i, 'number'],
  [/^URL$/, 'link'],
];

/** A link under a property that takes these is the value itself. */
const DOCUMENT_CLASS = /^(?:URL|WebPage|WebSite|Document|\w+Object)$/;

export function mappingOf(
  record: { class?: string; key?: string; fields: Fields },
  ontology: OntologyTerms,
): Mapping {
  const type = record.class === undefined ? undefined : resolve(record.class, 'class', ontology);
  const fields = Object.entries(record.fields).map(([name, field]): FieldMapping => {
    const property = propertyNamed(field.property ?? name, type, ontology, field.property !== undefined);
    const term = property && ontology.get(property);
    const range = term ? rangeOf(term, ontology) : ANY_VALUE;
    const label = (field.property ?? name).replaceAll('_', ' ');
    const meaning = { name, property, label, range };
    if (isRecordField(field)) return { ...meaning, type: mappingOf(field, ontology), followsLinks: false };
    const valueType = typeOf(field, term, range);
    return { ...meaning, type: valueType, followsLinks: followsLinks(field, valueType, range) };
  });

  const names = new Map<string, string>();
  for (const { name, property, label } of fields) {
    const identity = property ?? label.toLowerCase();
    const other = names.get(identity);
    if (other) {
      throw new Problem(
        'invalid',
        `The fields ${other} and ${name} have one property. Make them one field, with "also".`,
      );
    }
    names.set(identity, name);
  }
  return { class: type, key: record.key, fields };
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

/**
 * A field's name is looked up beside the class first, so that `name` in a `schema:Book` is `schema:name`. A given
 * `property` is looked up in the provider's ontology first.
 */
function propertyNamed(
  name: string,
  type: Iri | undefined,
  ontology: OntologyTerms,
  isGiven: boolean,
): Iri | undefined {
  if (name.includes(':')) return resolve(name, 'property', ontology);
  const camelCase = name.replace(/[ _-](.)/g, (_, letter: string) => letter.toUpperCase());
  const beside = type && ontology.get(`<${type.slice(1, -1 - localNameOf(type).length)}${camelCase}>`);
  const found = [beside?.kind === 'property' ? beside : undefined, ontology.find(camelCase, 'property')];
  return (isGiven ? [ontology.find(name, 'property'), ...found] : found).find(Boolean)?.iri;
}

/** The range has the last word: the title "1984" is text, whatever type it was taken for. */
function typeOf(field: ValueField, term: OntologyTerm | undefined, range: Range): ValueType {
  if (range.takesOnlyText) return 'text';
  const type = field.type ?? (readsLink(field) ? 'link' : undefined);
  if (type === 'thing' && !range.takesResources) return 'text';
  if (term?.values === 'resources' && type !== 'link' && type !== 'quantity') return 'thing';
  if (type) return type;
  const ranges = term?.ranges.map(localNameOf) ?? [];
  return (
    TYPES_BY_RANGE.find(
      ([pattern]) => ranges.length > 0 && ranges.every((name) => pattern.test(name)),
    )?.[1] ?? 'text'
  );
}

function followsLinks(field: ValueField, type: ValueType, { classes }: Range): boolean {
  if (type === 'thing') return true;
  const names = classes.map(localNameOf);
  if (type === 'link') return names.length > 0 && !names.some((name) => DOCUMENT_CLASS.test(name));
  return type === 'text' && field.type === undefined && names.some((name) => !DOCUMENT_CLASS.test(name));
}
