/**
 * Rewrites a query for an external server. That server takes updates and holds graphs of its own, so a user's
 * text never reaches it: the query is parsed as standard SPARQL, confined to our graphs, and written anew.
 */
import type { Expression, Pattern, QuerySelect, TermIri, TermLiteral } from '@traqula/rules-sparql-1-2';
import { canonicalTerm } from '../../knowledge/canonical-literal.js';
import { Problem } from '../../problem.js';
import { LAYER_GRAPHS } from '../../rdf/layers.js';
import { iri, literal, valueOf } from '../../rdf/term.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import { filter, group, namedNode, nodeOf, operation, select, variable } from '../build.js';
import { Draft } from '../draft.js';
import type { Job } from '../engine.js';
import type { Node } from '../nodes.js';
import { nodesIn } from '../nodes.js';
import { inScope } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import { generateQuery, parseQuery } from '../syntax.js';
import { replace } from './replace-node.js';
import { BLANK, ESCAPED, MARK, toStored } from './stored-terms.js';
import { mendNode } from './virtuoso-queries.js';

export interface Translation {
  readonly text: string;
  /** A SELECT's columns. */
  readonly variables: string[];
}

const PAGE_GRAPHS = 'urn:ontoloom:graph:';
const LAYER_ADDRESSES = Object.values(LAYER_GRAPHS).map(valueOf);
const NO_GRAPH = 'urn:ontoloom:nothing';
const NOT_IN_IRI = /[\p{Cc} <>"{}|^`\\]/u;

export function translate({ text, layers, dataset }: Job): Translation {
  const tree = parseQuery(text);
  const variables = tree.subType === 'select' ? inScope([tree]) : [];
  if (tree.subType === 'select' && tree.variables[0].type === 'wildcard' && variables.length > 0) {
    tree.variables = variables.map(variable) as QuerySelect['variables'];
  }
  resolveNames(tree, new Draft(text));

  const defaultGraphs = ours(dataset?.defaultGraphs ?? layers.map((layer) => valueOf(LAYER_GRAPHS[layer])));
  const mayOverlap = defaultGraphs.length > 1 && defaultGraphs.some((graph) => graph.startsWith(PAGE_GRAPHS));
  // The innermost come first, so that no node is rewritten twice.
  for (const [place, node] of [...nodesIn(tree)].reverse().entries()) {
    if (node.subType === 'functionCall') requireCast(node.function as TermIri);
    if (node.subType === 'graph') confine(node, `ontoloom_graph_${place}`);
    if (node.subType === 'bgp' && mayOverlap) dropRepeats(node, tree);
    seeThroughSpelling(node);
    mendNode(node, `ontoloom_spare_${place}`);
  }
  tree.datasets.clauses = [
    ...defaultGraphs.map((graph) => ({ clauseType: 'default' as const, value: namedNode(graph) })),
    ...(dataset ? [...ours(dataset.namedGraphs), valueOf(MARK)] : []).map((graph) => ({
      clauseType: 'named' as const,
      value: namedNode(graph),
    })),
  ];
  return { text: generateQuery(tree), variables };
}

/** Writes every IRI in full and every constant as it is stored. */
function resolveNames(tree: QueryTree, draft: Draft): void {
  // The last base, once resolved, stands for all.
  tree.context = tree.context.filter(({ subType }) => subType === 'base').slice(-1);
  const nodes = new Set(nodesIn(tree));
  const datatypes = new Set([...nodes].map((node) => node.langOrIri));
  for (const node of nodes) {
    if (node.subType !== 'namedNode') continue;
    const { prefix, value } = node as unknown as { prefix?: string; value: string };
    const address = draft.addressOf(
      prefix === undefined
        ? { kind: 'iri', text: `<${value}>` }
        : { kind: 'name', text: `${prefix}:${value}` },
    );
    if (NOT_IN_IRI.test(address)) throw new Problem('invalid', `${JSON.stringify(address)} is not an IRI.`);
    Reflect.deleteProperty(node, 'prefix');
    Object.assign(node, { value: datatypes.has(node) ? address : valueOf(toStored(iri(address))) });
  }
  for (const node of nodes) {
    const { value, langOrIri } = node as unknown as TermLiteral;
    if (node.subType !== 'literal' || typeof langOrIri !== 'object') continue;
    const written = literal(value, iri(langOrIri.value));
    // Inside an expression, 1.0 and 1 are not the same.
    const term = toStored(written) === written ? written : toStored(canonicalTerm(written));
    Object.assign(node, nodeOf(term));
  }
}

/** With no graph at all, a server would take all that it has. */
function ours(graphs: readonly string[]): string[] {
  const known = [...new Set(graphs)].filter(
    (graph) => LAYER_ADDRESSES.includes(graph) || (graph.startsWith(PAGE_GRAPHS) && !NOT_IN_IRI.test(graph)),
  );
  return known.length > 0 ? known : [NO_GRAPH];
}

function requireCast({ value }: TermIri): void {
  if (value.startsWith(PREFIXES.xsd) && /^[a-z]+$/i.test(value.slice(PREFIXES.xsd.length))) return;
  throw new Problem(
    'invalid',
    `The query cannot be run: <${value.replace(ESCAPED, '')}> is no known function.`,
  );
}

/** A named graph is reached through a variable: beside FROM, Virtuoso finds none by its name alone. */
function confine(graph: Node, spareName: string): void {
  const name = graph.name as TermIri | ReturnType<typeof variable>;
  const place = name.subType === 'variable' ? name : variable(spareName);
  const test =
    name.subType === 'variable'
      ? startsWith(place, PAGE_GRAPHS)
      : operation('in', place, ...[...ours([name.value]), `${NO_GRAPH}-else`].map(namedNode));
  replace(graph, group({ ...graph, name: place } as unknown as Pattern, filter(test)));
}

/** A server counts a triple once for each default graph that has it. */
function dropRepeats(triples: Node, tree: QueryTree): void {
  const pattern = { ...triples } as unknown as Pattern;
  const isTemplate = tree.subType === 'construct' && (tree.template as unknown) === triples;
  const columns = inScope([pattern]);
  if (!isTemplate && columns.length > 0) {
    replace(triples, group({ ...select(columns, pattern), distinct: true }));
  }
}

/** Makes the tests of a variable's kind and datatype hold of the term as it was before it was stored. */
function seeThroughSpelling(node: Node): void {
  const [subject] = (node.subType === 'operation' ? node.args : []) as Expression[];
  if (subject?.subType !== 'variable') return;
  const original = { ...node } as unknown as Expression;
  const isBlank = operation('&&', operation('isiri', subject), startsWith(subject, BLANK));
  if (node.operator === 'isblank') replace(node, operation('||', original, isBlank));
  else if (node.operator === 'isiri' || node.operator === 'isuri') {
    replace(node, operation('&&', original, operation('!', startsWith(subject, BLANK))));
  } else if (node.operator === 'datatype') {
    const address = operation('replace', operation('str', original), text(`^${ESCAPED}`), text(''));
    replace(node, operation('iri', address));
  }
}

function startsWith(term: Expression, beginning: string): Expression {
  return operation('strstarts', operation('str', term), text(beginning));
}

function text(value: string): Expression {
  return nodeOf(literal(value));
}
