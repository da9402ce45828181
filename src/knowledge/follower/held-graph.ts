/** A source of triples as the follower holds it: lists of numbers that lie side by side, and never change. */

import type { Terms } from '../../graph/terms.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import type { TripleTable } from '../../reason/tables/triple-table.js';
import type { GraphInfo } from '../../store/graph-info.js';
import { GRAPH_INFO_COLUMNS } from '../../store/graphs.js';
import { canonicalTerm } from '../canonical-literal.js';

export type Origin =
  | { readonly kind: 'harvest' | 'provenance'; readonly info: GraphInfo }
  | { readonly kind: 'ontology'; readonly name: string };

export interface HeldTriples {
  /** Each once. */
  readonly rows: Int32Array;
  /** Pairs of a row and a term: all the spellings of each object that is not only spelt in the canonical way. */
  readonly spellings: Int32Array;
}

/** The lists of a graph, in the order in which they follow its kind and their ends. */
export const LISTS = [
  /** The terms that `termsOfOrigin` gives. */
  'about',
  'obeyed',
  'visible',
  'confined',
  'spellings',
  /** What SQL holds, if corrections make that differ. */
  'storedRows',
  'storedSpellings',
] as const;

export type List = (typeof LISTS)[number];

const KINDS = ['harvest', 'provenance', 'ontology'] as const;
const HEAD = 1 + LISTS.length;
const TERM_COLUMNS = new Set<keyof GraphInfo>(['graph', 'source']);

export class HeldGraph implements HeldTriples {
  readonly kind: Origin['kind'];
  readonly cells: Int32Array;
  #origin: Origin | undefined;

  constructor(
    private readonly terms: Terms,
    memory: Int32Array,
    start: number,
  ) {
    this.cells = memory.subarray(start, start + memory[start + LISTS.length]!);
    this.kind = KINDS[memory[start]!]!;
  }

  static lengthOf(lists: Record<List, ArrayLike<number>>): number {
    return LISTS.reduce((length, list) => length + lists[list].length, HEAD);
  }

  static write(to: Int32Array, kind: Origin['kind'], lists: Record<List, ArrayLike<number>>): void {
    let end = HEAD;
    to[0] = KINDS.indexOf(kind);
    LISTS.forEach((list, place) => {
      to.set(lists[list], end);
      end += lists[list].length;
      to[1 + place] = end;
    });
  }

  /** One list, or several neighbours as one. */
  list(first: List, last = first): Int32Array {
    const before = LISTS.indexOf(first);
    return this.cells.subarray(before === 0 ? HEAD : this.cells[before], this.cells[1 + LISTS.indexOf(last)]);
  }

  /** The term that stands for one part of a harvested graph's origin. */
  idOf(column: (typeof GRAPH_INFO_COLUMNS)[number]): number {
    return this.cells[HEAD + GRAPH_INFO_COLUMNS.indexOf(column)]!;
  }

  get name(): Iri {
    return this.terms.termOf(this.idOf('graph')) as Iri;
  }

  get origin(): Origin {
    return (this.#origin ??= this.#readOrigin());
  }

  /** Nothing but for a harvested graph. */
  get info(): GraphInfo | undefined {
    return this.origin.kind === 'harvest' ? this.origin.info : undefined;
  }

  get rows(): Int32Array {
    return this.list('obeyed', 'confined');
  }

  get spellings(): Int32Array {
    return this.list('spellings');
  }

  get uncorrected(): HeldTriples | undefined {
    const rows = this.list('storedRows');
    return rows.length > 0 ? { rows, spellings: this.list('storedSpellings') } : undefined;
  }

  #readOrigin(): Origin {
    const texts = Array.from(this.list('about'), (id) => this.terms.termOf(id));
    if (this.kind === 'ontology') return { kind: this.kind, name: texts[1]!.slice(1, -1) };
    const entries = GRAPH_INFO_COLUMNS.map((column, place) => [
      column,
      TERM_COLUMNS.has(column) ? texts[place] : texts[place]!.slice(1, -1),
    ]);
    return { kind: this.kind, info: Object.fromEntries(entries) as GraphInfo };
  }
}

/** Any text is kept as if it were an IRI, so that a page's address is one term with the page. */
export function termOfText(text: string): Term {
  return `<${text}>`;
}

export function termsOfOrigin(name: Iri, origin: Origin): Term[] {
  if (origin.kind === 'ontology') return [name, termOfText(origin.name)];
  const info = { ...origin.info, graph: name };
  return GRAPH_INFO_COLUMNS.map((column) =>
    TERM_COLUMNS.has(column) ? (info[column] as Term) : termOfText(info[column]),
  );
}

export function layerOf(origin: Origin): GraphInfo['layer'] {
  return origin.kind === 'harvest' ? origin.info.layer : 'stated';
}

/** Visits each distinct row, and gives the spellings. The caller must retain both. */
export function internTriples(
  table: TripleTable,
  triples: readonly Triple[],
  visit: (row: number, triple: Triple) => void,
): number[] {
  const rows = new Set<number>();
  const respelt = new Set<number>();
  const rowOfEach = triples.map((triple) => {
    const object = canonicalTerm(triple[2]);
    const row = table.internTriple(object === triple[2] ? triple : [triple[0], triple[1], object]);
    if (object !== triple[2]) respelt.add(row);
    if (rows.size < rows.add(row).size) visit(row, triple);
    return row;
  });
  if (respelt.size === 0) return [];
  return rowOfEach.flatMap((row, place) =>
    respelt.has(row) ? [row, table.terms.intern(triples[place]![2])] : [],
  );
}

/** The triples as their source wrote them. */
export function writtenTriples(table: TripleTable, { rows, spellings }: HeldTriples): Triple[] {
  const triples: Triple[] = [];
  const respelt = new Set<number>();
  for (let at = 0; at < spellings.length; at += 2) {
    const [subject, predicate] = table.tripleAt(spellings[at]!);
    triples.push([subject, predicate, table.terms.termOf(spellings[at + 1]!)]);
    respelt.add(spellings[at]!);
  }
  for (const row of rows) if (!respelt.has(row)) triples.push(table.tripleAt(row));
  return triples;
}

/** The graph as SQL holds it. */
export function storedTriples(table: TripleTable, graph: HeldGraph): Triple[] {
  return writtenTriples(table, graph.uncorrected ?? graph);
}
