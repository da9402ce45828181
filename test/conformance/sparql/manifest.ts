import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import * as oxigraph from 'oxigraph';
import { dataSetPath } from '../../../bench/data-sets.js';

/** The suite's own address. It is mapped to the local copy and never fetched. */
const BASE = 'https://w3c.github.io/rdf-tests/sparql/';

export const fileOf = (address: string) => dataSetPath('w3c-sparql', address.slice(BASE.length));

export function quadsOf(address: string) {
  const quads = oxigraph.parse(readFileSync(fileOf(address), 'utf8'), {
    format: extname(address).slice(1),
    base_iri: address,
    lenient: true,
  });
  const file = Buffer.from(address).toString('hex');
  const scoped = (term) =>
    term.termType === 'BlankNode' ? oxigraph.blankNode(`b${file}${term.value}`) : term;
  return quads.map((quad) => oxigraph.triple(scoped(quad.subject), quad.predicate, scoped(quad.object)));
}

/** A node of a graph, whose properties are found by their local names. */
export class Entry {
  constructor(
    private readonly index: Map<string, oxigraph.Term[]>,
    readonly term: oxigraph.Term,
  ) {}

  /** The subjects that have a property. */
  static having(quads: oxigraph.Quad[], name: string) {
    const index = new Map<string, oxigraph.Term[]>();
    const localName = (quad: oxigraph.Quad) => quad.predicate.value.split('#').at(-1);
    for (const quad of quads) {
      const key = `${quad.subject.value} ${localName(quad)}`;
      index.set(key, [...(index.get(key) ?? []), quad.object]);
    }
    return quads.filter((quad) => localName(quad) === name).map((quad) => new Entry(index, quad.subject));
  }

  get value() {
    return this.term.value;
  }

  all(name: string): Entry[] {
    return (this.index.get(`${this.value} ${name}`) ?? []).map((term) => new Entry(this.index, term));
  }

  one(name: string) {
    return this.all(name)[0];
  }

  list(): Entry[] {
    return this.one('first') ? [this.one('first'), ...this.one('rest').list()] : [];
  }
}

/** The tests of a manifest and of those that it includes. */
export function entriesOf(path: string): { name: string; entry: Entry }[] {
  const quads = quadsOf(BASE + path);
  const listed = (name: string) => Entry.having(quads, name).flatMap((manifest) => manifest.one(name).list());
  const folder = path.slice(0, path.lastIndexOf('/'));
  return [
    ...listed('include').flatMap((included) => entriesOf(included.value.slice(BASE.length))),
    ...listed('entries').map((entry) => ({ name: `${folder}/${entry.value.split('#')[1]}`, entry })),
  ];
}
