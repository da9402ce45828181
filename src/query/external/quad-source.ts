/** Fetches the quads that match one pattern. Any SPARQL server answers that exactly. */

import { toLine } from '../../rdf/lines.js';
import type { Quad, Term } from '../../rdf/term.js';
import { isIri, isLiteral } from '../../rdf/term.js';
import { fromQuadLine } from '../quad-lines.js';
import { cellsOf } from './endpoint.js';
import type { Difference } from './journal.js';
import type { Reader } from './reader.js';
import { OUR_GRAPHS, toStored } from './stored-terms.js';
import { ITEMS_PER_REQUEST } from './virtuoso.js';

/** The terms that may stand in a place. Without a set, any may. */
export type Choice = ReadonlySet<Term> | undefined;
export type QuadPattern = readonly [subject: Choice, predicate: Choice, object: Choice, graph: Choice];

/** The terms that stand in each place of the matches. */
export type Matches = readonly [Set<Term>, Set<Term>, Set<Term>, Set<Term>];

/** A pattern has more matches than the caller would take. */
export class TooWide extends Error {}

const VARIABLES = ['?s', '?p', '?o', '?g'];
const [SUBJECT, PREDICATE, OBJECT, GRAPH] = [0, 1, 2, 3];
/** Up to this many terms are listed in a filter. A longer list is worth sending only to look each one up. */
const MAX_FILTERED = 20;
/** To look up one term takes as long as to scan and discard this many rows. */
const ROWS_PER_LOOKUP = 8;
/** Few enough to be garbage before they grow old, which halves the memory that a wide pattern takes. */
const ROWS_AT_ONCE = 2000;

export class QuadSource {
  readonly #added: readonly Quad[];
  readonly #removed: ReadonlySet<string>;

  /** `unsent` is laid over what the server holds. `keep` gets all that is found, as N-Quads. */
  constructor(
    private readonly reader: Reader,
    unsent: Difference | undefined,
    private readonly keep: (quads: string) => void,
  ) {
    this.#added = unsent?.added.map(fromQuadLine) ?? [];
    this.#removed = new Set(unsent?.removed);
  }

  /** Throws `TooWide` if over `most` would have to be fetched. */
  async all(pattern: QuadPattern, most: number): Promise<Matches> {
    const lines = await this.#fetch(pattern, most);
    if (lines.length > most) throw new TooWide();
    return this.#accept(lines, pattern);
  }

  /** At least one, if any matches a pattern of single terms. */
  async some(pattern: QuadPattern): Promise<void> {
    await this.#accept(await this.#fetch(pattern, this.#removed.size), pattern);
  }

  async #accept(lines: readonly string[], pattern: QuadPattern): Promise<Matches> {
    const matches: Matches = [new Set(), new Set(), new Set(), new Set()];
    const take = (quads: readonly Quad[]): void => {
      const fitting = quads.filter((quad) =>
        pattern.every((choice, place) => choice?.has(quad[place]!) ?? true),
      );
      for (const quad of fitting) quad.forEach((term, place) => matches[place]!.add(term));
      if (fitting.length > 0) this.keep(`${fitting.map(toLine).join('\n')}\n`);
    };
    const constants = constantsOf(pattern);
    for (let start = 0; start < lines.length; start += ROWS_AT_ONCE) {
      const rows = await this.reader.termsIn(lines.slice(start, start + ROWS_AT_ONCE).map(cellsOf));
      const quads = rows.map((row) => constants.map((term) => term ?? row.shift()) as unknown as Quad);
      take(this.#removed.size > 0 ? quads.filter((quad) => !this.#removed.has(toLine(quad))) : quads);
    }
    take(this.#added);
    return matches;
  }

  /** Stops at one more than `most`. Long choices are not sent, so some of the rows may not match. */
  async #fetch(pattern: QuadPattern, most: number): Promise<string[]> {
    const choices = pattern.map(
      (choice, place) => choice && [...choice].filter((term) => mayStand(term, place)),
    );
    if (choices.some((terms) => terms?.length === 0)) return [];
    const constants = constantsOf(pattern);
    const [subject, predicate, object] = constants.map((term, place) =>
      term ? toStored(term) : VARIABLES[place],
    );
    const columns = VARIABLES.filter((_name, place) => !constants[place]);
    const select = (key: number | undefined, values: string, limit: number): Promise<string[]> => {
      const filters = choices.map((terms, place) =>
        terms && terms.length <= MAX_FILTERED && !constants[place] && place !== key
          ? `FILTER(${VARIABLES[place]} IN (${terms.map(toStored).join(', ')}))`
          : '',
      );
      filters[GRAPH] ||= `FILTER STRSTARTS(STR(?g), "${OUR_GRAPHS}")`;
      const where = `${values} GRAPH ?g { ${subject} ${predicate} ${object} } ${filters.join(' ')}`;
      return this.reader.select(`SELECT ${columns.join(' ')} { ${where} } LIMIT ${limit}`);
    };

    const key = constants[SUBJECT] ? undefined : keyOf(choices, most);
    if (key === undefined) return select(key, '', most + 1);
    const keys = choices[key]!;
    if (keys.length > ITEMS_PER_REQUEST) {
      const scanned = Math.min(most, keys.length * ROWS_PER_LOOKUP);
      const lines = await select(undefined, '', scanned + 1);
      if (lines.length <= scanned) return lines;
    }
    let lines: string[] = [];
    for (const values of valuesOf(VARIABLES[key]!, keys)) {
      lines = lines.concat(await select(key, values, most + 1 - lines.length));
      if (lines.length > most) break;
    }
    return lines;
  }
}

/** The graph stays a variable, so that an answer has a column. */
function constantsOf(pattern: QuadPattern): (Term | undefined)[] {
  return pattern.map((choice, place) => (place !== GRAPH && choice?.size === 1 ? [...choice][0] : undefined));
}

function mayStand(term: Term, place: number): boolean {
  return place === OBJECT || (place === SUBJECT ? !isLiteral(term) : isIri(term));
}

/** The place whose terms are looked up one by one: the one with the fewest, unless a scan is quicker. */
function keyOf(choices: readonly (Term[] | undefined)[], most: number): number | undefined {
  const countAt = (place: number): number => choices[place]?.length ?? Infinity;
  return [SUBJECT, OBJECT, GRAPH, PREDICATE]
    .filter(
      (place) =>
        countAt(place) <= most && countAt(place) > (place === SUBJECT || place === OBJECT ? 1 : MAX_FILTERED),
    )
    .sort((one, other) => countAt(one) - countAt(other))[0];
}

function* valuesOf(variable: string, terms: readonly Term[]): Generator<string> {
  for (let start = 0; start < terms.length; start += ITEMS_PER_REQUEST) {
    const batch = terms.slice(start, start + ITEMS_PER_REQUEST);
    yield `VALUES ${variable} { ${batch.map(toStored).join(' ')} }`;
  }
}
