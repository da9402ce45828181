/** One template, parsed and checked, and the query that it makes of some values. */

import { distance } from 'fastest-levenshtein';
import type { TemplateParameter } from '../../api/templates.js';
import { Problem } from '../../problem.js';
import type { Iri, Literal } from '../../rdf/term.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import { tooIntricate } from '../limits.js';
import { variablesIn } from '../nodes.js';
import { columnsOf } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import { parseQuery } from '../syntax.js';
import type { Decorators } from './decorators.js';
import { readDecorators } from './decorators.js';
import type { Prefixes, Slot } from './slots.js';
import { slotOf, termFor } from './slots.js';
import type { Transform } from './transform.js';
import { compileTransform } from './transform.js';
import { assignedVariables, depthOf, substitute, variablesForIris } from './tree.js';

export type TemplateValues = Readonly<Record<string, unknown>>;

/** Given beside a template's own parameters. */
const REQUEST_PARAMETERS = ['page', 'format', 'layers', 'show'];

/** The tree is copied and written out by recursion. This allows a chain of some 300 operators. */
const MAX_DEPTH = 600;

export class Template {
  readonly decorators: Decorators;
  readonly tree: QueryTree;
  readonly slots: readonly Slot[];
  readonly parameters: readonly TemplateParameter[];
  readonly transform: Transform | undefined;
  readonly #prefixes: Prefixes;

  /** Throws a `Problem` that says what is wrong with the text. */
  constructor(written: string) {
    // The parser ends a comment at a line feed only.
    const text = written.replace(/\r(?!\n)/g, '\n');
    this.decorators = readDecorators(text);
    this.tree = parseQuery(text);
    if (depthOf(this.tree) > MAX_DEPTH) throw tooIntricate();
    const declared = this.tree.context.flatMap((line) =>
      line.subType === 'prefix' ? [[line.key, line.value.value] as const] : [],
    );
    this.#prefixes = { ...PREFIXES, ...Object.fromEntries(declared) };

    const assigned = new Set(assignedVariables(this.tree));
    this.slots = variablesIn(this.tree)
      .filter((variable) => !assigned.has(variable))
      .flatMap((variable) => slotOf(variable, this.#prefixes) ?? [])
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
    const terms = new Map<string, Iri | Literal>();
    for (const slot of this.slots) {
      const given = textOf(values, slot.name);
      if (given === undefined) this.#refuseMisspelling(slot.name, values);
      const value = given || this.decorators.defaults.get(slot.name);
      if (value) terms.set(slot.variable, termFor(slot, value, this.#prefixes));
      else if (slot.required) {
        throw new Problem('invalid', `The parameter "${slot.name}" is required.`, { parameter: slot.name });
      }
    }
    return substitute(this.tree, terms);
  }

  #checkSlots(): void {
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

  /** Clients add parameters of their own, but to pass over a misspelt one would answer another question. */
  #refuseMisspelling(name: string, values: TemplateValues): void {
    const allowedSlips = name.length > 3 ? 1 : 0;
    const misspelt = Object.keys(values).find(
      (key) =>
        !REQUEST_PARAMETERS.includes(key) &&
        !this.parameters.some((parameter) => parameter.name === key) &&
        key !== name &&
        distance(key.toLowerCase(), name.toLowerCase()) <= allowedSlips,
    );
    if (misspelt) {
      throw new Problem('invalid', `There is no parameter "${misspelt}". Did you mean "${name}"?`, {
        parameter: name,
      });
    }
  }
}

export function textOf(values: TemplateValues, name: string): string | undefined {
  const value = Object.hasOwn(values, name) ? (values[name] ?? undefined) : undefined;
  if (value === undefined || typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw new Problem('invalid', `The parameter "${name}" takes one value.`, { parameter: name });
}
