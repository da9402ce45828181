/** The less common functions are Oxigraph's. It gets each distinct list of arguments of a batch once, through VALUES. */

import type * as Oxigraph from 'oxigraph';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { Kind } from '../../graph/term-value.js';
import { messageOf, Problem } from '../../problems/problem.js';
import type { JsonResults } from '../../rdf/results-json.js';
import { fromJsonTerm } from '../../rdf/results-json.js';
import type { Term } from '../../rdf/term.js';
import { onDemand } from '../on-demand.js';
import { Vector } from './vector.js';

const oxigraph = onDemand<typeof Oxigraph>('oxigraph');
let store: Oxigraph.Store | undefined;

const PREFIX_OPERATORS: Readonly<Record<string, string>> = { uminus: '-', uplus: '+' };

/** For each argument, its term, unless the tuples have that. */
type Constants = readonly (Term | undefined)[];

/** The name is an operator's, a keyword or an IRI. Other rows than the given ones stay as they are in `result`. */
export function askOxigraph(
  name: string,
  args: readonly Vector[],
  rows: readonly number[],
  result = new Vector(args[0]!.length, args[0]!.terms),
): Vector {
  // None of these functions takes a blank node, and VALUES could not hold one.
  const asked = rows.filter((row) => args.every(({ kinds }) => kinds[row]! > Kind.blankNode));
  if (asked.length === 0) return result;
  // A string that is the same in all rows goes into the call, so that a pattern is compiled once.
  const constants = args.map((arg) => (asked.length > 1 ? constantOf(arg, asked) : undefined));
  const varying = args.filter((_arg, place) => constants[place] === undefined);
  const rowsByTuple = new Map<string, number[]>();
  for (const row of asked) {
    getOrInsert(rowsByTuple, varying.map((arg) => arg.termAt(row)).join(' '), () => []).push(row);
  }
  const values = evaluate(name, constants, [...rowsByTuple.keys()]);
  [...rowsByTuple.values()].forEach((same, place) => {
    const value = values[place];
    const id = value && result.terms.intern(value);
    if (id) for (const row of same) result.setId(row, id);
  });
  return result;
}

function constantOf(values: Vector, rows: readonly number[]): Term | undefined {
  const first = values.termAt(rows[0]!);
  const isText = values.kinds[rows[0]!] === Kind.string;
  return isText && rows.every((row) => values.termAt(row) === first) ? first : undefined;
}

/** Refuses a function that Oxigraph does not know either. */
export function checkFunction(name: string, arity: number): void {
  try {
    select(name, Array.from({ length: arity }), ['0 '.repeat(arity)]);
  } catch (error) {
    const cause = messageOf(error).includes('not supported') ? 'is not known' : 'cannot be called like that';
    throw new Problem(
      'invalid',
      `The function ${name.slice(0, 200)} ${cause}. Check its name and its arguments.`,
    );
  }
}

/** One term that Oxigraph cannot read, such as a malformed IRI, fails alone. */
function evaluate(name: string, constants: Constants, tuples: readonly string[]): (Term | undefined)[] {
  try {
    return select(name, constants, tuples);
  } catch (error) {
    // Oxigraph refuses with a plain Error. Anything else is a trap, after which its heap is unsound.
    if (!(error instanceof Error) || !['Error', 'URIError'].includes(error.name)) throw error;
    if (tuples.length === 1) return [undefined];
    const half = tuples.length >> 1;
    return [
      ...evaluate(name, constants, tuples.slice(0, half)),
      ...evaluate(name, constants, tuples.slice(half)),
    ];
  }
}

function select(name: string, constants: Constants, tuples: readonly string[]): (Term | undefined)[] {
  const operands = constants.map((constant, place) => constant ?? `?a${place}`);
  const variables = operands.filter((operand) => operand.startsWith('?'));
  const isInfix = operands.length === 2 && /^[^a-z]{1,2}$/.test(name);
  const call = isInfix ? operands.join(` ${name} `) : `${PREFIX_OPERATORS[name] ?? name}(${operands.join()})`;
  const rows = tuples.map((tuple, place) => `(${place} ${tuple})`).join('\n');
  const query = `SELECT ?n (${call} AS ?value) { VALUES (?n ${variables.join(' ')}) { ${rows} } }`;
  store ??= new (oxigraph().Store)();
  const { results } = JSON.parse(store.query(query, { results_format: 'json' }) as string) as JsonResults;
  const values: (Term | undefined)[] = tuples.map(() => undefined);
  for (const { n, value } of results.bindings) values[Number(n!.value)] = value && fromJsonTerm(value);
  return values;
}
