/** Finds the group, field, kind or property that an owner names. An unknown name is refused with the nearest. */

import { closest } from 'fastest-levenshtein';
import { NOTHING } from '../../api/plain-names.js';
import type { FieldView, GroupView, KindChoice } from '../../api/things.js';
import { KIND_NAMES, kindOf, KINDS } from '../../extract/things/kinds.js';
import { SCHEMA_ORG } from '../../knowledge/installed-ontologies.js';
import { Problem } from '../../problems/problem.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import { OntologyTerms } from '../../rdf/ontology-terms.js';
import { localNameOf } from '../../rdf/term.js';

const LONGEST_QUOTED = 100;
const CANDIDATES_TOLD = 10;
const SCHEMA_PREFIX = /^(?:schema:|https?:\/\/schema\.org\/)/;

/** By its id, or by where it is. */
export function groupNamed(name: string, groups: readonly GroupView[]): GroupView {
  return theOne(
    'group',
    name,
    groups,
    ({ where }) => [where],
    ({ size, of, kind }) => `${size} ${of}: ${kind ?? NOTHING}`,
  );
}

/** By its id, its label or the property that it has now. */
export function fieldNamed(name: string, { fields }: Pick<GroupView, 'fields'>): FieldView {
  return theOne(
    'field',
    name,
    fields,
    ({ label, property }) => [label, property],
    ({ examples }) => quoted(examples[0] ?? ''),
  );
}

/** The classes of the site's own that its groups have are kinds too. */
export function kindsAmong(groups: readonly GroupView[]): string[] {
  const own = groups.flatMap(({ kind }) => (kind === null || kindOf(kind) ? [] : kind));
  return [...new Set([...KIND_NAMES, ...own])];
}

/** Null for nothing. */
export function kindNamed({ kind: name, isOwn }: KindChoice, groups: readonly GroupView[]): string | null {
  if (name === null || isSame(name, NOTHING)) return null;
  const kinds = kindsAmong(groups);
  const known =
    kinds.find((kind) => isSame(kind, name)) ??
    KIND_NAMES.find((kind) => isSame(KINDS[kind].type, name.replace(SCHEMA_PREFIX, '')));
  if (known) return known;
  if (isOwn && /\p{L}/u.test(name) && !/[\p{Cc}\p{Cs}]/u.test(name)) return name;
  if (isOwn) throw new Problem('invalid', `${quoted(name)} cannot name a class. Use a word or a few.`);
  const all = [...kinds, NOTHING];
  throw new Problem(
    'invalid',
    `There is no kind ${quoted(name)}. Did you mean "${closest(name, all)}"? The kinds are ${all.join(', ')}. For a new class of the site's own, add "isOwn" (--own).`,
  );
}

/** Null for nothing. */
export function propertyNamed(name: string | null, outlines: readonly OntologyOutline[]): string | null {
  if (name === null || isSame(name, NOTHING)) return null;
  const terms = new OntologyTerms(outlines, SCHEMA_ORG);
  const bare = name.replace(SCHEMA_PREFIX, '');
  const term = terms.find(bare, 'property');
  if (term) return localNameOf(term.iri);
  const nearest = terms.nearest(bare, 'property');
  const advice = nearest ? `Did you mean "${nearest}"?` : `Give one such as "author", or "${NOTHING}".`;
  throw new Problem('invalid', `schema.org has no property ${quoted(name)}. ${advice}`);
}

function theOne<Item extends { readonly id: string }>(
  what: string,
  name: string,
  items: readonly Item[],
  otherNamesOf: (item: Item) => (string | null | undefined)[],
  describe: (item: Item) => string,
): Item {
  const namesOf = (item: Item): string[] => [item.id, ...otherNamesOf(item).flatMap((each) => each ?? [])];
  const found = items.filter((item) => namesOf(item).some((each) => isSame(each, name)));
  if (found.length === 1) return found[0]!;
  if (found.length > 1) {
    const ids = found.slice(0, CANDIDATES_TOLD).map((item) => `${item.id} (${describe(item)})`);
    const cause = `${found.length} ${what}s go by ${quoted(name)}.`;
    throw new Problem('invalid', `${cause} Give the id of one: ${ids.join(', ')}.`);
  }
  const advice =
    items.length > 0
      ? `Did you mean ${quoted(closest(name.slice(0, LONGEST_QUOTED), items.flatMap(namesOf)))}?`
      : `No ${what} was found at all.`;
  throw new Problem('not-found', `There is no ${what} ${quoted(name)}. ${advice}`);
}

function isSame(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

function quoted(name: string): string {
  return JSON.stringify(name.slice(0, LONGEST_QUOTED));
}
