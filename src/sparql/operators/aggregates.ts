/** The aggregates. All but COUNT and SAMPLE give no value for a group in which their argument has none somewhere. */

import { isNumberKind, Kind } from '../../graph/term-value.js';
import { Problem } from '../../problems/problem.js';
import type { Aggregate } from '../algebra/algebra.js';
import type { Context } from '../context.js';
import { calculate } from '../expressions/arithmetic.js';
import { decimalText, parseDecimal, placesOf, POWERS_OF_TEN } from '../expressions/decimals.js';
import { compareAll, compareIds } from '../expressions/term-order.js';
import { Vector } from '../expressions/vector.js';

export interface Accumulator {
  /** Row by row: the argument's values, the groups' numbers, and how often each row counts. */
  add(
    values: Vector | undefined,
    groups: Int32Array,
    weights: Float64Array | undefined,
    groupCount: number,
  ): void;
  /** Each group's result. */
  finish(groupCount: number): Int32Array;
}

const FAILED = -1;

export function accumulatorFor({ name, separator }: Aggregate, context: Context): Accumulator {
  switch (name) {
    case 'count':
      return counting(context);
    case 'sum':
    case 'avg':
      return new Summing(name === 'avg', context);
    case 'min':
    case 'max':
      return choosing(name === 'min' ? 1 : -1, context);
    case 'sample':
      return sampling(context);
    case 'group_concat':
      return concatenating(separator, context);
    default:
      throw new Problem('invalid', `There is no aggregate ${name}.`);
  }
}

function counting({ budget, terms }: Context): Accumulator {
  let totals = new Float64Array(0);
  return {
    add(values, groups, weights, groupCount) {
      const counts = (totals = budget.withRoom(totals, groupCount));
      if (!values && groupCount === 1) {
        counts[0]! += weights ? sumOf(weights) : groups.length;
        return;
      }
      const present = values?.presence();
      for (let row = 0; row < groups.length; row++) {
        if (!present || present[row] !== 0) counts[groups[row]!]! += weights ? weights[row]! : 1;
      }
    },
    finish(groupCount) {
      const counts = budget.withRoom(totals, groupCount);
      const ids = new Int32Array(groupCount);
      for (let group = 0; group < groupCount; group++) {
        const isRepeated = group > 0 && counts[group] === counts[group - 1];
        ids[group] = isRepeated ? ids[group - 1]! : terms.internNumber(Kind.integer, counts[group]!);
      }
      return ids;
    },
  };
}

function sumOf(numbers: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < numbers.length; at++) sum += numbers[at]!;
  return sum;
}

/** Decimals are added exactly: as whole numbers of millionths while a double holds those, else as big integers. */
const SUMMED_PLACES = 6;

class Summing implements Accumulator {
  /** The widest kind of number so far, or `other`. */
  #kinds = new Uint8Array(0);
  #counts = new Float64Array(0);
  #wholes = new Float64Array(0);
  #millionths = new Float64Array(0);
  #floating = new Float64Array(0);
  readonly #large = new Map<number, bigint>();

  constructor(
    private readonly isAverage: boolean,
    private readonly context: Context,
  ) {}

  add(
    values: Vector | undefined,
    groups: Int32Array,
    weights: Float64Array | undefined,
    groupCount: number,
  ): void {
    this.#makeRoom(groupCount);
    const { kinds, numbers } = values!;
    if (groupCount === 1 && this.#addWholes(kinds, numbers, weights)) return;
    const [widest, counts, wholes] = [this.#kinds, this.#counts, this.#wholes];
    for (let row = 0; row < groups.length; row++) {
      const group = groups[row]!;
      const kind = isNumberKind(kinds[row]!) ? kinds[row]! : Kind.other;
      const weight = weights ? weights[row]! : 1;
      const amount = numbers[row]! * weight;
      if (kind > widest[group]!) widest[group] = kind;
      counts[group]! += weight;
      if (kind === Kind.integer && Math.abs(wholes[group]!) + Math.abs(amount) < Number.MAX_SAFE_INTEGER) {
        wholes[group]! += amount;
      } else if (kind > Kind.decimal) this.#floating[group]! += amount;
      else this.#addDecimal(values!, row, group, weight);
    }
  }

  /** The usual case, of one group and only integers that a double adds exactly. Tells whether it was that. */
  #addWholes(kinds: Uint8Array, numbers: Float64Array, weights: Float64Array | undefined): boolean {
    const { integer } = Kind;
    let sum = this.#wholes[0]!;
    let magnitude = Math.abs(sum);
    for (let row = 0; row < kinds.length; row++) {
      if (kinds[row] !== integer) return false;
      const amount = weights ? numbers[row]! * weights[row]! : numbers[row]!;
      sum += amount;
      magnitude += Math.abs(amount);
    }
    if (magnitude >= Number.MAX_SAFE_INTEGER) return false;
    this.#wholes[0] = sum;
    this.#counts[0]! += weights ? sumOf(weights) : kinds.length;
    this.#kinds[0] ||= integer;
    return true;
  }

  #addDecimal(values: Vector, row: number, group: number, weight: number): void {
    const value = values.numbers[row]!;
    const amount = Math.round(value * POWERS_OF_TEN[SUMMED_PLACES]!) * weight;
    const fits = Math.abs(this.#millionths[group]!) + Math.abs(amount) < Number.MAX_SAFE_INTEGER / 16;
    if (fits && values.isShort(row) && placesOf(value) <= SUMMED_PLACES) this.#millionths[group]! += amount;
    else if (!fits && this.#millionths[group] !== 0) {
      this.#addLarge(group, parseDecimal('0.000001') * BigInt(this.#millionths[group]!));
      this.#millionths[group] = 0;
      this.#addDecimal(values, row, group, weight);
    } else this.#addLarge(group, parseDecimal(values.textAt(row)) * BigInt(weight));
  }

  #addLarge(group: number, amount: bigint): void {
    this.#large.set(group, (this.#large.get(group) ?? 0n) + amount);
  }

  finish(groupCount: number): Int32Array {
    this.#makeRoom(groupCount);
    const sums = new Vector(groupCount, this.context.terms);
    for (let group = 0; group < groupCount; group++) this.#setSum(sums, group);
    if (!this.isAverage) return sums.allIds();
    const counts = new Vector(groupCount, this.context.terms);
    for (let group = 0; group < groupCount; group++) {
      counts.setNumber(group, Kind.integer, this.#counts[group] || 1);
    }
    const averages = calculate('/', sums, counts);
    for (let group = 0; group < groupCount; group++) {
      if (this.#counts[group] === 0) averages.setNumber(group, Kind.integer, 0);
    }
    return averages.allIds();
  }

  #setSum(sums: Vector, group: number): void {
    const kind = this.#kinds[group] || Kind.integer;
    if (kind === Kind.other) return;
    const [wholes, millionths, large] = [
      this.#wholes[group]!,
      this.#millionths[group]!,
      this.#large.get(group),
    ];
    let exact: string | undefined;
    if (millionths !== 0 || large !== undefined) {
      exact = decimalText(
        parseDecimal('1') * BigInt(wholes) + parseDecimal('0.000001') * BigInt(millionths) + (large ?? 0n),
      );
    }
    if (exact !== undefined && kind <= Kind.decimal) sums.setDigits(group, kind, exact);
    else sums.setNumber(group, kind, Number(exact ?? wholes) + this.#floating[group]!);
  }

  #makeRoom(groupCount: number): void {
    const { budget } = this.context;
    this.#kinds = budget.withRoom(this.#kinds, groupCount);
    this.#counts = budget.withRoom(this.#counts, groupCount);
    this.#wholes = budget.withRoom(this.#wholes, groupCount);
    this.#millionths = budget.withRoom(this.#millionths, groupCount);
    this.#floating = budget.withRoom(this.#floating, groupCount);
  }
}

/** The first in the order of ORDER BY, or with a `sign` of -1 the last. */
function choosing(sign: number, { budget, terms }: Context): Accumulator {
  let chosen = new Int32Array(0);
  return {
    add(values, groups, _weights, groupCount) {
      const best = (chosen = budget.withRoom(chosen, groupCount));
      const ids = values!.allIds();
      // With one group, most rows lose against the best of the batches before.
      const signs = groupCount === 1 && best[0]! > 0 ? compareAll(ids, best[0]!, terms) : undefined;
      for (let row = 0; row < groups.length; row++) {
        if (signs && signs[row] === sign && ids[row] !== 0) continue;
        const id = ids[row]!;
        const group = groups[row]!;
        if (id === 0) best[group] = FAILED;
        else if (best[group] === 0) best[group] = id;
        else if (best[group] !== FAILED && sign * compareIds(id, best[group]!, terms) < 0) best[group] = id;
      }
    },
    finish: (groupCount) =>
      budget
        .withRoom(chosen, groupCount)
        .subarray(0, groupCount)
        .map((id) => Math.max(id, 0)),
  };
}

function sampling({ budget }: Context): Accumulator {
  let chosen = new Int32Array(0);
  return {
    add(values, groups, _weights, groupCount) {
      const samples = (chosen = budget.withRoom(chosen, groupCount));
      for (let row = 0; row < groups.length; row++) samples[groups[row]!] ||= values!.idAt(row);
    },
    finish: (groupCount) => budget.withRoom(chosen, groupCount).subarray(0, groupCount),
  };
}

/** What a string that is made of two others takes, until it is read. */
const BYTES_PER_PIECE = 64;

function concatenating(separator: string, { budget, terms }: Context): Accumulator {
  const texts: (string | typeof FAILED | undefined)[] = [];
  let heldBytes = 0;
  return {
    add(values, groups, weights, groupCount) {
      while (texts.length < groupCount) texts.push(undefined);
      for (let row = 0; row < groups.length; row++) {
        const group = groups[row]!;
        const before = texts[group];
        const kind = values!.kinds[row]!;
        if (before === FAILED || kind === Kind.unbound || kind === Kind.blankNode) {
          texts[group] = FAILED;
          continue;
        }
        const text = values!.textAt(row);
        const weight = weights ? weights[row]! : 1;
        const bytes = BYTES_PER_PIECE + (text.length + separator.length) * weight;
        budget.spend(bytes);
        heldBytes += bytes;
        const piece = weight === 1 ? text : text + (separator + text).repeat(weight - 1);
        texts[group] = before === undefined ? piece : before + separator + piece;
      }
    },
    finish(groupCount) {
      budget.refund(heldBytes);
      return new Int32Array(groupCount).map((_none, group) => {
        const text = texts[group] ?? '';
        texts[group] = undefined;
        return text === FAILED ? 0 : terms.internString(text);
      });
    },
  };
}
