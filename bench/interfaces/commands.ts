/** Every command, each in a process of its own and with no server running. */

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Command } from 'commander';
import { createProgram } from '../../dist/cli/program.js';
import { runCommand, spawnServer } from '../../test/support/command.js';
import type { Face, Steps } from './face.js';
import { COUNT_TYPES, PAIRS, TEMPLATE, WRAPPER } from './input.js';

/** They need services, and bench/cluster times them. */
const CLUSTER_COMMANDS = ['worker', 'move'];

function namesOf({ commands }: Command): string[] {
  return commands.flatMap((command) =>
    command.commands.length > 0
      ? namesOf(command).map((name) => `${command.name()} ${name}`)
      : command.name(),
  );
}

export const commands: Face = async (input, data) => {
  const { book, bookUrl, file, minedClasses, staff } = input;
  const page = file('page.html', input.page.body);
  const ontology = file('kinds.ttl', input.ontology);
  const wrapper = file('book.yaml', WRAPPER);
  const exported = join(input.folder, 'site.ttl');
  const list = input.examples.map(({ label, text }, n) => `${label},${file(`example-${n}.txt`, text)}`);
  const allowed = ['--allow-host', input.catalogue.host];
  const replies: Record<string, string> = {};
  let server: Awaited<ReturnType<typeof spawnServer>>;

  const run = async (words: string[], env?: Record<string, string>): Promise<string> => {
    const { code, stdout, stderr } = await runCommand([...words, '--data', data], { env });
    if (code !== 0 && code !== 3) throw new Error(`${words.join(' ')}: ${stdout}${stderr}`);
    return stdout;
  };
  const step = (name: string, ...words: string[]): Steps => ({
    [name]: async () => (replies[name] = await run([...name.split(',')[0].split(' '), ...words])),
  });

  const steps: Steps = Object.assign(
    { 'bare Node': () => execFileSync(process.execPath, ['-e', '']) },
    step('--help'),
    { demo: async () => (await spawnServer(['demo'])).stop() },
    { serve: async () => (server = await spawnServer(['serve', '--data', data])) },
    step('query, through a server', 'ASK { ?s ?p ?o }'),
    { '(stop the server)': () => server.stop() },
    { 'admin-token': () => run(['admin-token'], { ONTOLOOM_ADMIN_TOKEN: '' }) },
    step('extract', page),
    step('reason', ontology),
    step('query', COUNT_TYPES),
    step('query, its plan', COUNT_TYPES, '--show-plan'),
    step('search', 'the', 'database'),
    step('describe', book(1)),
    step('why', book(1), 'a', 'schema:CreativeWork'),
    step('contradictions'),
    step('export'),
    step('backup', join(data, 'copy')),
    step('check'),
    step('template put', 'books', file('books.rq', TEMPLATE)),
    step('template list'),
    step('template show', 'books'),
    step('template run', 'books', 'part=1'),
    step('template delete', 'books'),
    step('crawl, unchanged', input.manual.index),
    ...['status', 'history', 'pages', 'changes'].map((name) => step(`harvest ${name}`, 'catalogue')),
    step('harvest page', 'catalogue', bookUrl(1)),
    step('harvest preview', page),
    step('wrapper learn', bookUrl(1), '--value', 'name=Volume 1', '--provider', 'catalogue'),
    step('wrapper test', wrapper, '--provider', 'catalogue'),
    step('wrapper save', 'catalogue', wrapper),
    step('wrapper list', 'catalogue'),
    step('wrapper delete', 'catalogue', 'book'),
    step('things list', 'catalogue'),
    step('things property', 'catalogue', staff.group, staff.field, 'description'),
    step('things kind', 'catalogue', staff.group, 'organization'),
    step('things undo', 'catalogue', staff.group),
    step('topics train', 'kinds', file('examples.csv', list.join('\n'))),
    step('topics list'),
    step('topics show', 'kinds'),
    step('topics delete', 'kinds'),
    step(
      'patterns learn',
      'schema:location',
      ...PAIRS.map((pair) => `${pair.subject}=${pair.object}`),
      '--name',
      'in',
    ),
    step('patterns list'),
    step('patterns show', 'in'),
    step('patterns approve', 'in', '{subject}, based in {object}'),
    step('patterns withdraw', 'in', 'all'),
    step('patterns delete', 'in'),
    step('corrections export', '--output', exported),
    step('corrections import', exported),
    step('corrections add', book(1), 'schema:isBasedOn', book(2), '--json'),
    step('corrections reject', book(1), 'schema:name', 'Volume 1', '--literal'),
    step('corrections rename', book(2), 'Second'),
    step('corrections move', minedClasses[0], minedClasses[1]),
    step('corrections merge', book(3), book(2)),
    step('corrections map', minedClasses[2], 'schema:Thing'),
    step('identity same', book(4), book(5)),
    step('identity different', book(1), book(2)),
    step('identity aliases', book(4)),
    step('identity doubts'),
    step('corrections list'),
    { 'corrections undo': () => run(['corrections', 'undo', JSON.parse(replies['corrections add'])[0].id]) },
    step('ontology add', ontology),
    step('ontology list'),
    step('ontology remove', 'kinds'),
    step('provider add', `${input.manual.origin}/none`, '--name', 'new', '--email', 'a@example.org'),
    step('provider list'),
    step('provider change', 'manual', '--schedule', 'weekly'),
    step('provider token', 'manual'),
    step('provider suspend', 'manual'),
    {
      'provider approve': () =>
        run(['provider', 'approve', 'manual'], { ONTOLOOM_ALLOW_HOSTS: input.manual.host }),
    },
    step('harvest cancel', 'manual'),
    { '(unlist)': input.unlistBooks },
    step('harvest start', 'catalogue', ...allowed),
    step('harvest confirm', 'catalogue'),
    step('changes'),
    step('provider delete', 'manual'),
  );
  return {
    offers: namesOf(createProgram()).filter((name) => !CLUSTER_COMMANDS.includes(name)),
    steps,
    close: async () => server?.stop(),
  };
};
