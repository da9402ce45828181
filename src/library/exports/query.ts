export type { Answer, AnswerOptions, QueryForm, QueryOptions, Row } from '../../query/sparql.js';
export { generateQuery, parseQuery, type QueryTree } from '../../query/syntax.js';
export { updateRefusal } from '../../query/limits.js';
