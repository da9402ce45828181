/** Regular expressions that find a text in spellings. The server's own LCASE differs from the standard's. */

import { spellText } from '../stored-terms.js';
import { requireListed } from './conditions.js';

/** Keeps a match from beginning inside an escape. */
export const AT_CHARACTER = String.raw`(?<![~\n])(?<![~\n].)`;

/** How sigma is lowered depends on its neighbours, and İ becomes an i and this dot. */
const IRREGULAR = /σ|ς|\u0307/;
const LAST_CASED_CHARACTER = 0x1ffff;

let capitals: Map<string, string[]> | undefined;

export function patternFor(text: string): string {
  return spellText(text).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** Matches whatever gives the text when it is lowered. `isOpenEnded` if more may follow it. */
export function loweredPatternFor(text: string, isOpenEnded: boolean): string {
  requireListed(!IRREGULAR.test(text));
  const characters = Array.from(text);
  const choices = characters.map((character, place) => {
    const sources = [...capitalsOf(character), ...(character === character.toLowerCase() ? [character] : [])];
    if (character === 'i' && isOpenEnded && place === characters.length - 1) sources.push('İ');
    return sources.length > 0 ? `(?:${sources.map(patternFor).join('|')})` : '(?!)';
  });
  return choices.join('');
}

function capitalsOf(small: string): string[] {
  if (!capitals) {
    capitals = new Map();
    for (let code = 0; code <= LAST_CASED_CHARACTER; code++) {
      const character = String.fromCodePoint(code);
      const lowered = character.toLowerCase();
      if (lowered !== character) capitals.set(lowered, [...(capitals.get(lowered) ?? []), character]);
    }
  }
  return capitals.get(small) ?? [];
}
