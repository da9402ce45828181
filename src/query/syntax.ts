/** SPARQL text to a syntax tree and back, through Traqula. */
import { Generator } from '@traqula/generator-sparql-1-2';
import { Parser } from '@traqula/parser-sparql-1-2';
import { messageOf, Problem } from '../problem.js';
import { PREFIXES } from '../rdf/vocabulary.js';
import { tooIntricate } from './limits.js';

export type QueryTree = Extract<ReturnType<Parser['parse']>, { type: 'query' }>;

let parser: Parser | undefined;
let generator: Generator | undefined;

/** The usual prefixes need no declaration. Prefixed names stay as they were written. */
export function parseQuery(text: string): QueryTree {
  const tree = parse(text);
  if (tree.type === 'query') return tree;
  throw new Problem('invalid', 'This is not a query. Write a SELECT, ASK, CONSTRUCT or DESCRIBE.');
}

export function generateQuery(tree: QueryTree): string {
  generator ??= new Generator();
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

function parse(text: string): ReturnType<Parser['parse']> {
  parser ??= new Parser(PARSER_OPTIONS);
  try {
    return parser.parse(text);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw error instanceof RangeError ? tooIntricate() : syntaxProblem(messageOf(error).slice(0, 300));
  }
}

function syntaxProblem(cause: string, place?: Record<string, unknown>): Problem {
  return new Problem('invalid', `The query is not valid SPARQL: ${cause.replace(/\.$/, '')}.`, place);
}
