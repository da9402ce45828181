/** SPARQL text to a syntax tree and back, through Traqula. */
import { Generator } from '@traqula/generator-sparql-1-2';
import { Parser } from '@traqula/parser-sparql-1-2';
import { messageOf, Problem } from '../problem.js';
import { PREFIXES } from '../rdf/vocabulary.js';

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

function parse(text: string): ReturnType<Parser['parse']> {
  parser ??= new Parser({
    lexerConfig: { positionTracking: 'onlyStart' },
    defaultContext: { prefixes: PREFIXES },
    parserConfig: {},
  });
  try {
    return parser.parse(text);
  } catch (error) {
    const cause = error instanceof RangeError ? 'it is nested too deeply' : messageOf(error).slice(0, 300);
    throw new Problem('invalid', `The query is not valid SPARQL: ${cause}`);
  }
}
