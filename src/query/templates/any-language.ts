/** Lets a text parameter match that text in any language, since nobody knows which tag a page gave it. */

import type { Expression, Pattern } from '@traqula/rules-sparql-1-2';
import { filter, group, loc, operation, variable } from '../build.js';
import type { Node } from '../nodes.js';
import { nameOf } from '../nodes.js';
import { columnsOf } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import { isSearch } from '../syntax.js';

const EQUALITIES = new Set(['=', '!=', 'in', 'notin']);

const textOf = (term: unknown): Expression => operation('str', term as Expression);

/** A copy in which the variables, where they are a triple's object or tested for equality, are compared as text. */
export function matchInAnyLanguage(tree: QueryTree, variables: ReadonlySet<string>): QueryTree {
  const isText = (node: unknown): boolean => variables.has(nameOf(node) ?? '');
  let helpers = 0;
  const helper = (): Expression => variable(`___text${++helpers}`);

  /** `filters` are those that the nearest group gains. */
  function copy(value: unknown, filters: Pattern[]): unknown {
    if (Array.isArray(value)) return value.map((item) => copy(item, filters));
    if (typeof value !== 'object' || value === null) return value;
    const node = value as Node;
    if (node.subType === 'service' || isSearch(node, tree)) return node;
    const [helpersBefore, gained] = [helpers, node.patterns ? [] : filters];
    const result: Record<string, unknown> = {};
    for (const member in node) result[member] = member === 'loc' ? node.loc : copy(node[member], gained);

    if (node.patterns) result.patterns = [...(result.patterns as Pattern[]), ...gained];
    if (node.type === 'triple' && isText(node.object)) result.object = matchText(node, filters);
    if (EQUALITIES.has(node.operator as string) && (node.args as Node[]).some(isText)) {
      result.args = compareAsText(node.operator as string, result.args as Expression[]);
    }
    if (node.subType === 'select' && helpers > helpersBefore) result.variables = namedColumns(node);
    return result;
  }

  function matchText(triple: Node, filters: Pattern[]): Expression {
    const hasText = (term: Expression): Expression =>
      operation('=', textOf(term), triple.object as Expression);
    const found = helper();
    filters.push(filter(hasText(found)));
    const { subType } = triple.subject as Node;
    if (subType !== 'variable' && subType !== 'namedNode') return found;

    // A subject that has the text under two tags still matches once.
    const other = helper();
    const isEarlier = operation('<', operation('lang', other), operation('lang', found));
    const again = { type: 'pattern', subType: 'bgp', triples: [{ ...triple, object: other }], loc };
    const args = group(again as Pattern, filter(hasText(other)), filter(isEarlier));
    filters.push(
      filter({ type: 'expression', subType: 'patternOperation', operator: 'notexists', args, loc }),
    );
    return found;
  }

  /** A blank node has no text, but still differs from every text. */
  function compareAsText(operator: string, args: readonly Expression[]): Expression[] {
    const isList = operator === 'in' || operator === 'notin';
    if (isList && !args.slice(1).every(isText)) return [...args];
    const isNegative = operator === '!=' || operator === 'notin';
    return args.map((argument) => {
      if (isText(argument)) return argument;
      return isNegative ? operation('coalesce', textOf(argument), argument) : textOf(argument);
    });
  }

  /** `SELECT *` must not show the helpers. */
  function namedColumns(select: Node): unknown {
    if ((select.variables as Node[])[0]!.type !== 'wildcard') return select.variables;
    const columns = [...new Set(columnsOf(select as never))];
    const others = columns.filter((name) => !variables.has(name));
    return (others.length > 0 ? others : columns).map(variable);
  }

  if (variables.size === 0) return tree;
  // What a CONSTRUCT makes is no pattern.
  return { ...(copy(tree, []) as QueryTree), ...('template' in tree && { template: tree.template }) };
}
