/** One template, parsed and checked, and the query that it makes of some values. */

import { closest } from 'fastest-levenshtein';
import type { TemplateParameter } from '../../api/templates.js';
import { Problem } from '../../problems/problem.js';
import type { Iri, Literal } from '../../rdf/term.js';
import { literal, valueOf } from '../../rdf/term.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import { tooIntricate } from '../limits.js';
import { variablesIn } from '../nodes.js';
import { columnsOf } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import { parseQuery } from '../syntax.js';
import { matchInAnyLanguage } from './any-language.js';
import type { Placeholders } from './counts.js';
import { fillCounts, withPlaceholders } from './counts.js';
import type { Decorators } from './decorators.js';
import { readDecorators } from './decorators.js';
import type { Prefixes, Slot } from './slots.js';
import { illTyped, NATURAL, slotOf, termFor } from './slots.js';
import type { Transform } from './transform.js';
import { compileTransform } from './transform.js';
import { assignedVariables, depthOf, substitute, variablesForIris } from './tree.js';

export type TemplateValues = Readonly<Record<string, unknown>>;

/** In the place of an entity that the pages give only as text. */
export class OnlyText {
  constructor(readonly text: string) {}
}

/** Given beside a template's own parameters. grlc's clients send `endpoint`, and browsers' libraries `_`. */
const REQUEST_PARAMETERS = ['page', 'format', 'layers', 'show', 'endpoint', '_'];

/** Rows are counted in 32 bits. */
export const MAX_COUNT = 2 ** 31 - 1;

/** The tree is copied and written out by recursion. This allows a chain of some 300 operators. */
const MAX_DEPTH = 600;

export class Template {
  readonly decorators: Decorators;
  readonly tree: QueryTree;
  readonly slots: readonly Slot[];
  readonly parameters: readonly TemplateParameter[];
  readonly transform: Transform | undefined;
  readonly #prefixes: Prefixes;
  readonly #placeholders: Placeholders;

  /** Throws a `Problem` that says what is wrong with the text. */
  constructor(written: string) {
    // The parser ends a comment at a line feed only.
    const text = written.replace(/\r(?!\n)/g, '\n');
    this.decorators = readDecorators(text);
    const parsable = withPlaceholders(text);
    this.#placeholders = parsable.placeholders;
    this.tree = parseQuery(parsable.text);
    if (depthOf(this.tree) > MAX_DEPTH) throw tooIntricate();
    const declared = this.tree.context.flatMap((line) =>
      line.subType === 'prefix' ? [[line.key, line.value.value] as const] : [],
    );
    this.#prefixes = { ...PREFIXES, ...Object.fromEntries(declared) };

    const assigned = new Set(assignedVariables(this.tree));
    this.slots = [...new Set([...variablesIn(this.tree), ...this.#placeholders.values()])]
      .filter((variable) => !assigned.has(variable))
      .flatMap((variable) => slotOf(variable, this.#prefixes) ?? [])
      .map((slot): Slot =>
        this.#isCount(slot) && slot.type === 'string' ? { ...slot, type: 'integer' } : slot,
      )
      .sort((one, other) => text.indexOf(one.variable) - text.indexOf(other.variable));
    this.#checkSlots();
    this.parameters = this.#listParameters();

    const { transform } = this.decorators;
    const hasRows = this.tree.subType === 'select';
    this.transform =
      hasRows && transform !== undefined ? compileTransform(transform, columnsOf(this.tree)) : undefined;
  }

  /** The query for these values. One that is missing or empty takes its default. */
  fill(values: TemplateValues): QueryTree {
    this.#refuseUnknown(values);
    const terms = new Map<string, Iri | Literal>();
    const isOnlyText = (slot: Slot): boolean => values[slot.name] instanceof OnlyText;
    for (const slot of this.slots) {
      const value = textOf(values, slot.name) || this.decorators.defaults.get(slot.name);
      if (value && isOnlyText(slot)) terms.set(slot.variable, literal(value));
      else if (value) terms.set(slot.variable, termFor(slot, value, this.#prefixes));
      else if (slot.required) {
        throw new Problem('invalid', `The parameter "${slot.name}" is required.`, { parameter: slot.name });
      }
    }
    const given = this.slots.filter((slot) => terms.has(slot.variable));
    const texts = given
      .filter((slot) => isOnlyText(slot) || (slot.type === 'string' && !slot.language))
      .map((slot) => slot.variable);
    const counts = given
      .filter((slot) => this.#isCount(slot))
      .map((slot) => [slot.variable, countOf(slot, terms.get(slot.variable)!)] as const);
    const counted = fillCounts(this.tree, this.#placeholders, new Map(counts));
    return substitute(matchInAnyLanguage(counted, new Set(texts)), terms);
  }

  #isCount({ variable }: Slot): boolean {
    return [...this.#placeholders.values()].includes(variable);
  }

  #checkSlots(): void {
    const { limit, offset } = this.tree.solutionModifiers.limitOffset ?? {};
    if (this.decorators.pagination && (this.#placeholders.has(limit!) || this.#placeholders.has(offset!))) {
      throw new Problem('invalid', 'Pagination sets the outer LIMIT and OFFSET, so they take no parameter.');
    }
    const forIris = new Set(variablesForIris(this.tree));
    for (const slot of this.slots) {
      if (slot.type !== 'iri' && forIris.has(slot.variable)) {
        throw new Problem(
          'invalid',
          `?${slot.variable} stands where only an IRI can. Give it the suffix _iri.`,
        );
      }
      if (slot.name === 'page' && this.decorators.pagination) {
        throw new Problem(
          'invalid',
          `With pagination, "page" is the page's number. Rename ?${slot.variable}.`,
        );
      }
      const fallback = this.decorators.defaults.get(slot.name);
      if (fallback) termFor(slot, fallback, this.#prefixes);
    }
  }

  #listParameters(): TemplateParameter[] {
    const parameters = new Map<string, TemplateParameter>();
    for (const { variable: _variable, ...slot } of this.slots) {
      const fallback = this.decorators.defaults.get(slot.name) || undefined;
      const earlier = parameters.get(slot.name) ?? slot;
      parameters.set(slot.name, {
        ...earlier,
        required: (slot.required || earlier.required) && fallback === undefined,
        default: fallback,
        values: this.decorators.enumerate.get(slot.name),
      });
    }
    return [...parameters.values()];
  }

  /** To pass over a misspelt parameter would answer another question. */
  #refuseUnknown(values: TemplateValues): void {
    const names = this.parameters.map((parameter) => parameter.name);
    const unknown = Object.keys(values).find(
      (key) => !REQUEST_PARAMETERS.includes(key) && !names.includes(key),
    );
    if (unknown === undefined) return;
    const shown = unknown.slice(0, 100);
    const parameter = names.length > 0 ? closest(shown, names) : undefined;
    const advice = parameter
      ? `Did you mean "${parameter}"? This template takes ${names.join(', ')}.`
      : 'This template takes none.';
    throw new Problem('invalid', `There is no parameter "${shown}". ${advice}`, { parameter });
  }
}

function countOf(slot: Slot, term: Iri | Literal): number {
  const text = valueOf(term);
  if (NATURAL.test(text) && Number(text) <= MAX_COUNT) return Number(text);
  throw illTyped(slot, text, 'a number of rows, such as 10');
}

export function textOf(values: TemplateValues, name: string): string | undefined {
  const value = Object.hasOwn(values, name) ? (values[name] ?? undefined) : undefined;
  if (value === undefined || typeof value === 'string') return value;
  if (value instanceof OnlyText) return value.text;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw new Problem('invalid', `The parameter "${name}" takes one value.`, { parameter: name });
}
