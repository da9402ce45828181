/** Asks for a query's answer in the form that the command line wants, and prints it. */

import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { globalOptionsOf, layersOption } from './options.js';
import { formatTable, print, printMessage } from './output.js';

export interface AnswerOptions {
  readonly format?: string;
  readonly layers?: string;
}

interface Results {
  readonly head: { readonly vars?: string[] };
  readonly results?: { readonly bindings: Record<string, { value: unknown } | undefined>[] };
  readonly boolean?: boolean;
}

const RESULTS = 'application/sparql-results+json';

export function addAnswerOptions(command: Command): Command {
  return command
    .option(
      '--format <name>',
      'json, xml, csv, tsv or spreadsheet; for a graph turtle, ntriples, jsonld or rdfxml',
    )
    .addOption(layersOption());
}

/** Rows come as JSON, and a graph as Turtle unless `--json` is given. */
export function acceptHeader(command: Command): Record<string, string> {
  const graph = globalOptionsOf(command).json ? 'application/ld+json' : 'text/turtle';
  return { accept: `${graph}, application/json;q=0.9` };
}

/** Rows are printed as a table, unless a format was chosen. `explain` is asked why a table is empty. */
export async function printAnswer(
  command: Command,
  response: Response,
  explain?: () => Promise<string | undefined>,
): Promise<void> {
  const isChosen = command.opts<AnswerOptions>().format !== undefined || globalOptionsOf(command).json;
  if (!isChosen && response.headers.get('content-type')?.startsWith(RESULTS)) {
    const answer = (await response.json()) as Results;
    print(command, answer, tableOf);
    const reason = answer.results?.bindings.length === 0 && (await explain?.());
    if (reason) printMessage(reason);
  } else if (process.stdout.isTTY && !globalOptionsOf(command).json) {
    print(command, await response.text(), (text) => text.replaceAll('\r\n', '\n').trimEnd());
  } else if (response.body) {
    await pipeline(response.body, process.stdout, { end: false });
  }
}

function tableOf({ head: { vars = [] }, results, boolean }: Results): string {
  if (!results) return String(boolean);
  const cellOf = (value: unknown = ''): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return formatTable(
    vars,
    results.bindings.map((row) => vars.map((name) => cellOf(row[name]?.value))),
  );
}
