import type { Command } from 'commander';
import { templatePath, WHY_EMPTY_HEADER } from '../../api/plain-names.js';
import type { TemplateParameter, TemplateView } from '../../api/templates.js';
import { Problem } from '../../problems/problem.js';
import type { AnswerOptions } from '../answer.js';
import { acceptHeader, addAnswerOptions, printAnswer } from '../answer.js';
import { callApi, withClient } from '../connect.js';
import { formatTable, print, printMessage } from '../output.js';
import { readText } from '../read-text.js';

export function addTemplateCommands(program: Command): void {
  const template = program.command('template').description('list, run and manage query templates');

  template
    .command('list')
    .description('list the templates with their parameters; optional ones are in brackets')
    .action(async (_options, command: Command) => {
      print(command, await listTemplates(command), tableOf);
    });

  template
    .command('show <name>')
    .description("print a template's text")
    .action(async (name: string, _options, command: Command) => {
      const found = (await listTemplates(command)).find((each) => each.name === name);
      if (!found) {
        throw new Problem(
          'not-found',
          `There is no template "${name}". "ontoloom template list" shows them.`,
        );
      }
      print(command, found, ({ text }) => text.replaceAll('\r\n', '\n').trimEnd());
    });

  addAnswerOptions(template.command('run'))
    .description("print a template's answer")
    .argument('<name>', "the template's name")
    .argument('[values...]', 'each as parameter=value; repeat a parameter that takes several')
    .option('--page <number>', 'the page of the answer, counting from 1')
    .action(run);

  template
    .command('put <name> <file>')
    .alias('add')
    .description('add or replace a template from a .rq file, or with "-" from standard input')
    .action(async (name: string, file: string, _options, command: Command) => {
      const request = { body: await readText(file), headers: { 'content-type': 'application/sparql-query' } };
      const path = templatePath(name);
      const added = await callApi<TemplateView>(command, 'PUT', path, { ...request, mayCreate: true });
      print(command, added, () => tableOf([added]));
    });

  template
    .command('delete <name>')
    .alias('remove')
    .description('remove a template')
    .action(async (name: string, _options, command: Command) => {
      const path = templatePath(name);
      await callApi(command, 'DELETE', path);
      print(command, { deleted: name }, () => `Deleted ${name}.`);
    });
}

async function run(
  name: string,
  pairs: string[],
  options: AnswerOptions & { page?: string },
  command: Command,
): Promise<void> {
  const body = new URLSearchParams(pairs.map(splitPair));
  const request = { query: { ...options }, body, headers: acceptHeader(command) };
  const path = templatePath(name);
  await withClient(
    command,
    async (client) => {
      const response = await client.send('POST', path, request);
      await printAnswer(command, response);
      const reason = response.headers.get(WHY_EMPTY_HEADER);
      if (reason) printMessage(decodeURIComponent(reason));
      const next = /<([^>]*)>; rel="next"/.exec(response.headers.get('link') ?? '')?.[1];
      if (next) printMessage(`There are more rows: add --page ${new URL(next).searchParams.get('page')}.`);
    },
    { asksQueries: true },
  );
}

function splitPair(pair: string): [string, string] {
  const equals = pair.indexOf('=');
  if (equals < 1) throw new Problem('invalid', `Write a value as parameter=value, not as "${pair}".`);
  return [pair.slice(0, equals), pair.slice(equals + 1)];
}

function listTemplates(command: Command): Promise<TemplateView[]> {
  return callApi(command, 'GET', '/api/templates');
}

function usageOf({ name, required, multiple }: TemplateParameter): string {
  const usage = multiple ? `${name}...` : name;
  return required ? usage : `[${usage}]`;
}

function tableOf(templates: readonly TemplateView[]): string {
  return formatTable(
    ['name', 'parameters', 'summary'],
    templates.map(({ name, parameters, summary, error }) => [
      name,
      parameters.map(usageOf).join(' '),
      error === undefined ? summary : `Broken: ${error}`,
    ]),
  );
}
