/**
 * Text search as a pattern: `?hit ol:search "words"`, or `(?hit ?score) ol:search "words"` as Jena writes it.
 * The index is in SQL, so a query first tells what it looks for, and is then asked again with the hits.
 */

import type * as Tree from '@traqula/rules-sparql-1-2';
import { Kind } from '../../graph/term-value.js';
import type { Iri } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import { ol } from '../../rdf/vocabulary.js';
import { Mistake } from '../syntax/parse.js';
import type { Values, Variable } from './algebra.js';
import type { Leaves } from './leaves.js';

export interface TextSearch {
  readonly words: string;
  /** Both unless given. */
  readonly kind: 'entity' | 'page' | undefined;
}

export interface Searched extends TextSearch {
  readonly hits: readonly { readonly iri: string; readonly score: number }[];
}

export const SEARCH_PROPERTIES = new Map<Iri, TextSearch['kind']>([
  [ol('search'), undefined],
  [ol('searchNames'), 'entity'],
  [ol('searchPages'), 'page'],
]);

type TripleNode = Tree.PatternBgp['triples'][number];

export class TextSearches {
  /** Those whose hits were not given. A query that has any cannot be evaluated yet. */
  readonly wanted: TextSearch[] = [];
  /** They hold pages' addresses, which stay as they are even where they are aliases. */
  readonly pageVariables: Variable[] = [];

  constructor(
    private readonly leaves: Leaves,
    private readonly searched: readonly Searched[] = [],
  ) {}

  /** For each triple, its hits if it is a search. */
  hitsIn(nodes: readonly TripleNode[]): (Values | undefined)[] {
    const hits = nodes.map((node) => this.#hitsOf(node));
    // After a semicolon the subject is still the list, which shares no variable with the hits.
    const lists = new Set(nodes.filter((_node, place) => hits[place]).map(blankSubjectOf));
    const stray = nodes.find(
      (node, place) => !hits[place] && blankSubjectOf(node) && lists.has(blankSubjectOf(node)),
    );
    if (stray) {
      throw new Mistake(
        'a search with a score ends with a dot, as in (?hit ?score) ol:search "loom" . ?hit a ?class',
        stray.type === 'triple' ? stray.predicate : stray,
      );
    }
    return hits;
  }

  #hitsOf(node: TripleNode): Values | undefined {
    if (node.type !== 'triple' || node.predicate.subType !== 'namedNode') return undefined;
    const property = this.leaves.iriOf(node.predicate);
    if (!SEARCH_PROPERTIES.has(property)) return undefined;
    if (node.object.subType !== 'literal') {
      throw new Mistake('a search takes its words in quotes, as in ?hit ol:search "loom"', node.predicate);
    }
    const [hit, score] = this.#variablesOf(node);
    const search = { words: node.object.value, kind: SEARCH_PROPERTIES.get(property) };
    const isSame = ({ words, kind }: TextSearch): boolean => words === search.words && kind === search.kind;
    const known = this.searched.find(isSame);
    if (!known && !this.wanted.some(isSame)) this.wanted.push(search);
    if (search.kind === 'page') this.pageVariables.push(hit);

    const { terms } = this.leaves;
    const hits = known?.hits ?? [];
    const columns = new Map([[hit, Int32Array.from(hits, (each) => terms.intern(iri(each.iri)))]]);
    if (score) {
      columns.set(
        score,
        Int32Array.from(hits, (each) => terms.internNumber(Kind.double, each.score)),
      );
    }
    return { type: 'values', length: hits.length, columns };
  }

  #variablesOf({ subject, predicate }: Tree.TripleNesting): [Variable, Variable?] {
    // A list has two triples for each member, of which the first names it.
    const members =
      subject.subType === 'list'
        ? subject.triples.filter((_triple, place) => place % 2 === 0).map(({ object }) => object)
        : [subject];
    const names = members.flatMap((member) => (member.subType === 'variable' ? member : []));
    if (names.length < members.length || names.length > 2 || names[0]!.value === names[1]?.value) {
      throw new Mistake('a search gives a variable, or two as in (?hit ?score) ol:search "loom"', predicate);
    }
    return names.map((name) => this.leaves.slotOf(name)) as [Variable, Variable?];
  }
}

function blankSubjectOf(node: TripleNode): string | undefined {
  if (node.type !== 'triple') return undefined;
  const subject = node.subject.type === 'term' ? node.subject : node.subject.identifier;
  return subject.subType === 'blankNode' ? subject.label : undefined;
}
