/** SPARQL text to a syntax tree and back, through Traqula. */

import type * as Generation from '@traqula/generator-sparql-1-2';
import type * as Parsing from '@traqula/parser-sparql-1-2';
import { messageOf, Problem } from '../problem.js';
import { PREFIXES } from '../rdf/vocabulary.js';
import { notAQuery, tooIntricate } from './limits.js';
import { onDemand } from './on-demand.js';
import { tokenize } from './tokens.js';

type Tree = ReturnType<Parsing.Parser['parse']>;
export type QueryTree = Extract<Tree, { type: 'query' }>;

const parsing = onDemand<typeof Parsing>('@traqula/parser-sparql-1-2');
const generation = onDemand<typeof Generation>('@traqula/generator-sparql-1-2');
let parser: Parsing.Parser | undefined;
let generator: Generation.Generator | undefined;

/** The usual prefixes need no declaration. Prefixed names stay as they were written. */
export function parseQuery(text: string): QueryTree {
  const tree = parse(text);
  if (tree.type === 'query') return tree;
  throw notAQuery();
}

/** Throws what is wrong with a query that an engine has refused, which the parser says better. */
export function checkQuery(text: string): void {
  parseQuery(text);
  const broken = tokenize(text).find((token) => token.kind === 'iri' && /%(?![\da-f]{2})/i.test(token.text));
  if (!broken) return;
  const cause = `the IRI ${broken.text.slice(0, 200)} has a "%" without two hex digits. Write a percent sign as %25`;
  throw syntaxProblem(cause, placeOf(text, broken.start));
}

export function generateQuery(tree: QueryTree): string {
  generator ??= new (generation().Generator)();
  return generator.generate(tree);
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

function parse(text: string): Tree {
  parser ??= new (parsing().Parser)(PARSER_OPTIONS);
  try {
    return parser.parse(text);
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
  const cause = `the prefix "${prefix.slice(0, 50)}" is unknown. Declare it first: PREFIX ${prefix.slice(0, 50)}: <…>`;
  return syntaxProblem(cause, use && placeOf(text, use.start));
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
