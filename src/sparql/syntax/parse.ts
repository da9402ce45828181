/** SPARQL text to a syntax tree, through Traqula, with errors that say where the mistake is. */

import type * as Parsing from '@traqula/parser-sparql-1-2';
import type * as Rules from '@traqula/rules-sparql-1-2';
import { messageOf, Problem } from '../../problems/problem.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import { onDemand } from '../on-demand.js';
import { notAQuery, tooIntricate } from '../problems.js';
import { tokenize } from './tokens.js';

type Tree = ReturnType<Parsing.Parser['parse']>;
type ParseContext = Parameters<Parsing.Parser['parse']>[1];
export type QueryTree = Extract<Tree, { type: 'query' }>;

const parsing = onDemand<typeof Parsing>('@traqula/parser-sparql-1-2');
const rules = onDemand<typeof Rules>('@traqula/rules-sparql-1-2');
let parser: Parsing.Parser | undefined;

/** The parser copies its prefixes for each query, and needs them only for its checks. */
const UNCHECKED = { skipValidation: true, prefixes: {} };

/** What is wrong with a node of a tree that the grammar allows. */
export class Mistake extends Error {
  constructor(
    message: string,
    readonly node: { readonly loc: object },
  ) {
    super(message);
  }
}

/** The usual prefixes need no declaration. Prefixed names stay as they were written. */
export function parseQuery(text: string, context?: ParseContext): QueryTree {
  const tree = parse(text, context);
  if (tree.type === 'query') return tree;
  throw notAQuery();
}

/**
 * Gives the tree to a reader that makes the checks beyond the grammar itself. Noting each node's place is slow,
 * so the text is only parsed that way, and read again, once the reader has thrown a `Mistake`.
 */
export function readQuery<Result>(text: string, read: (tree: QueryTree) => Result): Result {
  try {
    return read(parseQuery(text, UNCHECKED));
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
  }
  try {
    return read(parseQuery(text, { ...UNCHECKED, astFactory: new (rules().AstFactory)() }));
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    const place = placeOf(text, (error.node.loc as { start?: number }).start ?? 0);
    throw syntaxProblem(`at line ${place.line}, column ${place.column}, ${error.message}`, place);
  }
}

interface ParseError {
  readonly message: string;
  readonly token: { readonly image: string; readonly startLine?: number; readonly startColumn?: number };
}

const PARSER_OPTIONS = {
  lexerConfig: { positionTracking: 'onlyStart' as const },
  defaultContext: { prefixes: PREFIXES },
  errorHandler([{ message, token }]: [ParseError]): never {
    // The parser lists every token that it could have taken, which helps only when there is one.
    const expected = /^Expecting --> (.+) <-- but/.exec(message)?.[1];
    const advice = expected ? `, where ${expected} should come` : '';
    const { image, startLine: line, startColumn: column } = token;
    if (image === '') throw syntaxProblem(`it ends too early${advice}`);
    const place = `at line ${line}, column ${column}`;
    throw syntaxProblem(`"${image.slice(0, 50)}" is out of place ${place}${advice}`, { line, column });
  },
};

export function loadParser(): Parsing.Parser {
  return (parser ??= new (parsing().Parser)(PARSER_OPTIONS));
}

function parse(text: string, context: ParseContext): Tree {
  try {
    return loadParser().parse(text, context);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw error instanceof RangeError ? tooIntricate() : explain(messageOf(error), text);
  }
}

/** The parser gives no line and column for a word that is no token, nor for an unknown prefix. */
function explain(message: string, text: string): Problem {
  const offset = /^unexpected character: .* at offset: (\d+)/s.exec(message)?.[1];
  if (offset) return strayWordProblem(text, Number(offset));
  if (message === 'Variable not allowed in projection') {
    return syntaxProblem(
      'a selected variable is not in GROUP BY. Add it there, or select an aggregate such as SAMPLE of it',
    );
  }
  const prefix = /^Unknown prefix: (.*)/.exec(message)?.[1];
  if (prefix === undefined) return syntaxProblem(message.slice(0, 300));
  const use = tokenize(text).find((token) => token.text.startsWith(`${prefix}:`));
  return syntaxProblem(unknownPrefix(prefix), use && placeOf(text, use.start));
}

export function unknownPrefix(prefix: string): string {
  return `the prefix "${prefix.slice(0, 50)}" is unknown. Declare it first: PREFIX ${prefix.slice(0, 50)}: <…>`;
}

function strayWordProblem(text: string, offset: number): Problem {
  // The lexer may have taken the word's beginning for a keyword, as the "a" of "author".
  const inWord = tokenize(text).find(
    ({ kind, start, end }) => kind === 'word' && start <= offset && offset < end,
  );
  const place = placeOf(text, inWord?.start ?? offset);
  const where = `at line ${place.line}, column ${place.column}`;
  if (inWord) {
    const word = text.slice(inWord.start, inWord.end).slice(0, 50);
    const advice = 'A name needs a prefix, a variable a question mark, and text quotes';
    return syntaxProblem(`"${word}" ${where} is no keyword. ${advice}`, place);
  }
  const code = text.codePointAt(offset)!;
  const character = String.fromCodePoint(code);
  if (`"'`.includes(character)) {
    return syntaxProblem(`the quotation ${where} is not closed, or has a bad escape`, place);
  }
  const number = code.toString(16).toUpperCase().padStart(4, '0');
  return syntaxProblem(`the character "${character}" (U+${number}) ${where} has no meaning there`, place);
}

function placeOf(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

function syntaxProblem(cause: string, place?: Record<string, unknown>): Problem {
  return new Problem('invalid', `The query is not valid SPARQL: ${cause.replace(/\.$/, '')}.`, place);
}
