import type { Command } from 'commander';
import type { NewToken } from '../../api/providers.js';
import { withClient } from '../connect.js';
import type { ListenOptions } from '../options.js';
import { addListenOptions, libraryOptionsOf } from '../options.js';
import { print } from '../output.js';

export function addServeCommands(program: Command): void {
  addListenOptions(program.command('serve'), '8080')
    .description('run the server: scheduled crawls, the API and the web app')
    .action(serve);

  program
    .command('admin-token')
    .description("replace the operator's token")
    .action(async (_options, command: Command) => {
      const reply = await withClient(command, (client) => client.json<NewToken>('POST', '/api/admin-token'));
      print(command, reply, ({ token }) => token);
    });
}

async function serve({ port, host, allowHost = [] }: ListenOptions, command: Command): Promise<void> {
  const [{ runServer }, { loadSettings }] = await Promise.all([
    import('../run-server.js'),
    import('../../settings/settings.js'),
  ]);
  const options = libraryOptionsOf(command);
  const allowHosts = [...(await loadSettings(options)).allowHosts, ...allowHost];
  await runServer({ ...options, port, host, allowHosts }, async ({ loom, server }) => {
    const adminToken = await loom.tokens.ensureAdminToken();
    print(command, { url: server.url, adminToken }, ({ url }) => {
      const tokenLine = adminToken ? `\nThe admin token, shown only this once: ${adminToken}` : '';
      return `Ontoloom is listening on ${url}${tokenLine}`;
    });
  });
}
