/** The terms and triple patterns of a parsed query, as the embedded engine reads them. */

import type { Expression, Path, PatternBgp, TermIri, TermLiteral } from '@traqula/rules-sparql-1-2';
import { canonicalTerm } from '../../knowledge/canonical-literal.js';
import type { Term } from '../../rdf/term.js';
import { iri, isIri, languageText, literal, valueOf } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import type { Table } from '../answers.js';
import { loc, select, variable } from '../build.js';
import type { Node } from '../nodes.js';
import { nameOf, nodesIn } from '../nodes.js';
import type { QueryTree } from '../syntax.js';

/** A constant, or a variable's name. A blank node is a variable with a name that no other can have. */
export type Slot = { readonly term: Term; readonly name?: undefined } | { readonly name: string };

export interface TriplePattern {
  readonly subject: Slot;
  readonly predicate: Slot | { readonly path: Path };
  readonly object: Slot;
}

/** Writes every IRI in full. The engine resolves them, so that they are the ones it will look for. */
export async function resolveIris(tree: QueryTree, ask: (query: QueryTree) => Promise<Table>): Promise<void> {
  const names = [...nodesIn({ ...tree, context: [] })].filter(({ subType }) => subType === 'namedNode');
  const values = names.map((name) => ({ name }));
  const list = { type: 'pattern', subType: 'values', variables: [variable('name')], values, loc } as never;
  const { rows } = await ask({ ...select(['name'], list), context: tree.context });
  for (const [place, name] of names.entries()) {
    Reflect.deleteProperty(name, 'prefix');
    Object.assign(name, { value: valueOf(rows[place]!.name!) });
  }
}

/** Of an IRI or a literal, and nothing for any other node. */
export function constantOf(node: unknown): Term | undefined {
  const { subType } = (node ?? {}) as Node;
  if (subType === 'namedNode') return iri((node as TermIri).value);
  if (subType !== 'literal') return undefined;
  const { value, langOrIri } = node as TermLiteral;
  if (typeof langOrIri !== 'object') return languageText(value, langOrIri);
  return canonicalTerm(literal(value, iri(langOrIri.value)));
}

/** With those that brackets and lists stand for. */
export function triplesOf(pattern: PatternBgp): TriplePattern[] {
  return [...nodesIn(pattern)]
    .filter(({ type }) => type === 'triple')
    .map(({ subject, predicate, object }) => ({
      subject: slotOf(subject),
      predicate: (predicate as Node).type === 'path' ? { path: predicate as Path } : slotOf(predicate),
      object: slotOf(object),
    }));
}

export function slotOf(node: unknown): Slot {
  const { identifier, label } = node as Node;
  if (identifier) return slotOf(identifier);
  const term = constantOf(node);
  // A triple term has neither name nor label. The graph holds none, so its pattern matches nothing anyway.
  return term ? { term } : { name: nameOf(node) ?? `_:${label as string}` };
}

/** The IRIs that a filter demands of a variable, as in `?a = <b>` and `?a IN (<b>, <c>)`. */
export function demandOf(test: Expression): { name: string; terms: Set<Term> } | undefined {
  if (test.subType !== 'operation') return undefined;
  const [first, ...others] = test.args;
  if (test.operator === '&&') return demandOf(first!) ?? demandOf(others[0]!);
  if (test.operator === '||') {
    // A template's `!BOUND(?parameter) || …` becomes `!true || …` when the parameter is given.
    const negated = first!.subType === 'operation' && first!.operator === '!' && first!.args[0];
    return constantOf(negated) === literal('true', xsd('boolean')) ? demandOf(others[0]!) : undefined;
  }
  const [name, terms] = [nameOf(first), others.map(constantOf)];
  const isDemand =
    ['=', 'in', 'sameterm'].includes(test.operator) && terms.every((term) => term && isIri(term));
  return name && isDemand ? { name, terms: new Set(terms as Term[]) } : undefined;
}
