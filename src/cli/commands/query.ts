import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { isFLogic } from '../../api/query-language.js';
import { Problem } from '../../problems/problem.js';
import type { AnswerOptions } from '../answer.js';
import { acceptHeader, addAnswerOptions, printAnswer } from '../answer.js';
import { withClient } from '../connect.js';
import { print } from '../output.js';
import { readText } from '../read-text.js';
import { whyEmpty } from '../why-empty.js';

interface QueryOptions extends AnswerOptions {
  readonly file?: string;
  readonly ontology?: string;
  readonly showSparql?: boolean;
  readonly showPlan?: boolean;
}

export function addQueryCommands(program: Command): void {
  addAnswerOptions(program.command('query'))
    .description('answer a SPARQL or F-logic query')
    .argument('[text]', 'the query, or a file that holds it; without it, or with "-", standard input')
    .option('--file <path>', 'read the query from this file')
    .option('--ontology <name>', 'where the names in F-logic resolve (default: ka)')
    .option('--show-sparql', 'print the SPARQL that an F-logic query compiles to, and run nothing')
    .option('--show-plan', 'print the steps by which a SPARQL query would be answered, and run nothing')
    .action(async (text: string | undefined, options: QueryOptions, command: Command) => {
      const query = await readQuery(text, options.file);
      const { format, layers, ontology, showSparql, showPlan } = options;
      if (showSparql && !isFLogic(query)) {
        throw new Problem('invalid', '--show-sparql is for F-logic, which starts with FORALL.');
      }
      if (showPlan && isFLogic(query)) {
        throw new Problem(
          'invalid',
          '--show-plan is for SPARQL. --show-sparql gives the SPARQL of an F-logic query.',
        );
      }

      const request = {
        query: { format, layers, ontology, show: showSparql ? 'sparql' : showPlan ? 'plan' : undefined },
        body: query,
        headers: {
          ...acceptHeader(command),
          'content-type': isFLogic(query) ? 'text/plain' : 'application/sparql-query',
        },
      };
      await withClient(
        command,
        async (client) => {
          const response = await client.send('POST', isFLogic(query) ? '/flogic' : '/sparql', request);
          if (showSparql) print(command, { sparql: await response.text() }, ({ sparql }) => sparql.trimEnd());
          else if (showPlan) print(command, { plan: await response.text() }, ({ plan }) => plan.trimEnd());
          else if (isFLogic(query)) await printAnswer(command, response);
          else {
            await printAnswer(command, response, async () => (await whyEmpty(client, query, layers))?.reason);
          }
        },
        { asksQueries: !showSparql },
      );
    });
}

async function readQuery(text: string | undefined, file: string | undefined): Promise<string> {
  if (text !== undefined && file !== undefined) {
    throw new Problem('invalid', 'Give a query or --file, not both.');
  }
  if (text === undefined && file === undefined && process.stdin.isTTY) {
    throw new Problem('invalid', 'Give a query, as in: ontoloom query "SELECT * { ?s ?p ?o } LIMIT 5"');
  }
  if (text === undefined) return readText(file ?? '-');
  return text === '-' || /^[^\s{]+\.(?:rq|sparql|flogic)$/i.test(text) || existsSync(text)
    ? readText(text)
    : text;
}
