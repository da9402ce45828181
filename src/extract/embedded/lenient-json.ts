/** Reads the JSON in a script or a file, mending the slips that templates make. */

import { jsonrepair, JSONRepairError } from 'jsonrepair';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { asSentence, jsonFault, outOfPlace } from '../../problems/syntax-faults.js';
import { parseKeepingDigits } from '../../rdf/json-numbers.js';

export type Note = (severity: Diagnostic['severity'], code: string, message: string, offset?: number) => void;

/** What old habits put around a script's content, and the fence of a text that was pasted from Markdown. */
const OPENING_WRAPPER = /^\s*(?:(?:\/\/|\/\*)?\s*(?:<!\[CDATA\[|<!--|```[\w+-]*)(?:\s*\*\/)?\s*)+/;
const CLOSING_MARKS = [']]>', '-->', '*/', '/*', '//', ';', '```'];

const ENDS_WITH_WHOLE_VALUE = /(?:[}\]]|[^\\\s:[,]")\s*,?$/;
/** The time that a repair takes grows with the square of the length. */
const LONGEST_REPAIRED = 500_000;

/** Gives nothing where the text is beyond repair. */
export function parseLeniently(text: string, note: Note): unknown {
  if (text.trim() === '') return note('info', 'json-empty', 'It is empty.');
  try {
    return parseKeepingDigits(text);
  } catch (error) {
    const { fault, offset = 0 } = jsonFault(error);
    return parseRepaired(unwrapped(text), fault, offset, note);
  }
}

export function isCutOff(text: string): boolean {
  const structure = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, '');
  return structure.split(/[[{]/).length > structure.split(/[\]}]/).length;
}

/** `fault` and `offset` are what a strict parser found. */
function parseRepaired(text: string, fault: string, offset: number, note: Note): unknown {
  const refuse = (cause = fault, at = offset): void =>
    note('error', 'json-invalid', `It is not valid JSON, and was left out. ${asSentence(cause)}`, at);
  if (text.length > LONGEST_REPAIRED) return refuse();
  try {
    const json = parseKeepingDigits(repaired(text));
    // The library makes a string of anything that is no JSON at all.
    if (typeof json !== 'object') return refuse();
    if (endsInMidValue(text)) return refuse('it ends in the middle of a value', text.length);
    note('warning', 'json-repaired', `It is not valid JSON, and was repaired. ${asSentence(fault)}`, offset);
    return json;
  } catch (error) {
    if (!(error instanceof JSONRepairError)) return refuse();
    const stray = text[error.position];
    return refuse(stray ? outOfPlace(stray) : 'it ends too early', error.position);
  }
}

/** Closing such a text would state a shortened name or price. One that ends in a comment is none the worse for more. */
function endsInMidValue(text: string): boolean {
  return !ENDS_WITH_WHOLE_VALUE.test(text.slice(-100)) && repaired(`${text}0`) !== repaired(text);
}

/** The library joins several values into a list only where a comma or a line break parts them, or inside a list. */
function repaired(text: string): string {
  try {
    return jsonrepair(text);
  } catch (error) {
    const startsAnother =
      error instanceof JSONRepairError && /^\}\s*\{/.test(text.slice(text.lastIndexOf('}', error.position)));
    if (!startsAnother) throw error;
    return jsonrepair(`[${text}]`);
  }
}

/** Keeps every remaining character at its offset. */
function unwrapped(text: string): string {
  let rest = text.replace(OPENING_WRAPPER, (wrapper) => ' '.repeat(wrapper.length));
  for (;;) {
    const trimmed = rest.trimEnd();
    const mark = CLOSING_MARKS.find((candidate) => trimmed.endsWith(candidate));
    if (!mark) return trimmed;
    rest = trimmed.slice(0, -mark.length);
  }
}
