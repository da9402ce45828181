import { basename, extname } from 'node:path';
import type { Command } from 'commander';
import type { OntologyView, RulesView, StoredRules } from '../../api/ontologies.js';
import { callApi, withClient } from '../connect.js';
import { formatTable, print, printMessage } from '../output.js';

const pathOf = (collection: 'ontologies' | 'rules', name: string): string =>
  `/api/${collection}/${encodeURIComponent(name)}`;

export function addOntologyCommands(program: Command): void {
  const ontology = program.command('ontology').description("manage the operator's ontologies and rules");

  ontology
    .command('list')
    .description('list the installed ontologies and rules')
    .action(async (_options, command: Command) => {
      const installed = await withClient(command, async (client) => ({
        ontologies: await client.json<OntologyView[]>('GET', '/api/ontologies'),
        rules: await client.json<RulesView[]>('GET', '/api/rules'),
      }));
      print(command, installed, ({ ontologies, rules }) => {
        const rows = ontologies.map(({ name, triples, classes, properties }) => [
          name,
          triples,
          classes,
          properties,
        ]);
        const ruleNames = rules.map(({ name }) => name).join(', ') || 'none';
        return `${formatTable(['Name', 'Triples', 'Classes', 'Properties'], rows)}\n\nRules: ${ruleNames}`;
      });
    });

  ontology
    .command('add')
    .alias('put')
    .description('install or replace an ontology, or a file of F-logic rules (.flogic)')
    .argument('<file>')
    .option('--name <name>', "its name (default: the file's, without the extension)")
    .action(add);

  ontology
    .command('remove')
    .alias('delete')
    .description('remove an ontology, or rules, with all that was inferred from it')
    .argument('<name>')
    .option('--rules', 'the name is that of rules')
    .action(async (name: string, { rules }: { rules?: boolean }, command: Command) => {
      await callApi(command, 'DELETE', pathOf(rules ? 'rules' : 'ontologies', name));
      print(command, { name }, () => `Removed ${name}`);
    });
}

async function add(
  file: string,
  { name = basename(file, extname(file)) }: { name?: string },
  command: Command,
): Promise<void> {
  const { isRulesFile, mediaTypeOfFile, readTextFile } = await import('../../rdf/files.js');
  const body = await readTextFile(file);
  if (isRulesFile(file)) {
    const stored = await callApi<StoredRules>(command, 'PUT', pathOf('rules', name), {
      body,
      mayCreate: true,
    });
    return print(
      command,
      stored,
      ({ rules }) => `Installed ${name}: ${rules} ${rules === 1 ? 'rule' : 'rules'}`,
    );
  }
  const headers = { 'content-type': `${mediaTypeOfFile(file, body)}; charset=utf-8` };
  const stored = await callApi<OntologyView>(command, 'PUT', pathOf('ontologies', name), {
    body,
    headers,
    mayCreate: true,
  });
  for (const { message } of stored.diagnostics) printMessage(message);
  print(
    command,
    stored,
    ({ triples, classes, properties }) =>
      `Installed ${name}: ${triples} triples, ${classes} classes, ${properties} properties`,
  );
}
