/**
 * Which column names go together, over all tables (the ACSDb of WebTables, by Cafarella and others). Two names
 * are synonyms if they never share a table, yet keep the same company. A like spelling adds to that evidence.
 */

import { distance } from 'fastest-levenshtein';
import type { MissingColumn, Synonym } from '../../api/tables.js';

const MIN_SYNONYM_SCORE = 0.5;
/** Without a like spelling, two names must share this many neighbours; one more if either is in too few schemas. */
const MIN_SHARED_NEIGHBOURS = 2;
const MIN_SCHEMAS = 2;
/** Pairs are sought among the commonest names, since their number is quadratic. */
const MAX_NAMES_TO_PAIR = 500;
/** Wider tables are matrices, whose headers are data. */
const MAX_SCHEMA_WIDTH = 40;
/** Spelling says more than company. Company alone must be nearly the same to pass `MIN_SYNONYM_SCORE`. */
const WEIGHT = { spelling: 0.6, company: 0.4, companyAlone: 0.65 };
/** One name at an end of the other earns `part`, and more by the share that it covers. */
const SPELLING = { part: 0.4, covered: 0.4, oneEditAway: 0.7 };
/** The shorter name needs so many letters to count as a part of the other, or as its misspelling. */
const MIN_LETTERS = { part: 3, oneEditAway: 5 };

export function foldName(name: string): string {
  return name.normalize('NFKC').toLowerCase().trim();
}

export class AttributeStatistics {
  readonly #schemas: ReadonlySet<string>[];
  readonly #counts = new Map<string, number>();
  /** For each name, how often each other name is beside it. */
  readonly #neighbours = new Map<string, Map<string, number>>();

  /** Give a schema once for each site that has it, or one site's template would outweigh the rest. */
  constructor(schemas: readonly (readonly string[])[]) {
    this.#schemas = schemas
      .filter(({ length }) => length <= MAX_SCHEMA_WIDTH)
      .map((names) => new Set(names.map(foldName)));
    for (const schema of this.#schemas) {
      for (const name of schema) {
        this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
        const neighbours = this.#neighbours.get(name) ?? new Map<string, number>();
        for (const other of schema) {
          if (other !== name) neighbours.set(other, (neighbours.get(other) ?? 0) + 1);
        }
        this.#neighbours.set(name, neighbours);
      }
    }
  }

  /** The likeliest first. In each pair, `name` is the commoner. */
  synonyms(column?: string): Synonym[] {
    const count = (name: string): number => this.#counts.get(name)!;
    const ranked = [...this.#counts.keys()].sort(
      (one, other) => count(other) - count(one) || one.localeCompare(other),
    );
    const wanted = column === undefined ? undefined : foldName(column);
    const names = wanted === undefined ? ranked.slice(0, MAX_NAMES_TO_PAIR) : ranked;
    const synonyms: Synonym[] = [];
    for (const [rank, one] of names.entries()) {
      if (wanted !== undefined && one !== wanted) continue;
      for (let otherRank = wanted === undefined ? rank + 1 : 0; otherRank < names.length; otherRank++) {
        const other = names[otherRank]!;
        const score = other === one ? 0 : this.#scoreOf(one, other);
        if (score < MIN_SYNONYM_SCORE) continue;
        const [name, synonym] = rank < otherRank ? [one, other] : [other, one];
        synonyms.push({ name, synonym, score: rounded(score) });
      }
    }
    return synonyms.sort((one, other) => other.score - one.score);
  }

  /** The other columns of the tables that have these. A table counts for more, the more of them it has. */
  missingColumns(columns: readonly string[]): MissingColumn[] {
    const given = new Set(columns.map(foldName));
    const weights = new Map<string, number>();
    let total = 0;
    for (const schema of this.#schemas) {
      const weight = [...given].filter((name) => schema.has(name)).length ** 2;
      if (weight === 0) continue;
      total += weight;
      for (const name of schema) if (!given.has(name)) weights.set(name, (weights.get(name) ?? 0) + weight);
    }
    return [...weights]
      .filter(([name]) => ![...given].some((other) => lettersOf(other) === lettersOf(name)))
      .map(([name, weight]) => ({ name, share: rounded(weight / total) }))
      .sort((one, other) => other.share - one.share || one.name.localeCompare(other.name));
  }

  #scoreOf(one: string, other: string): number {
    const [company, otherCompany] = [this.#neighbours.get(one)!, this.#neighbours.get(other)!];
    if (company.has(other)) return 0;
    const shared = [...company.keys()].filter((name) => otherCompany.has(name));
    const product = shared.reduce((sum, name) => sum + company.get(name)! * otherCompany.get(name)!, 0);
    const context =
      product && product / (Math.hypot(...company.values()) * Math.hypot(...otherCompany.values()));
    const spelling = likenessOf(one, other);
    if (spelling > 0) return WEIGHT.spelling * spelling + WEIGHT.company * context;
    const isCommon = Math.min(this.#counts.get(one)!, this.#counts.get(other)!) >= MIN_SCHEMAS;
    return shared.length >= MIN_SHARED_NEIGHBOURS + Number(!isCommon) ? WEIGHT.companyAlone * context : 0;
  }
}

/** 1 for "e-mail" and "email"; less for "mail" and "email", or "colour" and "color"; 0 for unlike names. */
function likenessOf(one: string, other: string): number {
  const [short, long] = [lettersOf(one), lettersOf(other)].sort((a, b) => a.length - b.length) as [
    string,
    string,
  ];
  if (short === long) return short ? 1 : 0;
  if (short.length < MIN_LETTERS.part || /\d/.test(short + long)) return 0;
  if (long.startsWith(short) || long.endsWith(short)) {
    return SPELLING.part + (SPELLING.covered * short.length) / long.length;
  }
  return short.length >= MIN_LETTERS.oneEditAway &&
    long.length - short.length <= 1 &&
    distance(short, long) === 1
    ? SPELLING.oneEditAway
    : 0;
}

function lettersOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}%#]/gu, '');
}

function rounded(share: number): number {
  return Math.round(share * 100) / 100;
}
