import type { Command } from 'commander';
import type { NewToken, ProviderChange, ProviderView, RegisteredProvider } from '../../api/providers.js';
import { changeProvider } from '../change-provider.js';
import { providerPath } from '../client.js';
import { callApi, withClient } from '../connect.js';
import { addUrlPatternOptions, splitCommas } from '../options.js';
import { formatTable, print } from '../output.js';

export function addProviderCommands(program: Command): void {
  const provider = program.command('provider').description('register, approve, change and delete providers');

  addChoices(provider.command('add'))
    .description('register a provider, which a server then crawls on schedule')
    .argument('<index>', 'the URL of a list of pages, a sitemap, a feed or a catalogue')
    .requiredOption('--name <name>', "the provider's name")
    .requiredOption('--email <address>', 'seen only by the operator')
    .action(async (index: string, options: ProviderChange, command: Command) => {
      const json = { ...options, index };
      const added = await callApi<RegisteredProvider>(command, 'POST', '/api/providers', {
        json,
        mayCreate: true,
      });
      print(
        command,
        added,
        ({ id, status, token }) => `${id} is ${status}. Its token, shown only this once: ${token}`,
      );
    });

  provider
    .command('list')
    .description('list the providers')
    .action(async (_options, command: Command) => {
      const list = await callApi<ProviderView[]>(command, 'GET', '/api/providers');
      print(command, list, tableOf);
    });

  addChoices(provider.command('change <id>'))
    .description("change a provider's registration")
    .option('--index <url>', 'the URL of its index')
    .option('--name <name>', "the provider's name")
    .option('--email <address>', 'seen only by the operator')
    .option('--no-discover', 'the URL is that of an index')
    .option('--no-render', 'read the pages as they are served')
    .action(change);

  provider
    .command('approve <id>')
    .description('make a pending or suspended provider active')
    .action((id: string, _options, command: Command) => change(id, { status: 'active' }, command));

  provider
    .command('suspend <id>')
    .description('stop crawling a provider, and keep its facts')
    .action((id: string, _options, command: Command) => change(id, { status: 'suspended' }, command));

  provider
    .command('token <id>')
    .description("replace a provider's token")
    .action(async (id: string, _options, command: Command) => {
      const path = `${providerPath(id)}/token`;
      const reply = await callApi<NewToken>(command, 'POST', path);
      print(command, reply, ({ token }) => token);
    });

  provider
    .command('delete <id>')
    .alias('remove')
    .description('delete a provider with all its facts')
    .action(async (id: string, _options, command: Command) => {
      await callApi(command, 'DELETE', providerPath(id));
      print(command, { deleted: id }, () => `Deleted ${id} and its facts.`);
    });
}

function addChoices(command: Command): Command {
  return addUrlPatternOptions(command)
    .option('--schedule <when>', 'daily, weekly, manual, an interval such as 6h, or cron in UTC')
    .option('--ontology <name>', "where the names in the pages' annotations resolve")
    .option('--extractors <names>', 'only these, separated by commas', splitCommas)
    .option('--discover', "the URL is a site's address: find its pages")
    .option('--render', "run the pages' scripts in a browser first");
}

async function change(id: string, json: ProviderChange, command: Command): Promise<void> {
  const changed = await withClient(command, (client) => changeProvider(client, id, json));
  print(command, changed, (provider) => tableOf([provider]));
}

function tableOf(providers: readonly ProviderView[]): string {
  return formatTable(
    ['id', 'name', 'status', 'schedule', 'next crawl', 'index'],
    providers.map(({ id, name, status, schedule, nextCrawlAt, index }) => [
      id,
      name,
      status,
      schedule,
      nextCrawlAt,
      index,
    ]),
  );
}
