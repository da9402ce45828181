/** What a spreadsheet would read as a formula, after OWASP's list. A signed number is only a number. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** A quoted CSV cell that cannot become a formula. The quotes in `text` must be doubled already. */
export function spreadsheetCell(text: string): string {
  return FORMULA.test(text) && !NUMBER.test(text) ? `"'${text}"` : `"${text}"`;
}
