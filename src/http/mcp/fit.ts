/** Keeps an answer within a number of characters by leaving out whole items, so that it stays well-formed. */

import { Problem } from '../../problems/problem.js';

export type Shorten = (text: string) => string;

/** An answer that can be written with only the first of its items. */
export interface Listing {
  readonly length: number;
  /** Gives data to be sent as JSON, or text whose long parts it has passed through `shorten`. */
  write(shown: number, shorten: Shorten): unknown;
}

export interface Rest {
  readonly more?: string;
  readonly nextOffset?: number;
}

/** Below this, shortening would spoil IRIs and the answer's own notes. */
const SHORTEST_TEXT = 300;

export function fit(listing: Listing, maxLength: number): string {
  function textOf(shown: number, longest = Infinity): string {
    const shorten: Shorten = (text) => shortened(text, longest, 'SUBSTR in a sparql query gives them');
    const answer = listing.write(shown, shorten);
    if (typeof answer === 'string') return answer;
    return JSON.stringify(answer, (_key, value: unknown) =>
      typeof value === 'string' ? shorten(value) : value,
    );
  }

  // Doubling first, so that the work follows what fits, and not what there is.
  let [fitting, tooMany] = [0, listing.length + 1];
  while (tooMany - fitting > 1) {
    const shown = Math.min(2 * fitting + 1, (fitting + tooMany) >> 1);
    if (textOf(shown).length <= maxLength) fitting = shown;
    else tooMany = shown;
  }
  if (fitting > 0) return textOf(fitting);

  for (let longest = maxLength; longest >= SHORTEST_TEXT; longest >>= 1) {
    const text = textOf(Math.min(1, listing.length), longest);
    if (text.length <= maxLength) return text;
  }
  throw new Problem('over-limit', `Even one row has over ${maxLength} characters. Ask for fewer columns.`);
}

export function shortened(text: string, longest: number, advice: string): string {
  if (text.length <= longest) return text;
  const kept = text.slice(0, longest).replace(/\p{Cs}$/u, '');
  return `${kept}… [${text.length - kept.length} more characters: ${advice}]`;
}

/** Says how to get the items after those shown, if there are any. `parameter` is the tool's name for the offset. */
export function restOf(
  what: string,
  { offset, shown, total }: { offset: number; shown: number; total: number },
  parameter = 'offset',
): Rest {
  const nextOffset = offset + shown;
  if (nextOffset >= total) return {};
  const more = `These are ${what} ${offset + 1} to ${nextOffset} of ${total}. For the next, call again with ${parameter}=${nextOffset}.`;
  return { more, nextOffset };
}
