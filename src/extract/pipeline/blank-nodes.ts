/**
 * Gives blank nodes IRIs that survive edits to their page. A node with identifying values (a name, a URL)
 * is named by those and its type; any other, such as an offer or an address, by its type and the thing
 * that holds it. Where that leaves several nodes with one name, their whole content tells them apart.
 * Position never counts, so moving an item or changing a price renames nothing.
 *
 * The pages of a catalogue share their names, so that a data set keeps its IRI from page to page. A page
 * cannot see the rivals on other pages, so there every node but a data set is also named by what holds it.
 */

import { hash } from 'node:crypto';
import type { BlankNode, Iri, Term, Triple } from '../../rdf/term.js';
import { iri, isBlankNode, isIri, localNameOf } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';

/** Local names, in any vocabulary. The first group that a node has values for identifies it. */
const IDENTIFYING_PROPERTIES = [
  /^(?:identifier|sku|gtin\d*|isbn|doi|productID|uid)$/,
  /^(?:name|headline|title|label|givenName|familyName|firstName|lastName)$/,
  /^(?:url|contentUrl|email|sameAs)$/,
];

const CATALOGUE_ENTRY = /^(?:Dataset|DatasetSeries|DataService|Catalog|DataCatalog)$/;

/** 64 bits: no two nodes of one page collide. */
const HASH_LENGTH = 16;
const TYPE = rdf('type');

interface Node {
  readonly outgoing: Triple[];
  readonly incoming: Triple[];
  content?: string;
  name?: Iri;
}

type Nodes = ReadonlyMap<Term, Node>;

/** The IRI of each blank node, as a fragment of `documentUrl`. */
export function nameBlankNodes(
  triples: readonly Triple[],
  documentUrl: string,
  isCatalogue = false,
): Map<Term, Iri> {
  const nodes = collectNodes(triples);
  const identities = new Map([...nodes.values()].map((node) => [node, identityOf(node)]));
  const isHeldByBlankNode = (node: Node): boolean => node.incoming.some(([holder]) => isBlankNode(holder));
  const standsAlone = (node: Node): boolean =>
    isCatalogue ? isCatalogueEntry(node) : identities.get(node) !== undefined;
  const keyOf = (node: Node): string =>
    isCatalogue ? catalogueKeyOf(node, nodes) : (identities.get(node) ?? placeOf(node, nodes));

  const nameFrom = (start: Node[]): void => {
    for (let level = start; level.length > 0; level = unnamedChildren(level, nodes)) {
      const rivals = new Map<string, Node[]>();
      for (const node of level) {
        const key = `${typesOf(node).join()} ${keyOf(node)}`;
        if (!rivals.has(key)) rivals.set(key, []);
        rivals.get(key)!.push(node);
      }
      for (const [key, group] of rivals) nameGroup(key, group, nodes, documentUrl);
    }
  };
  nameFrom([...nodes.values()].filter((node) => standsAlone(node) || !isHeldByBlankNode(node)));
  // What remains hangs on a cycle of anonymous nodes.
  nameFrom([...nodes.values()].filter((node) => !node.name));
  return new Map([...nodes].map(([label, node]) => [label, node.name!]));
}

function collectNodes(triples: readonly Triple[]): Nodes {
  const nodes = new Map<Term, Node>();
  const nodeOf = (label: BlankNode): Node =>
    nodes.get(label) ?? nodes.set(label, { outgoing: [], incoming: [] }).get(label)!;
  for (const triple of triples) {
    if (isBlankNode(triple[0])) nodeOf(triple[0]).outgoing.push(triple);
    if (isBlankNode(triple[2])) nodeOf(triple[2]).incoming.push(triple);
  }
  return nodes;
}

function unnamedChildren(level: readonly Node[], nodes: Nodes): Node[] {
  const children = level.flatMap((node) => node.outgoing.flatMap((triple) => nodes.get(triple[2]) ?? []));
  return [...new Set(children)].filter((child) => !child.name);
}

function nameGroup(key: string, group: readonly Node[], nodes: Nodes, documentUrl: string): void {
  const differ = group.length > 1 && new Set(group.map((node) => contentOf(node, nodes))).size > 1;
  for (const node of group) {
    const type = typesOf(node)[0];
    const kind = (type && localNameOf(type).replace(/\W/g, '')) || 'node';
    node.name = iri(`${documentUrl}#${kind}-${digest([key, differ ? node.content! : ''])}`);
  }
}

function typesOf(node: Node): Iri[] {
  const types = node.outgoing.filter((triple) => triple[1] === TYPE).map((triple) => triple[2]);
  return [...new Set(types.filter(isIri))].sort();
}

function identityOf(node: Node): string | undefined {
  const values = node.outgoing.filter((triple) => !isBlankNode(triple[2]));
  const names = values.map((triple) => localNameOf(triple[1]));
  const properties = IDENTIFYING_PROPERTIES.find((group) => names.some((name) => group.test(name)));
  if (!properties) return undefined;
  const identifying = values.filter((_, index) => properties.test(names[index]!));
  return digest(identifying.map(([, predicate, object]) => predicate + object));
}

function isCatalogueEntry(node: Node): boolean {
  return typesOf(node).some((type) => CATALOGUE_ENTRY.test(localNameOf(type)));
}

/** Two data sets may have one title, so their addresses count too. */
function catalogueKeyOf(node: Node, nodes: Nodes): string {
  const identity = identityOf(node);
  if (!isCatalogueEntry(node) && node.incoming.length > 0) return `${identity ?? ''} ${placeOf(node, nodes)}`;
  const addresses = node.outgoing.filter(([, predicate]) =>
    /^(?:url|landingPage)$/.test(localNameOf(predicate)),
  );
  return identity ? digest([identity, ...addresses.map(([, , address]) => address)]) : contentOf(node, nodes);
}

function placeOf(node: Node, nodes: Nodes): string {
  return digest(
    node.incoming.map(
      ([holder, predicate]) => (isIri(holder) ? holder : nodes.get(holder)!.name) + predicate,
    ),
  );
}

/** A hash of all that can be reached from a node. It does not recurse, since a long list is a deep chain. */
function contentOf(start: Node, nodes: Nodes): string {
  const describe = (node: Node): string =>
    digest(
      node.outgoing.map(([, key, value]) => key + (isBlankNode(value) ? nodes.get(value)!.content : value)),
    );
  const pending = [{ node: start, isOpen: false }];
  while (pending.length > 0) {
    const { node, isOpen } = pending.pop()!;
    if (!isOpen && node.content !== undefined) continue;
    // On opening, this is the stand-in that a cycle leading back here will see.
    node.content = describe(node);
    if (isOpen) continue;
    pending.push({ node, isOpen: true });
    for (const [, , value] of node.outgoing) {
      if (isBlankNode(value)) pending.push({ node: nodes.get(value)!, isOpen: false });
    }
  }
  return start.content!;
}

function digest(parts: readonly string[]): string {
  return hash('sha256', [...new Set(parts)].sort().join('\n')).slice(0, HASH_LENGTH);
}
