/** What to call an entity. */

import { getOrInsert } from '../collections/get-or-insert.js';
import type { Iri, Resource, Triple } from './term.js';
import { isLiteral, valueOf } from './term.js';
import { dcterms, ka, namespace, PREFIXES, rdfs, schema, skos } from './vocabulary.js';

const foaf = namespace(PREFIXES.foaf);

/** The best first. */
const WHOLE_NAMES = [
  rdfs('label'),
  skos('prefLabel'),
  schema('name'),
  ka('name'),
  foaf('name'),
  schema('headline'),
  ka('title'),
  dcterms('title'),
  schema('legalName'),
  schema('alternateName'),
  skos('altLabel'),
];
const FIRST_NAMES = [ka('firstName'), schema('givenName'), foaf('givenName')];
const LAST_NAMES = [ka('lastName'), schema('familyName'), foaf('familyName')];

export const LABEL_PROPERTIES: readonly Iri[] = [...WHOLE_NAMES, ...FIRST_NAMES, ...LAST_NAMES];

/** Each subject's labels, the best first. A person's first and last name make one label. */
export function labelsIn(triples: Iterable<Triple>): Map<Resource, string[]> {
  const named = new Map<Resource, Map<Iri, string[]>>();
  for (const [subject, predicate, object] of triples) {
    if (!isLiteral(object) || !LABEL_PROPERTIES.includes(predicate)) continue;
    const text = valueOf(object).replace(/\s+/g, ' ').trim();
    if (!text) continue;
    const names = getOrInsert(named, subject, () => new Map());
    getOrInsert(names, predicate, () => []).push(text);
  }
  return new Map(Array.from(named, ([subject, names]) => [subject, labelsAmong(names)]));
}

function labelsAmong(names: ReadonlyMap<Iri, string[]>): string[] {
  const under = (properties: Iri[]): string[] =>
    properties.flatMap((key) => names.get(key)?.sort(byFullness) ?? []);
  const fullName = [under(FIRST_NAMES)[0], under(LAST_NAMES)[0]].filter(Boolean).join(' ');
  const labels = [...new Set([...under(WHOLE_NAMES), fullName])].filter(Boolean);
  const fuller = labels.find((label) => spellsOut(label, labels[0]!));
  return fuller ? [...new Set([fuller, ...labels])] : labels;
}

const OPENS_WITH_INITIAL = /^\p{Lu}\./u;

/** As "Ann Weaver" does "A. Weaver", whichever property gives each. */
function spellsOut(name: string, short: string): boolean {
  if (!OPENS_WITH_INITIAL.test(short) || OPENS_WITH_INITIAL.test(name)) return false;
  return name[0] === short[0] && name.endsWith(` ${short.split(' ').at(-1)}`);
}

/** "Ann Weaver" before "A. Weaver", and "Sánchez" before "Sanchez". */
function byFullness(one: string, other: string): number {
  const [bare, otherBare] = [one, other].map((text) => text.normalize('NFD').replace(/\p{M}/gu, '')) as [
    string,
    string,
  ];
  const isBefore = bare === otherBare ? one > other : bare < otherBare;
  return Number(OPENS_WITH_INITIAL.test(one)) - Number(OPENS_WITH_INITIAL.test(other)) || (isBefore ? -1 : 1);
}
