import type { Command } from 'commander';
import type { NewToken } from '../../api/providers.js';
import { callApi } from '../connect.js';
import type { ListenOptions } from '../options.js';
import { addListenOptions, settingsOf } from '../options.js';
import { print } from '../output.js';

export function addServeCommands(program: Command): void {
  addListenOptions(program.command('serve'), '8080')
    .description('run the server: scheduled crawls, the API and the web app')
    .action(serve);

  program
    .command('admin-token')
    .description("replace the operator's token")
    .action(async (_options, command: Command) => {
      const reply = await callApi<NewToken>(command, 'POST', '/api/admin-token', { mayCreate: true });
      print(command, reply, ({ token }) => token);
    });
}

async function serve(_options: unknown, command: Command): Promise<void> {
  const { runServer } = await import('../run-server.js');
  await runServer(await settingsOf(command), async ({ loom, server }) => {
    const adminToken = await loom.tokens.ensureAdminToken();
    print(command, { url: server.url, adminToken }, ({ url }) => {
      const tokenLine = adminToken ? `\nThe admin token, shown only this once: ${adminToken}` : '';
      return `Ontoloom is listening on ${url}${tokenLine}`;
    });
  });
}

export function addDemoCommands(program: Command): void {
  addListenOptions(program.command('demo'), 'a free one')
    .description('harvest four small bundled sites into a temporary folder, and serve the result')
    .action(async (options: ListenOptions, command: Command) => {
      const { runDemo } = await import('../demo.js');
      await runDemo(options, command);
    });
}
