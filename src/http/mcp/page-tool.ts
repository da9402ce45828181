/** The tool with which an assistant reads what no extractor has made a fact of. */

import { z } from 'zod';
import type { Call } from '../route.js';
import { restOf } from './fit.js';
import type { Tool } from './tool.js';
import { Offset, tool } from './tool.js';

/** Lines, with long ones in parts that end at a space, so that any part fits an answer. */
const PASSAGE = /\S.{0,298}(?!\S)|\S{1,299}/gu;

export function pageTool({ loom }: Call): Tool {
  return tool({
    name: 'read_page',
    description:
      'Gives the main text of a harvested page or PDF. The facts hold only part of what pages say, so read the page ' +
      'when a fact is missing or a list may be incomplete.',
    input: z.strictObject({
      url: z.string().describe("The page's address, as search or a fact's source gave it."),
      offset: Offset,
    }),
    async run({ url, offset }) {
      const { text, ...page } = await loom.search.page(url);
      const all = text.match(PASSAGE) ?? [];
      const lines = all.slice(offset);
      const reason =
        all.length > 0
          ? `The offset is past the end: there are ${all.length} in all.`
          : 'No text was kept of it.';
      return {
        length: lines.length,
        write: (shown) => ({
          ...restOf('lines', { offset, shown, total: all.length }),
          ...page,
          lines: lines.slice(0, shown),
          whyEmpty: lines.length === 0 ? reason : undefined,
        }),
      };
    },
  });
}
