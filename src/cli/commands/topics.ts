import type { Command } from 'commander';
import { memberForFile } from '../../api/topic-sources.js';
import type { TopicExample, TopicModelView, TrainedTopics } from '../../api/topics.js';
import { Problem } from '../../problems/problem.js';
import type { Client } from '../client.js';
import { callApi, withClient } from '../connect.js';
import { EXIT_CODES, formatTable, print, printMessage, showProgress } from '../output.js';

const modelPath = (name: string): string => `/api/topics/${encodeURIComponent(name)}`;
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export function addTopicsCommands(program: Command): void {
  const topics = program
    .command('topics')
    .description('train, list and delete the models that give pages their topics');

  topics
    .command('train')
    .description('train a model from labelled pages, and show how well it does')
    .argument('<name>', "the model's name")
    .argument('<examples>', 'a folder with a subfolder for each topic, or a CSV of topics and URLs or files')
    .option('--dictionary <file>', 'terms that matter, on lines such as "Asthma: inhaler, peak flow"')
    .option('--dry-run', 'only evaluate: keep no model')
    .action(train);

  topics
    .command('list')
    .description('list the trained models')
    .action(async (_options, command: Command) => {
      const models = await callApi<TopicModelView[]>(command, 'GET', '/api/topics');
      print(command, models, () =>
        formatTable(
          ['name', 'examples', 'accuracy', 'topics'],
          models.map(({ name, examples, accuracy, labels }) => [
            name,
            examples,
            percent(accuracy),
            labels.join(', '),
          ]),
        ),
      );
    });

  topics
    .command('show <name>')
    .description("show a model's accuracy and confusion matrix")
    .action(async (name: string, _options, command: Command) => {
      const model = await callApi<TopicModelView>(command, 'GET', modelPath(name));
      print(command, model, describe);
    });

  topics
    .command('delete <name>')
    .alias('remove')
    .description('delete a model, and the topics that it gave')
    .action(async (name: string, _options, command: Command) => {
      await callApi(command, 'DELETE', modelPath(name));
      print(command, { deleted: name }, () => `Deleted ${name}.`);
    });
}

async function train(
  name: string,
  path: string,
  options: { dictionary?: string; dryRun?: boolean },
  command: Command,
): Promise<void> {
  const { readDictionary, readExamples, readTextFile, WEB_ADDRESS } = await import('../topic-files.js');
  const dictionary = options.dictionary === undefined ? undefined : readDictionary(options.dictionary);
  const sources = readExamples(path);
  const pages = sources.map(({ label, source }): TopicExample => {
    if (WEB_ADDRESS.test(source)) return { label, url: source };
    return { label, [memberForFile(source)]: readTextFile(source) };
  });
  const leaveOut = (source: string, reason: string): void => {
    printMessage(`Left out ${source}: ${reason}`);
    process.exitCode = EXIT_CODES.partial;
  };

  const work = async (client: Client): Promise<TrainedTopics> => {
    const read: { source: string; label: string; text: string }[] = [];
    for (const [index, { label, source }] of sources.entries()) {
      showProgress(`Reading ${index + 1} of ${sources.length}: ${source}`);
      const text = await textOf(client, pages[index]!);
      if (text instanceof Problem) leaveOut(source, text.message);
      else read.push({ source, label, text });
    }
    showProgress('Training');
    const examples = read.map(({ label, text }) => ({ label, text }));
    const trained = await client.json<TrainedTopics>('PUT', modelPath(name), {
      json: { examples, dictionary, dryRun: options.dryRun },
    });
    for (const { example, reason } of trained.skipped) leaveOut(read[example]!.source, reason);
    showProgress('');
    return trained;
  };
  const allowHosts = pages.flatMap(({ url = '' }) => URL.parse(url)?.host ?? []);
  print(
    command,
    await withClient(command, work, { allowHosts: [...new Set(allowHosts)], mayCreate: true }),
    describe,
  );
}

/** Pages are read one request at a time, since fetching hundreds politely outlasts any one request. */
async function textOf(client: Client, { url, html, text }: TopicExample): Promise<string | Problem> {
  if (text !== undefined) return text;
  try {
    return (
      await client.json<{ text: string }>('POST', '/api/preview', {
        json: { url, html, extractors: ['content'] },
      })
    ).text;
  } catch (error) {
    const pageFaults = ['upstream-failed', 'forbidden', 'too-large', 'invalid'];
    if (error instanceof Problem && pageFaults.includes(error.kind)) return error;
    throw error;
  }
}

function describe({
  name,
  labels,
  examples,
  folds,
  accuracy,
  coverage,
  precision,
  confusion,
}: TopicModelView): string {
  const matrix = formatTable(
    ['true \\ predicted', ...labels.map((_, index) => String(index + 1))],
    confusion.map((row, index) => [`${index + 1} ${labels[index]}`, ...row]),
  );
  return [
    `${name}: ${percent(accuracy)} accuracy on ${examples} examples, cross-validated in ${folds} folds.`,
    `${percent(coverage)} were sure enough to get a topic, and ${percent(precision)} of those were right.`,
    '',
    matrix,
  ].join('\n');
}
