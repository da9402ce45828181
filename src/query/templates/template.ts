/** One template, parsed and checked, and the query that it makes of some values. */

import { closest } from 'fastest-levenshtein';
import type { TemplateParameter } from '../../api/templates.js';
import { Problem } from '../../problems/problem.js';
import type { Iri, Literal } from '../../rdf/term.js';
import { literal, valueOf } from '../../rdf/term.js';
import { tooIntricate } from '../limits.js';
import { variablesIn } from '../nodes.js';
import { columnsOf } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import { parseQuery, prefixesOf } from '../syntax.js';
import { matchInAnyLanguage } from './any-language.js';
import type { Placeholders } from './counts.js';
import { fillCounts, withPlaceholders } from './counts.js';
import type { Decorators } from './decorators.js';
import { readDecorators } from './decorators.js';
import { listedVariables, spreadLists } from './lists.js';
import type { Prefixes, Slot } from './slots.js';
import { illTyped, NATURAL, slotOf, termFor } from './slots.js';
import type { Transform } from './transform.js';
import { compileTransform } from './transform.js';
import { assignedVariables, depthOf, substitute, variablesForIris, withoutSearchesFor } from './tree.js';
import type { TemplateValues } from './values.js';
import { OnlyText, valuesFor } from './values.js';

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
    this.#prefixes = prefixesOf(this.tree);

    const assigned = new Set(assignedVariables(this.tree));
    const slots = [...new Set([...variablesIn(this.tree), ...this.#placeholders.values()])]
      .filter((variable) => !assigned.has(variable))
      .flatMap((variable) => slotOf(variable, this.#prefixes) ?? [])
      .map((slot): Slot =>
        this.#isCount(slot) && slot.type === 'string' ? { ...slot, type: 'integer' } : slot,
      )
      .sort((one, other) => text.indexOf(one.variable) - text.indexOf(other.variable));
    const listed = listedVariables(this.tree);
    const single = slots.filter((slot) => !listed.has(slot.variable) || this.#isCount(slot));
    this.slots = slots.map((slot) =>
      single.some(({ name }) => name === slot.name) ? slot : { ...slot, multiple: true },
    );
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
    const texts = new Set<string>();
    const members = new Map<string, string[]>();
    for (const slot of this.slots) {
      const given = this.#valuesFor(slot, values);
      // No variable that is written has a space in its name.
      const variables = given.map((_value, place) =>
        place === 0 ? slot.variable : `${slot.variable} ${place}`,
      );
      given.forEach((value, place) => {
        const isOnlyText = value instanceof OnlyText;
        terms.set(variables[place]!, isOnlyText ? literal(value.text) : termFor(slot, value, this.#prefixes));
        if (isOnlyText || (slot.type === 'string' && !slot.language)) texts.add(variables[place]!);
      });
      if (slot.multiple && given.length > 0) members.set(slot.variable, variables);
    }
    const counts = this.slots
      .filter((slot) => terms.has(slot.variable) && this.#isCount(slot))
      .map((slot) => [slot.variable, countOf(slot, terms.get(slot.variable)!)] as const);
    const missing = this.slots.map((slot) => slot.variable).filter((variable) => !terms.has(variable));
    const counted = fillCounts(withoutSearchesFor(this.tree, missing), this.#placeholders, new Map(counts));
    return substitute(matchInAnyLanguage(spreadLists(counted, members, texts), texts), terms);
  }

  #valuesFor(slot: Slot, values: TemplateValues): (string | OnlyText)[] {
    const given = valuesFor(values, slot);
    const fallback = this.decorators.defaults.get(slot.name);
    if (given.length > 0) return given;
    if (fallback) return [fallback];
    if (!slot.required) return [];
    throw new Problem('invalid', `The parameter "${slot.name}" is required.`, { parameter: slot.name });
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
