/**
 * Publishers and people write "95% CI", "US$ 5" and "<i>E. coli</i>" into values. To LaTeX these start a comment,
 * a formula and a "¡", so the rest of a title would go in silence. Here they are escaped, as they were meant.
 */

/** The parser would read an entry in one, if it has just met an e-mail address. */
const COMMENT_LINE = /^[ \t]*%.*/gm;
/** An escaped character, a delimiter, or the start of an entry. */
const TOKEN = /\\[^]|[{}"]|^[ \t]*@\w+\s*[{(]/gm;
/** One that starts or ends its line is a comment after all. */
const BARE_PERCENT = /(?<=[^\s\\][ \t]{0,3})%(?![ \t]*\n)/g;
const BARE_DOLLAR = /(?<!\\)\$/g;
const DOLLAR_OF_A_PRICE = /(?<!\\)\$(?= ?\d)/;
const FORMULA_OR_SIGN = /\\LaTeX\b|\\.|\$[^$]*\$|[<>]/g;
const PROSE_FIELD = /\b(?:abstract|annot\w+|notes?|review|comment)\s*=\s*$/i;
const COMMANDS: Readonly<Record<string, string>> = {
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '\\LaTeX': 'LaTeX',
};

/** Keeps every line where it is. */
export function withPlainSigns(written: string): string {
  const source = written.replace(COMMENT_LINE, '').replace(/[^\S\n ]/g, ' ');
  let mended = '';
  let copied = 0;
  for (const [start, end] of valuesIn(source)) {
    const [before, value] = [source.slice(copied, start), escaped(source.slice(start, end))];
    mended += before + (PROSE_FIELD.test(before) ? withWordsTied(value) : value);
    copied = end;
  }
  return mended + source.slice(copied);
}

function escaped(value: string): string {
  let text = value.replace(BARE_PERCENT, '\\%');
  for (const dollar of [DOLLAR_OF_A_PRICE, BARE_DOLLAR]) {
    const hasOpenFormula = (text.match(BARE_DOLLAR)?.length ?? 0) % 2 === 1;
    if (hasOpenFormula) text = text.replace(dollar, '\\$$');
  }
  return text.replace(FORMULA_OR_SIGN, (found) => COMMANDS[found] ?? found);
}

/** The parser's time goes by the word. To it an en space is a letter, and `plainText` makes it a space again. */
function withWordsTied(prose: string): string {
  return prose.replace(
    /(\\[a-z]+ )|(?<=[\p{L}\d,.]) (?=[\p{L}\d])/giu,
    (_space, command?: string) => command ?? '\u2002',
  );
}

/** Where the values in braces or quotes start and end. Each entry starts anew, since the last may be broken. */
function* valuesIn(source: string): Generator<[start: number, end: number]> {
  let depth = 0;
  let start: number | undefined;
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (token.trimStart().startsWith('@')) [depth, start] = [0, undefined];
    else if (token === '{') depth++;
    else if (token === '}') depth--;

    if (start === undefined) {
      if ((token === '{' && depth === 1) || (token === '"' && depth === 0)) start = index;
    } else if (depth === 0 && token === (source[start] === '{' ? '}' : '"')) {
      yield [start, index];
      start = undefined;
    }
  }
}
