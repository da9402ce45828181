/** The text that is searched and given to assistants. A missing title or date costs them more than a line too many. */

import type { Block } from './content.js';

/** Such as a date and a place, or the authors. */
const MOST_LINES_UNDER_TITLE = 2;
/** A line with more of its text in links is a row of buttons or tags. */
const MOST_LINKED = 0.5;

/** The main blocks, with the heading right above each and the lines between the first heading and the text. */
export function readableBlocks(blocks: readonly Block[]): Block[] {
  const title = blocks.findIndex(({ isMain }) => isMain);
  const body = blocks.findIndex(({ isMain }, row) => isMain && row > title);
  const hasSubtitle = blocks[title]?.kind === 'heading' && body - title - 1 <= MOST_LINES_UNDER_TITLE;
  return blocks.filter(({ isMain, veto, kind, linkDensity }, row) => {
    if (isMain || veto) return isMain;
    if (kind === 'heading') return blocks[row + 1]?.isMain;
    return hasSubtitle && row > title && row < body && kind === 'paragraph' && linkDensity <= MOST_LINKED;
  });
}
