/** The tools that take an assistant's own words or query. */

import { z } from 'zod';
import { LayersChoice } from '../../api/members.js';
import { SearchRequest } from '../../api/search.js';
import { askedBy } from '../asker.js';
import type { Call } from '../route.js';
import { restOf } from './fit.js';
import { readPart, withNotes } from './query-answer.js';
import type { Tool } from './tool.js';
import { Offset, tool } from './tool.js';

const SPARQL_DESCRIPTION = `Runs a read-only SPARQL 1.1 query, and gives SPARQL JSON results or Turtle. Use it to count, rank and join. The usual prefixes need no declaration.
- Find things by words, whatever their case, accents and endings: ?who ol:searchNames "ann weaver" looks in names, and (?thing ?score) ol:search "silk" also in the text of each thing's own page. Pages are hits too, so add a class.
- The page and site of a fact: GRAPH ?g { … } ?g prov:wasDerivedFrom ?page ; prov:wasAttributedTo ?site.
- A thing may have several names and dates, so use COUNT(DISTINCT ?thing) and group by the thing. The answer names each IRI.
- GROUP_CONCAT and SUM give nothing if one row lacks their variable. After OPTIONAL, use COALESCE.
- A date may be a year, a day or a time: STRSTARTS(STR(?date), "2024") suits all.`;

export function sparqlTool(call: Call): Tool {
  const { sparql } = call.loom;
  return tool({
    name: 'sparql',
    description: SPARQL_DESCRIPTION,
    input: z.strictObject({ query: z.string(), offset: Offset, layers: LayersChoice }),
    async run({ query, offset, layers }) {
      const part = await readPart(call, {
        offset,
        options: askedBy(call, layers),
        answer: (options) => sparql.query(query, options),
        whyEmpty: (options) => sparql.whyEmpty(query, options),
      });
      const { length, total, what, whyEmpty } = part;
      return {
        length,
        write: (shown, shorten) =>
          withNotes(part.first(shown, shorten), { ...restOf(what, { offset, shown, total }), whyEmpty }),
      };
    },
  });
}

export function searchTool(call: Call): Tool {
  const { q, ...choices } = SearchRequest.shape;
  const lastOffset = choices.offset.unwrap().maxValue!;
  return tool({
    name: 'search',
    description:
      'Finds things (entities) by their names, and pages by their title and text, with the passage that matches. ' +
      "Give a few telling words, not a question. For the facts of a hit, pass its IRI to describe, and for a page's text, to read_page.",
    input: z.strictObject({ query: q, ...choices }),
    async run({ query, layers, ...choice }) {
      const found = await call.loom.search.find(query, { ...choice, layers: askedBy(call, layers).layers });
      const hits = found.hits.map((hit) => ({ ...hit, score: Number(hit.score.toFixed(2)) }));
      return {
        length: hits.length,
        write(shown) {
          const hasMore = found.hasMore || shown < hits.length;
          const nextOffset = choice.offset + shown;
          const rest =
            nextOffset > lastOffset
              ? { more: 'For all the hits, use ol:search in sparql.' }
              : { more: `For the next hits, call again with offset=${nextOffset}.`, nextOffset };
          return { ...(hasMore && rest), ...found, hits: hits.slice(0, shown), hasMore };
        },
      };
    },
  });
}
