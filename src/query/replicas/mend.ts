/** The rewrites that need a full parse. Few queries call for one, so the parser is loaded on demand. */

import type { Job } from '../engine.js';
import { tokenize } from '../tokens.js';

const OPERATOR = /(?:\s|#[^\n\r]*[\n\r])*[-*/]/y;

export async function mend({ text, hasIntricateGraph }: Job): Promise<string> {
  const calculates = mayCalculate(text);
  if (!calculates && !hasIntricateGraph) return text;
  const { generateQuery, parseQuery } = await import('../syntax.js');
  // What Oxigraph reads beyond the standard cannot be mended, so it is refused here and not answered wrongly.
  let tree = parseQuery(text);
  if (calculates) tree = (await import('./arithmetic.js')).mendArithmetic(tree);
  return hasIntricateGraph ? (await import('./graph-scope.js')).scopeGraphs(tree) : generateQuery(tree);
}

/** Whether a variable, a number or a bracket is followed by a minus, times or division sign. */
function mayCalculate(text: string): boolean {
  if (!text.includes('(')) return false;
  return tokenize(text).some(({ kind, text: word, start, end }) => {
    const isNumber = kind === 'word' ? /^E?\d+$/.test(word) : text.startsWith('^^', start - 2);
    OPERATOR.lastIndex = end;
    return (kind === 'variable' || word === ')' || isNumber) && OPERATOR.test(text);
  });
}
