import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import type {
  ExampleValues,
  LearnRequest,
  ReadItem,
  SavedWrapper,
  WrapperTrial,
  WrapperView,
} from '../../api/wrappers.js';
import { Problem } from '../../problems/problem.js';
import { yamlFault } from '../../problems/syntax-faults.js';
import type { Client } from '../client.js';
import { providerPath } from '../client.js';
import { callApi, withClient } from '../connect.js';
import { followCrawl } from '../crawl-report.js';
import { collect } from '../options.js';
import { formatTable, print, printMessage } from '../output.js';
import { readText } from '../read-text.js';

interface LearnOptions extends Pick<LearnRequest, 'name' | 'class' | 'key' | 'locale'> {
  readonly provider?: string;
  readonly value?: string[];
  readonly examples?: string;
  readonly save?: boolean;
}

const PROVIDER = [
  '--provider <id>',
  "work on this provider's kept pages, named by URL, in place of files",
] as const;

export function addWrapperCommands(program: Command): void {
  const wrapper = program.command('wrapper').description('turn pages made from one template into facts');

  wrapper
    .command('learn')
    .description('print a wrapper learned from examples, or a draft if there are none')
    .argument('[pages...]', 'files of one template; the values are on the first')
    .option(...PROVIDER)
    .option('--value <field=text>', 'a value that the first page shows (repeatable)', collect)
    .option('--examples <file>', 'a YAML list of examples, each with a url or file and its values or records')
    .option('--name <name>', "the wrapper's name", 'wrapper')
    .option('--class <class>', 'what the pages describe, such as schema:Book')
    .option('--key <field>', 'the field whose value identifies a thing, such as an ISBN')
    .option('--locale <tag>', 'how the pages write numbers and dates, such as de-DE')
    .option('--save', 'save it for the provider')
    .action(learn);

  wrapper
    .command('test')
    .description('show what a wrapper reads, without saving it')
    .argument('<wrapper>', "the wrapper's YAML file")
    .argument('[pages...]', 'files; with --provider, URLs, or none for a sample')
    .option(...PROVIDER)
    .option('--facts', 'print N-Triples')
    .action(test);

  wrapper
    .command('save <provider> <wrapper>')
    .alias('add')
    .description("save a wrapper's YAML file for a provider, and extract its pages again")
    .action(async (provider: string, file: string, _options, command: Command) => {
      const text = await readText(file);
      const { parseDocument } = await import('yaml');
      const name = parseDocument(text).get('name');
      const saved = await withClient(command, (client) =>
        save(client, provider, typeof name === 'string' ? name : 'unnamed', text),
      );
      print(command, saved, describeSaved);
    });

  wrapper
    .command('list <provider>')
    .description("list a provider's wrappers, with what is broken or was repaired")
    .action(async (provider: string, _options, command: Command) => {
      const list = await callApi<WrapperView[]>(command, 'GET', wrappersPath(provider));
      const rows = list.map(({ name, status, faults, repairs }) => {
        const notes = [
          ...faults.map(({ message }) => message),
          ...repairs.flatMap(({ fields }) => fields.map((field) => `${field} was learned again.`)),
        ];
        return [name, status, notes.join(' ')];
      });
      print(command, list, () => formatTable(['name', 'status', 'notes'], rows));
    });

  wrapper
    .command('delete <provider> <name>')
    .alias('remove')
    .description('delete a wrapper and its facts')
    .action(async (provider: string, name: string, _options, command: Command) => {
      await callApi(command, 'DELETE', wrappersPath(provider, name));
      print(command, { deleted: name }, () => `Deleted ${name}.`);
    });
}

async function learn(pages: string[], options: LearnOptions, command: Command): Promise<void> {
  const { provider, value = [], name, locale } = options;
  if (options.save && !provider) throw new Problem('invalid', '--save needs --provider.');
  const [first] = pages;
  if (value.length > 0 && !first) throw new Problem('invalid', 'Name the page that shows the values.');
  const examples = [
    ...(first && value.length > 0 ? [{ url: first, values: valuesOf(value) }] : []),
    ...(options.examples ? await readExamples(options.examples) : []),
  ];
  const addressOf = (page: string): string => (provider ? page : pathToFileURL(page).href);
  const json: LearnRequest = {
    name,
    locale,
    class: options.class,
    key: options.key,
    examples: examples.map((example) => ({ ...example, url: addressOf(example.url) })),
    like: provider && first,
    pages: provider ? undefined : await readPages([...examples.map(({ url }) => url), ...pages]),
  };
  const work = async (client: Client): Promise<WrapperTrial> => {
    const learned = await client.json<WrapperTrial>('POST', wrappersPath(provider, 'learn'), { json });
    if (options.save && provider) {
      printMessage(describeSaved(await save(client, provider, name, learned.text)));
    }
    return learned;
  };
  const trial = await withClient(command, work, { mayCreate: !provider });
  report(trial);
  print(command, trial, ({ text }) => text.trimEnd());
}

async function test(
  file: string,
  pages: string[],
  { provider, facts }: { provider?: string; facts?: boolean },
  command: Command,
): Promise<void> {
  const text = await readText(file);
  const json = provider
    ? { text, urls: pages.length > 0 ? pages : undefined }
    : { text, pages: await readPages(pages) };
  const path = wrappersPath(provider, 'test');
  const trial = await callApi<WrapperTrial>(command, 'POST', path, { json, mayCreate: !provider });
  report(trial);
  const lines = trial.pages.flatMap((page) =>
    facts
      ? page.facts
      : [
          page.url,
          ...(page.items.length > 0 ? page.items.flatMap((item) => linesOf(item, '  ')) : ['  does not fit']),
        ],
  );
  print(command, trial, () => lines.join('\n'));
}

/** Waits for all the facts. Saving the same text again extracts nothing, and gives the final count. */
async function save(client: Client, provider: string, name: string, body: string): Promise<SavedWrapper> {
  const put = (): Promise<SavedWrapper> =>
    client.json('PUT', wrappersPath(provider, name), {
      body,
      headers: { 'content-type': 'application/yaml' },
    });
  const saved = await put();
  if (saved.crawlId === undefined) return saved;
  await followCrawl(client, saved.crawlId);
  return put();
}

function describeSaved({ name, pagesRead }: SavedWrapper): string {
  return `Saved ${name}. It read ${pagesRead} ${pagesRead === 1 ? 'page' : 'pages'}.`;
}

function wrappersPath(provider: string | undefined, name?: string): string {
  return `${provider ? providerPath(provider) : '/api'}/wrappers${name ? `/${encodeURIComponent(name)}` : ''}`;
}

function valuesOf(pairs: readonly string[]): ExampleValues {
  const values = new Map<string, string[]>();
  for (const pair of pairs) {
    const [, field, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!field) {
      throw new Problem('invalid', `--value needs a field and a text, as in title=Emma, not "${pair}".`);
    }
    values.set(field, [...(values.get(field) ?? []), ...(text ? [text] : [])]);
  }
  return Object.fromEntries(values);
}

async function readExamples(file: string): Promise<NonNullable<LearnRequest['examples']>> {
  const { parseDocument } = await import('yaml');
  // The failsafe schema keeps 007 and 9.50 as they were typed.
  const document = parseDocument(await readText(file), { schema: 'failsafe' });
  const [error] = document.errors;
  if (error) throw new Problem('invalid', `Line ${error.linePos?.[0].line} of ${file}: ${yamlFault(error)}.`);
  const examples = [document.toJS()].flat() as NonNullable<LearnRequest['examples']>;
  if (examples.every((example) => typeof example?.url === 'string')) return examples;
  throw new Problem('invalid', `${file} must list examples, each with a url and its values.`);
}

async function readPages(files: readonly string[]): Promise<LearnRequest['pages']> {
  if (files.length === 0) throw new Problem('invalid', 'Name some files, or a provider with --provider.');
  const url = files.find((file) => /^https?:/.test(file));
  if (url) throw new Problem('invalid', `${url} is no file. To use a crawled page, add --provider.`);
  const pages = [...new Set(files)].map(async (file) => ({
    url: pathToFileURL(file).href,
    body: await readText(file),
    contentType: /\.xml$/i.test(file) ? 'application/xml' : 'text/html',
  }));
  return Promise.all(pages);
}

function report({ diagnostics, pages }: WrapperTrial): void {
  for (const { severity, message } of diagnostics) printMessage(`${severity}: ${message}`);
  for (const page of pages) {
    for (const { severity, message } of page.diagnostics) {
      printMessage(`${severity}: ${page.url}: ${message}`);
    }
  }
}

function linesOf(item: ReadItem, indent: string): string[] {
  return Object.entries(item).flatMap(([field, values]) =>
    values.flatMap((value) =>
      typeof value === 'string'
        ? `${indent}${field}: ${value}`
        : [`${indent}${field}:`, ...linesOf(value, `${indent}  `)],
    ),
  );
}
