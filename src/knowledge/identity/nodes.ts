/** A graph's subjects, with their values sorted by what they tell of identity, whichever vocabulary gave them. */

import { LRUCache } from 'lru-cache';
import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isIri, isLiteral, localNameOf, valueOf } from '../../rdf/term.js';
import { dcterms, PREFIXES, rdf } from '../../rdf/vocabulary.js';
import { keepsValue } from './kept-values.js';

/** The local names of the properties in each role. */
const ROLES = {
  name: 'name label preflabel legalname fn',
  title: 'headline title',
  given: 'givenname firstname',
  family: 'familyname lastname surname',
  alias: 'alternatename',
  email: 'email mbox e-mail',
  phone: 'telephone phone tel',
  address: 'address location',
  street: 'streetaddress',
  url: 'url homepage',
  sameAs: 'sameas',
  home: 'mainentityofpage isprimarytopicof',
  subject: 'mainentity primarytopic',
  identifier: 'identifier sku productid doi orcid',
  value: 'value',
  isbn: 'isbn',
  gtin: 'gtin gtin8 gtin12 gtin13 gtin14',
  start: 'startdate',
  published: 'datepublished issued year dateposted',
  born: 'birthdate',
  author: 'author creator',
  whole: 'ispartof',
  brand: 'brand hiringorganization',
} as const;

export type Role = keyof typeof ROLES | 'type';

export interface Node {
  readonly iri: Term;
  readonly triples: Triple[];
  readonly values: Partial<Record<Role, Term[]>>;
  /** Another subject of the graph points to it. */
  isNested: boolean;
  /** A page names it as what it is about. */
  isSubject: boolean;
  /** Another subject is a part of it. */
  hasParts?: true;
  /** The works that name it as an author. */
  works?: Node[];
}

export type Nodes = ReadonlyMap<Term, Node>;

const ROLE_OF_NAME = new Map(
  Object.entries(ROLES).flatMap(([role, names]) => names.split(' ').map((name) => [name, role as Role])),
);
const TYPE = rdf('type');
/** Far more than the properties that a site uses. */
const roles = new LRUCache<Iri, Role | 'none'>({ max: 5000 });

function roleOf(predicate: Iri): Role | 'none' {
  return getOrInsert<Iri, Role | 'none'>(roles, predicate, () => {
    if (predicate === TYPE) return 'type';
    // These speak of the page, even where its address also stands for a thing.
    if (predicate.startsWith(PREFIXES.og, 1) || predicate === dcterms('alternative')) return 'none';
    return ROLE_OF_NAME.get(localNameOf(predicate).toLowerCase()) ?? 'none';
  });
}

export function nodesIn(triples: readonly Triple[]): Nodes {
  const nodes = new Map<Term, Node>();
  const links: Triple[] = [];
  let node: Node | undefined;
  for (const triple of triples) {
    const [iri, predicate, object] = triple;
    if (node?.iri !== iri) {
      node = getOrInsert(nodes, iri, () => ({
        iri,
        triples: [],
        values: {},
        isNested: false,
        isSubject: false,
      }));
    }
    node.triples.push(triple);
    const role = roleOf(predicate);
    if (role !== 'none') (node.values[role] ??= []).push(object);
    if (role !== 'type' && isIri(object) && object !== iri) links.push(triple);
  }
  for (const [subject, predicate, object] of links) {
    const target = nodes.get(object);
    if (!target || keepsValue(predicate)) continue;
    const role = roleOf(predicate);
    target.isNested = true;
    if (role === 'subject') target.isSubject = true;
    if (role === 'whole') target.hasParts = true;
    if (role === 'author') (target.works ??= []).push(nodes.get(subject)!);
  }
  return nodes;
}

/** The texts in a role. A value that is a node gives those in its role `inner`, and any other IRI its address. */
export function textsOf(nodes: Nodes, node: Node, role: Role, inner?: Role): string[] {
  return (node.values[role] ?? []).flatMap((value) => {
    const target = inner && !isLiteral(value) ? nodes.get(value) : undefined;
    if (target) return textsOf(nodes, target, inner!);
    return isLiteral(value) || !inner || inner === 'value' ? valueOf(value).trim() : [];
  });
}

/** Its names; failing those, its given and family name together, or its title. */
export function namesOf(node: Node): string[] {
  const texts = (role: Role): string[] => (node.values[role] ?? []).filter(isLiteral).map(valueOf);
  const names = texts('name');
  const [[given], [family]] = [texts('given').sort(), texts('family').sort()];
  if (names.length > 0) return names;
  return (given ?? family) ? [[given, family].join(' ').trim()] : texts('title');
}
