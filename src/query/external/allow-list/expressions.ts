/**
 * The expressions on the allow-list, written anew over spellings. The server treats errors and unbound
 * variables in its own way, so it is never left to meet one: each value comes with the condition that it has one.
 */

import type { Expression, ExpressionAggregate } from '@traqula/rules-sparql-1-2';
import type { Term } from '../../../rdf/term.js';
import { isIri, isLiteral, literal, valueOf } from '../../../rdf/term.js';
import { xsd } from '../../../rdf/vocabulary.js';
import { nameOf } from '../../nodes.js';
import { constantOf } from '../query-terms.js';
import { spellingOf, spellText, toStored } from '../stored-terms.js';
import type { Condition } from './conditions.js';
import { allOf, anyOf, choice, is, matches, requireListed } from './conditions.js';
import type { Order } from './orders.js';
import { KEY_LENGTH, TEXTS } from './orders.js';
import { AT_CHARACTER, loweredPatternFor, patternFor } from './text-search.js';

/** A variable of a triple pattern. */
export interface Stored {
  readonly variable: string;
  readonly isBound: Condition;
  /** Whether its place rules out a literal. */
  readonly isResource: boolean;
  /** These two ask the server about its terms. */
  order(): Promise<Order>;
  requireUnshortened(): Promise<void>;
}

export interface Sortable {
  readonly key: string;
  readonly isBound: Condition;
  /** Nothing where the key cannot be turned back into a term. */
  readonly order?: Order;
}

export interface Scope {
  /** Nothing for a variable that is never bound. */
  resolve(name: string): Stored | { readonly expression: Expression; readonly scope: Scope } | undefined;
  aggregate?(aggregate: ExpressionAggregate): Promise<Sortable>;
}

/** A plain string. */
interface Text {
  readonly spelt: string;
  readonly isBound: Condition;
  readonly sources: readonly Stored[];
}

const SIGNS: Record<string, string> = { isiri: 'i', isuri: 'i', isblank: 'b', isliteral: 'l' };
const COMPARISONS = new Set(['=', '!=', '<', '>', '<=', '>=']);
const SEARCHES = new Set(['contains', 'strstarts']);
const TEXT_FUNCTIONS = new Set(['str', 'concat', 'coalesce']);
/** A value is repeated wherever it is used, so nested ones would grow exponentially. */
const MAX_TEXT_LENGTH = 5000;

/** When a test has the wanted truth value. With an error it has neither. */
export async function holds(test: Expression, wanted: boolean, scope: Scope): Promise<Condition> {
  const constant = constantOf(test);
  if (constant === literal('true', xsd('boolean'))) return wanted;
  requireListed(test.subType === 'operation' && test.args.length > 0);
  const { operator, args } = test;
  const [first, ...others] = args as [Expression, ...Expression[]];
  const atom = (isBound: Condition, condition: Condition): Condition => allOf(isBound, is(wanted, condition));

  if (operator === '!') return holds(first, !wanted, scope);
  if (operator === '&&' || operator === '||') {
    const needsOne = (operator === '||') === wanted;
    const left = await holds(first, wanted, scope);
    return left === needsOne
      ? left
      : (needsOne ? anyOf : allOf)(left, await holds(others[0]!, wanted, scope));
  }
  if (operator === 'bound') return is(wanted, await boundAt(first, scope));
  const isSearch = SEARCHES.has(operator) || (operator === '=' && argumentOf(first, 'lcase'));
  if (isSearch) return atom(...(await search(operator, first, others[0]!, scope)));
  const stored = storedAt(first, scope);
  if (stored && Object.hasOwn(SIGNS, operator)) {
    return atom(stored.isBound, `STRSTARTS(${spellingIn(stored)}, "${SIGNS[operator]}")`);
  }
  const terms = others.map(constantOf);
  const isSought = (operator === '=' || operator === 'in') === wanted;
  // A string equals only itself, but to ask whether it differs from some other literal can be an error.
  const isPlain = (term?: Term): boolean =>
    term !== undefined && (isIri(term) || (isSought && term.endsWith('"')));
  if (stored && ['=', '!=', 'in', 'notin'].includes(operator) && terms.length > 0 && terms.every(isPlain)) {
    return isAmong(stored, terms as Term[], isSought);
  }
  requireListed(COMPARISONS.has(operator));
  return atom(...(await comparison(operator, first, others[0]!, scope)));
}

export async function sortable(expression: Expression, scope: Scope): Promise<Sortable> {
  if (expression.subType === 'aggregate' && scope.aggregate) return scope.aggregate(expression);
  if (expression.subType === 'variable') {
    const target = scope.resolve(expression.value);
    requireListed(target);
    if ('expression' in target) return sortable(target.expression, target.scope);
    const order = await target.order();
    const { isBound, variable } = target;
    return { key: order.keyOf(`STR(${variable})`, isBound), isBound, order };
  }
  if (expression.subType === 'operation' && TEXT_FUNCTIONS.has(expression.operator)) {
    const { spelt, isBound } = textOf(expression, scope);
    return { key: TEXTS.keyOf(`CONCAT("l:", ${spelt})`, isBound), isBound };
  }
  const [isTrue, isFalse] = [await holds(expression, true, scope), await holds(expression, false, scope)];
  return {
    key: choice(isTrue, '"true"', choice(isFalse, '"false"', TEXTS.none)),
    isBound: anyOf(isTrue, isFalse),
  };
}

async function boundAt(variable: Expression, scope: Scope): Promise<Condition> {
  if (!scope.resolve(nameOf(variable)!)) return false;
  return (storedAt(variable, scope) ?? (await sortable(variable, scope))).isBound;
}

function isAmong(stored: Stored, terms: readonly Term[], wanted: boolean): Condition {
  const tests = terms.map((term) =>
    identity(wanted ? '=' : '!=', spellingIn(stored), literal(valueOf(toStored(term)))),
  );
  return allOf(stored.isBound, (wanted ? anyOf : allOf)(...tests));
}

/** Written so that Virtuoso's optimizer does not see it, which would draw wrong conclusions. */
function identity(operator: string, one: string, other: string): string {
  return `(CONCAT("=", ${one}) ${operator} CONCAT("=", ${other}))`;
}

/** Gives when it is no error, and when it is true then. So does `search`. */
async function comparison(
  operator: string,
  left: Expression,
  right: Expression,
  scope: Scope,
): Promise<[Condition, Condition]> {
  const term = constantOf(right);
  if (term?.endsWith('>') && isLiteral(term)) {
    const { key, isBound, order } = await sortable(left, scope);
    const spelling = spellingOf(term);
    requireListed(order && new RegExp(order.pattern).test(spelling));
    return [isBound, `(${key} ${operator} ${order.constantOf(spelling)})`];
  }
  const [one, other] = [storedAt(left, scope), storedAt(right, scope)];
  if (one && other) {
    requireListed((operator === '=' || operator === '!=') && (one.isResource || other.isResource));
    return [allOf(one.isBound, other.isBound), identity(operator, spellingIn(one), spellingIn(other))];
  }
  const { spelt, isBound } = textOf(left, scope);
  return [isBound, `(${spelt} ${operator} ${literal(spellText(constantText(right)))})`];
}

async function search(
  operator: string,
  subject: Expression,
  wanted: Expression,
  scope: Scope,
): Promise<[Condition, Condition]> {
  const inner = argumentOf(subject, 'lcase');
  const stored = storedAt(inner ?? subject, scope);
  const sought = constantText(wanted);
  requireListed(!stored || operator !== '=');
  const { spelt, isBound, sources } = stored
    ? { ...stringOf(stored), isBound: matches(spellingIn(stored), String.raw`\t(@|$)`) }
    : textOf(inner ?? subject, scope);
  const named = operator === 'strstarts' && argumentOf(subject, 'str');
  const resource = named && storedAt(named, scope);
  // The same as below in fewer steps, since it is often asked of millions of rows.
  if (resource && resource.isResource) {
    const spelling = spellingIn(resource);
    return [`STRSTARTS(${spelling}, "i")`, `STRSTARTS(${spelling}, ${literal(`i:${spellText(sought)}`)})`];
  }
  if (operator === 'strstarts' && !inner) {
    return [isBound, sought === '' || `STRSTARTS(${spelt}, ${literal(spellText(sought))})`];
  }
  for (const source of sources) await source.requireUnshortened();
  const pattern = inner ? loweredPatternFor(sought, operator !== '=') : patternFor(sought);
  const [start, end] = [operator === 'contains' ? AT_CHARACTER : '^', operator === '=' ? '\\t' : ''];
  return [isBound, matches(`CONCAT(${spelt}, "\\t")`, start + pattern + end)];
}

function textOf(expression: Expression, scope: Scope): Text {
  if (expression.subType === 'literal') {
    return { spelt: literal(spellText(constantText(expression))), isBound: true, sources: [] };
  }
  const target = expression.subType === 'variable' && scope.resolve(expression.value);
  if (target && 'expression' in target) return textOf(target.expression, target.scope);
  requireListed(expression.subType === 'operation' && TEXT_FUNCTIONS.has(expression.operator));
  const { operator, args } = expression;
  const stored = operator === 'str' && storedAt(args[0]!, scope);
  if (stored) return stringOf(stored);

  const parts = args.map((part) => textOf(part, scope));
  requireListed(parts.length > 0 && JSON.stringify(parts).length < MAX_TEXT_LENGTH);
  const [conditions, sources] = [parts.map((part) => part.isBound), parts.flatMap((part) => part.sources)];
  if (operator === 'concat') {
    return {
      spelt: `CONCAT(${parts.map((part) => part.spelt).join(', ')})`,
      isBound: allOf(...conditions),
      sources,
    };
  }
  const spelt = parts.reduceRight((rest, part) => choice(part.isBound, part.spelt, rest), '""');
  return { spelt, isBound: anyOf(...conditions), sources };
}

/** What STR gives: an error for a blank node. */
function stringOf(stored: Stored): Text {
  const spelling = spellingIn(stored);
  const text = stored.isResource ? spelling : `STRBEFORE(CONCAT(${spelling}, "\\t"), "\\t")`;
  const isBound = allOf(stored.isBound, is(false, `STRSTARTS(${spelling}, "b")`));
  return { spelt: `STRAFTER(${text}, ":")`, isBound, sources: [stored] };
}

function constantText(expression: Expression): string {
  const [lowered, stringed] = [argumentOf(expression, 'lcase'), argumentOf(expression, 'str')];
  if (lowered) return constantText(lowered).toLowerCase();
  const term = constantOf(stringed ?? expression);
  requireListed(term && (stringed || term.endsWith('"')));
  requireListed(spellText(valueOf(term)).length < KEY_LENGTH);
  return valueOf(term);
}

function spellingIn({ variable, isBound }: Stored): string {
  return choice(isBound, `STR(${variable})`, '""');
}

function storedAt(expression: Expression, scope: Scope): Stored | undefined {
  const target = expression.subType === 'variable' ? scope.resolve(expression.value) : undefined;
  return target && 'variable' in target ? target : undefined;
}

/** If the expression calls that function. */
function argumentOf(expression: Expression, name: string): Expression | undefined {
  return expression.subType === 'operation' && expression.operator === name ? expression.args[0] : undefined;
}
