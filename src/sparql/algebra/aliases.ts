/** Puts representatives in the place of the aliases that a query names, but where the graph keeps an alias as written. */

import type { Snapshot } from '../../graph/snapshot.js';
import type { Term } from '../../rdf/term.js';
import type { Expression, Pattern, Slot, TriplePattern, Variable } from './algebra.js';
import { isVariable, valuesOf } from './algebra.js';

export class AliasResolver {
  /** The variables that stand for a graph's name or for a value that is kept as written. */
  readonly #kept: Set<Variable>;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly keepsValue: (predicate: Term) => boolean,
    kept: readonly Variable[],
  ) {
    this.#kept = new Set(kept);
  }

  resolve<Resolved extends Pattern>(pattern: Resolved): Resolved {
    // The first pass finds the kept variables.
    this.#pattern(pattern);
    return this.#pattern(pattern) as Resolved;
  }

  slot<Resolved extends Slot>(slot: Resolved): Resolved {
    return (isVariable(slot) ? slot : this.snapshot.representativeOf(slot)) as Resolved;
  }

  triple(pattern: TriplePattern): TriplePattern {
    const { subject, predicate, object, graph } = pattern;
    const isKnown = !isVariable(predicate) && predicate < this.snapshot.terms.end;
    const isKept = isKnown && this.keepsValue(this.snapshot.terms.termOf(predicate));
    for (const slot of [graph, isKept ? object : undefined]) if (isVariable(slot)) this.#kept.add(slot);
    const resolved = { ...pattern, subject: this.slot(subject), object: isKept ? object : this.slot(object) };
    if (!isKnown || (resolved.subject === subject && resolved.object === object)) return resolved;
    // A page's address can be an alias of the thing that it is about, while the page has facts of its own.
    const [s, o] = [subject, object].map((slot) => (isVariable(slot) ? undefined : slot));
    return this.snapshot.count(s, predicate, o) > 0 ? pattern : resolved;
  }

  #pattern(pattern: Pattern): Pattern {
    const each = (parts: readonly Pattern[]): Pattern[] => parts.map((part) => this.#pattern(part));
    const all = (parts: readonly Expression[]): Expression[] => parts.map((part) => this.#expression(part));
    switch (pattern.type) {
      case 'triple':
        return this.triple(pattern);
      case 'closure': {
        const step = this.#pattern(pattern.step);
        const subject = this.#kept.has(pattern.from) ? pattern.subject : this.slot(pattern.subject);
        const object = this.#kept.has(pattern.to) ? pattern.object : this.slot(pattern.object);
        return { ...pattern, step, subject, object };
      }
      case 'values': {
        const columns = Array.from(pattern.columns, ([variable, ids]): [Variable, Int32Array] => [
          variable,
          this.#kept.has(variable) ? ids : ids.map((id) => this.slot(id)),
        ]);
        // Two names of one thing are one term.
        if (columns.length === 1 && !hasRepeats(pattern.columns.get(columns[0]![0])!)) {
          return withoutRepeats(columns[0]!);
        }
        return { ...pattern, columns: new Map(columns) };
      }
      case 'join':
        return { ...pattern, operands: each(pattern.operands), filters: all(pattern.filters) };
      case 'union':
        return { ...pattern, branches: each(pattern.branches) };
      case 'optional':
      case 'minus': {
        const sides = { left: this.#pattern(pattern.left), right: this.#pattern(pattern.right) };
        return { ...pattern, ...sides, ...('filters' in pattern && { filters: all(pattern.filters) }) };
      }
      case 'bind': {
        const expression = this.#expression(pattern.expression, this.#kept.has(pattern.variable));
        return { ...pattern, left: this.#pattern(pattern.left), expression };
      }
      case 'group': {
        const aggregates = pattern.aggregates.map((aggregate) => ({
          ...aggregate,
          argument: aggregate.argument && this.#expression(aggregate.argument),
        }));
        return { ...pattern, input: this.#pattern(pattern.input), aggregates };
      }
      case 'select':
        return { ...pattern, input: this.#pattern(pattern.input) };
      default:
        return pattern;
    }
  }

  #expression(expression: Expression, isKept = false): Expression {
    if (typeof expression !== 'object') return isKept ? expression : this.slot(expression);
    if (expression.type === 'exists') return { ...expression, pattern: this.#pattern(expression.pattern) };
    const isBesideKept =
      isKept ||
      expression.name === 'str' ||
      expression.args.some((arg) => isVariable(arg) && this.#kept.has(arg));
    return { ...expression, args: expression.args.map((arg) => this.#expression(arg, isBesideKept)) };
  }
}

function withoutRepeats([variable, ids]: [Variable, Int32Array]): Pattern {
  return valuesOf(variable, [...new Set(ids)]);
}

function hasRepeats(ids: Int32Array): boolean {
  return new Set(ids).size < ids.length;
}
