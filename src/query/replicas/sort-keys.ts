/**
 * Gives ORDER BY a total order. Oxigraph compares literals by value where it can and by their text where it
 * cannot, so that 9 < 10 < "5x" < 9, and likewise for times in several zones beside plain dates. Such a column
 * comes out in no order, or crashes the sort. So each key becomes one that keeps the standard's order:
 *
 * - numbers stay, and so do durations and dates before the year 0, whose text is in no order;
 * - other literals become text that sorts after all of those, and times are put in one zone first.
 */

import { xsd } from '../../rdf/vocabulary.js';
import { Draft } from '../draft.js';

const ORDER = /\bORDER\b/i;
const CLAUSE_ENDS = new Set(['LIMIT', 'OFFSET', 'VALUES', '}']);
/** Other functions give values of one kind. */
const GIVES_ANY_KIND = new Set(['COALESCE', 'IF', 'MIN', 'MAX', 'SAMPLE', 'STRDT']);
/** A key is written out several times, which is costly or wrong for one that has these. */
const UNREPEATABLE = new Set(['{', 'RAND']);

export function withTotalOrder(text: string): string {
  if (!ORDER.test(text)) return text;
  const query = new Draft(text);
  const { tokens } = query;
  let isInClause = false;
  for (let position = 0; position < tokens.length; position++) {
    const first = tokens[position]!;
    if (tokens[position - 1]?.text === 'ORDER') isInClause = true;
    else if (CLAUSE_ENDS.has(first.text)) isInClause = false;
    else if (isInClause && first.text !== 'ASC' && first.text !== 'DESC') {
      const opener = first.text === '(' ? position : position + 1;
      const end = first.kind === 'variable' ? position : query.closerOf(opener);
      const key = tokens.slice(position, end + 1);
      const head = key.find((token) => token.text !== '(');
      const mayBeMixed = head && (head.kind !== 'word' || GIVES_ANY_KIND.has(head.text));
      if (mayBeMixed && !key.some((token) => UNREPEATABLE.has(token.text))) {
        const span = { start: first.start, end: key.at(-1)!.end };
        query.replace(span, totalKey(text.slice(span.start, span.end)));
      }
      position = end;
    }
  }
  return query.toString();
}

/** Each branch fails for the terms that it is not meant for. The commonest come first. */
function totalKey(key: string): string {
  const inOneZone = `STRBEFORE(STR(ADJUST(${key}, "PT0S"^^${xsd('dayTimeDuration')})), "Z")`;
  const asText = `CONCAT("~", IF(DATATYPE(${key}) = ${xsd('dateTime')}, ${inOneZone}, STR(${key})))`;
  const other = `IF(isLiteral(${key}) && !REGEX(STR(${key}), "^[-P]"), ${asText}, ${key})`;
  return `(COALESCE(+${key}, CONCAT("~", ${key}, "\\u0000", LANG(${key})), ${other}))`;
}
