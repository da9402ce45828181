/**
 * Without GROUP BY, an aggregate gives one row even if nothing matches: a count of 0. Oxigraph drops that
 * row where it sees from the text alone that nothing can match, as with `FILTER(false)` or the empty
 * VALUES that a SERVICE leaves. So the pattern gets an alternative that is empty only in the data.
 */

import { Draft } from '../draft.js';

const AGGREGATE = /\b(?:COUNT|SUM|AVG|MIN|MAX|SAMPLE|GROUP_CONCAT)\b/i;
const MAY_BE_EMPTY = /FILTER|VALUES|LIMIT/i;
const NO_MATCH = `{ ${'<urn:ontoloom:nothing> '.repeat(3)}}`;

export function keepEmptyAggregates(text: string): string {
  if (!AGGREGATE.test(text) || !MAY_BE_EMPTY.test(text)) return text;
  const query = new Draft(text);
  const { tokens } = query;
  for (const [position, token] of tokens.entries()) {
    const isSelect = position === 0 || tokens[position - 1]!.text === '{';
    if (!isSelect || token.text !== 'SELECT') continue;
    const end = position === 0 ? tokens.length : query.closerOf(position - 1);
    const opener = query.findOutside('{', position, end);
    const closer = query.closerOf(opener);
    if (closer >= end || tokens[closer + 1]?.text === 'GROUP') continue;
    if (!tokens.slice(position, opener).some((word) => word.kind === 'word' && AGGREGATE.test(word.text))) {
      continue;
    }
    query.insert(tokens[opener]!.start, '{ ');
    query.insert(tokens[closer]!.end, ` UNION ${NO_MATCH} }`);
  }
  return query.toString();
}
