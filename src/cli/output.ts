/** Results go to standard output; messages and progress to standard error. */

import type { Command } from 'commander';
import { messageOf, Problem } from '../problems/problem.js';
import { globalOptionsOf } from './options.js';

export const EXIT_CODES = { success: 0, failure: 1, badInput: 2, partial: 3 } as const;

/** Prints a result as JSON under `--json`, else in words. */
export function print<Result>(command: Command, result: Result, describe: (result: Result) => string): void {
  const text = globalOptionsOf(command).json ? JSON.stringify(result, undefined, 2) : inert(describe(result));
  if (text !== '') process.stdout.write(`${text}\n`);
}

export function printMessage(message: string): void {
  showProgress('');
  process.stderr.write(`${inert(message)}\n`);
}

export function printError(error: unknown, asJson: boolean): void {
  const isExpected = error instanceof Problem || (error instanceof Error && 'code' in error);
  const kind = error instanceof Problem ? error.kind : 'failure';
  if (asJson) printMessage(JSON.stringify({ error: kind, detail: messageOf(error) }));
  else printMessage(`ontoloom: ${!isExpected && error instanceof Error ? error.stack : messageOf(error)}`);
}

/** One line that rewrites itself, on a terminal only. */
export function showProgress(line: string): void {
  if (process.stderr.isTTY) {
    process.stderr.write(`\r\u001B[K${inert(line).slice(0, process.stderr.columns - 1)}`);
  }
}

export function formatTable(
  header: readonly string[],
  rows: readonly (readonly (string | number | null | undefined)[])[],
): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => String(cell ?? '').replace(/\s+/g, ' ')));
  const widths = header.map((_name, column) =>
    lines.reduce((width, line) => Math.max(width, line[column]?.length ?? 0), 0),
  );
  return lines
    .map((line) =>
      line
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** Harvested text must not send escape sequences to the terminal. */
function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
