/** CSV for spreadsheets, in which no text can become a formula. */

import { setImmediate } from 'node:timers/promises';
import { spreadsheetCell } from '../text/spreadsheet-cell.js';

const PIECE = /"(?<quoted>[^"]*(?:""[^"]*)*)"|(?<separators>[,\r\n]+)|[^,\r\n]+/g;

/** Some milliseconds' work, after which other requests get a turn. */
const PIECES_PER_TURN = 20_000;

/**
 * The byte order mark tells Excel that the text is UTF-8. Every cell is quoted, so that none is split
 * where the separator is taken to be a semicolon.
 */
export async function toSpreadsheet(csv: Buffer): Promise<Buffer> {
  const parts: Buffer[] = [];
  const pieces = ['\uFEFF'];
  for (const { 0: piece, groups } of csv.toString().matchAll(PIECE)) {
    pieces.push(groups?.separators ?? spreadsheetCell(groups?.quoted ?? piece));
    if (pieces.length < PIECES_PER_TURN) continue;
    parts.push(Buffer.from(pieces.splice(0).join('')));
    await setImmediate();
  }
  return Buffer.concat([...parts, Buffer.from(pieces.join(''))]);
}
