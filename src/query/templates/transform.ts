/**
 * Fills a JSON prototype from a query's rows, as SPARQL Transformer (Lisena and others) does for grlc.
 * The rows that agree on an object's anchor make one object, and its other members gather their values.
 */

import { Problem } from '../../problems/problem.js';
import type { Term } from '../../rdf/term.js';
import { datatypeOf, isBlankNode, isLiteral, languageOf, valueOf } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import type { Row } from '../answers.js';

export type Transform = (rows: readonly Row[]) => unknown;

type Members = Readonly<Record<string, unknown>>;

/** A part of the prototype: gives its distinct values in some rows. */
interface Part {
  readonly valuesIn: (rows: readonly Row[]) => unknown[];
  /** Its own and its members'. */
  readonly variables: readonly string[];
  readonly isList: boolean;
  readonly isAnchor?: boolean;
}

interface Style {
  readonly columns: readonly string[];
  readonly isJsonLd: boolean;
  readonly hidesLanguage: boolean;
}

const NUMBER_TYPE =
  /^<http:\/\/www\.w3\.org\/2001\/XMLSchema#(?:\w*(?:integer|int|long|short|byte)|decimal|double|float)>$/i;

/** `columns` are the variables that the query gives. */
export function compileTransform(transform: unknown, columns: readonly string[]): Transform {
  const outer = objectIn(transform);
  const isJsonLd = '@graph' in outer;
  const { '@graph': graph, proto, ...rest } = outer;
  const prototype = objectIn(graph ?? (isObject([proto].flat()[0]) ? proto : outer));
  const style = { columns, isJsonLd, hidesLanguage: outer.$langTag === 'hide' };
  const { valuesIn } = compileObject({ $anchor: outer.$anchor, ...prototype }, style);
  if (!isJsonLd) return valuesIn;
  const head = Object.fromEntries(dataMembersOf(rest));
  return (rows) => ({ ...head, '@graph': valuesIn(rows) });
}

function compile(prototype: unknown, style: Style): Part {
  if (Array.isArray(prototype)) {
    const parts = prototype.map((item) => compile(item, style));
    const valuesIn = (rows: readonly Row[]): unknown[] =>
      parts.flatMap((part) => distinct(part.valuesIn(rows)));
    return { valuesIn, variables: parts.flatMap((part) => part.variables), isList: true };
  }
  if (isObject(prototype)) return compileObject(prototype, style);
  if (typeof prototype === 'string' && prototype.startsWith('?')) return compileVariable(prototype, style);
  return { valuesIn: () => [prototype], variables: [], isList: false };
}

function compileVariable(written: string, style: Style): Part {
  const [name = '', ...options] = written.slice(1).split('$');
  if (!style.columns.includes(name)) {
    throw new Problem('invalid', `The transform takes ?${name}, which the query does not select.`);
  }
  const hidesLanguage =
    options.includes('langTag:hide') || (style.hidesLanguage && !options.includes('langTag:show'));
  const termStyle = { ...style, hidesLanguage };
  return {
    valuesIn: (rows) =>
      [...new Set(rows.map((row) => row[name]))].flatMap((term) => (term ? [jsonOf(term, termStyle)] : [])),
    variables: [name],
    isList: options.includes('list') || options.includes('asList'),
    isAnchor: options.includes('anchor'),
  };
}

function compileObject(prototype: Members, style: Style): Part {
  const members = new Map(dataMembersOf(prototype).map(([key, value]) => [key, compile(value, style)]));
  const variables = [...members.values()].flatMap((part) => part.variables);
  const anchor = anchorOf(prototype, members);

  const fill = (rows: readonly Row[]): Members =>
    Object.fromEntries(
      [...members].flatMap(([key, part]) => {
        const values = distinct(part.valuesIn(rows));
        return values.length > 0 ? [[key, part.isList || values.length > 1 ? values : values[0]]] : [];
      }),
    );

  function valuesIn(rows: readonly Row[]): unknown[] {
    const groups = new Map<Row | Term, Row[]>();
    for (const row of rows) {
      if (variables.length > 0 && !variables.some((name) => row[name])) continue;
      const key = (anchor !== undefined && row[anchor]) || row;
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(row);
    }
    return Array.from(groups.values(), fill);
  }
  return { valuesIn, variables, isList: Boolean(prototype.$list ?? prototype.$asList) };
}

/** The variable of the member that `$anchor` names or marks, else that of `@id` or `id`. */
function anchorOf({ $anchor: key }: Members, members: ReadonlyMap<string, Part>): string | undefined {
  if (key === undefined) {
    const marked = [...members.values()].find((part) => part.isAnchor);
    return (marked ?? members.get('@id') ?? members.get('id'))?.variables[0];
  }
  const variable = typeof key === 'string' ? members.get(key)?.variables[0] : undefined;
  if (variable !== undefined) return variable;
  throw new Problem(
    'invalid',
    `The transform's $anchor, ${JSON.stringify(key)}, must be a key that takes a variable.`,
  );
}

function jsonOf(term: Term, { isJsonLd, hidesLanguage }: Style): unknown {
  if (isBlankNode(term)) return term;
  const value = valueOf(term);
  if (!isLiteral(term)) return value;
  const language = languageOf(term);
  if (language && !hidesLanguage) {
    return isJsonLd ? { '@language': language, '@value': value } : { language, value };
  }
  const datatype = datatypeOf(term);
  if (datatype === xsd('boolean')) return value === 'true' || value === '1';
  // A number that JSON would round stays text.
  const isExact = /[.e]/i.test(value)
    ? Number.isFinite(Number(value))
    : Number.isSafeInteger(Number(value || NaN));
  return NUMBER_TYPE.test(datatype) && isExact ? Number(value) : value;
}

function distinct(values: unknown[]): unknown[] {
  return values.length < 2
    ? values
    : [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

function dataMembersOf(prototype: Members): [string, unknown][] {
  return Object.entries(prototype).filter(([key]) => !key.startsWith('$'));
}

/** A prototype may stand alone in a list. */
function objectIn(written: unknown): Members {
  const [prototype, ...others] = [written].flat();
  if (isObject(prototype) && others.length === 0) return prototype;
  throw new Problem('invalid', 'A transform must be one object, such as {"name": "?name"}.');
}

function isObject(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
