import type { Command } from 'commander';
import type { PatternRequest, PatternSet } from '../../api/patterns.js';
import { Problem } from '../../problems/problem.js';
import type { Client } from '../client.js';
import { callApi, withClient } from '../connect.js';
import { formatTable, print } from '../output.js';

const pathOf = (name: string): string => `/api/patterns/${encodeURIComponent(name)}`;

export function addPatternsCommands(program: Command): void {
  const patterns = program
    .command('patterns')
    .description('learn text patterns from example pairs, and approve them');

  patterns
    .command('learn')
    .description('find patterns and further pairs in the harvested text')
    .argument('<property>', 'an IRI, a name such as schema:location, or words that label a new property')
    .argument('<pairs...>', 'examples, each as SUBJECT=OBJECT, such as "Intel=Santa Clara"')
    .option('--name <name>', 'what to call the set; by default after the property')
    .option('--provider <id>', "learn from this provider's pages only")
    .action(async (property: string, pairs: string[], options: object, command: Command) => {
      const json: PatternRequest = { ...options, property, examples: pairs.map(readPair) };
      const set = await callApi<PatternSet>(command, 'POST', '/api/patterns', { json });
      print(
        command,
        set,
        () => `${describe(set)}\n\nTo apply some: ontoloom patterns approve ${set.name} NUMBER...`,
      );
    });

  patterns
    .command('list')
    .description('list the sets of patterns')
    .action(async (_options, command: Command) => {
      const sets = await callApi<PatternSet[]>(command, 'GET', '/api/patterns');
      const rows = sets.map((set) => [
        set.name,
        set.property,
        set.patterns.length,
        set.patterns.filter(({ approved }) => approved).length,
      ]);
      print(command, sets, () => formatTable(['name', 'property', 'patterns', 'approved'], rows));
    });

  patterns
    .command('show <name>')
    .description("show a set's patterns and the pairs that they found")
    .action(async (name: string, _options, command: Command) => {
      print(command, await callApi<PatternSet>(command, 'GET', pathOf(name)), describe);
    });

  for (const [verb, description] of [
    ['approve', 'put patterns in force, on the kept pages and in later crawls'],
    ['withdraw', 'take patterns out of force, with the facts that they gave'],
  ] as const) {
    patterns
      .command(verb)
      .description(description)
      .argument('<name>', "the set's name")
      .argument('<patterns...>', 'numbers from `show`, texts such as "{object}-based {subject}", or `all`')
      .action(async (name: string, choices: string[], _options, command: Command) => {
        print(
          command,
          await withClient(command, (client) => change(client, name, choices, verb === 'approve')),
          describe,
        );
      });
  }

  patterns
    .command('delete <name>')
    .alias('remove')
    .description('delete a set, with the facts that it gave')
    .action(async (name: string, _options, command: Command) => {
      await callApi(command, 'DELETE', pathOf(name));
      print(command, { deleted: name }, () => `Deleted ${name}.`);
    });
}

function readPair(text: string): PatternRequest['examples'][number] {
  const [subject, object, ...rest] = text.split('=');
  if (!subject || !object || rest.length > 0) {
    throw new Problem(
      'invalid',
      `${JSON.stringify(text)} is no pair. Write SUBJECT=OBJECT, in quotes if it has spaces.`,
    );
  }
  return { subject, object };
}

async function change(
  client: Client,
  name: string,
  choices: readonly string[],
  approves: boolean,
): Promise<PatternSet> {
  const { patterns } = await client.json<PatternSet>('GET', pathOf(name));
  const chosen = choices.flatMap((choice) => {
    if (choice === 'all') return patterns.map(({ text }) => text);
    const known = /^\d+$/.test(choice)
      ? patterns[Number(choice) - 1]
      : patterns.find(({ text }) => text === choice);
    if (known || (approves && choice.includes('{'))) return known?.text ?? choice;
    throw new Problem(
      'invalid',
      `The set ${name} has no pattern ${choice}. See: ontoloom patterns show ${name}`,
    );
  });
  const kept = patterns
    .filter(({ approved, text }) => approved && !chosen.includes(text))
    .map(({ text }) => text);
  return client.json<PatternSet>('PUT', `${pathOf(name)}/approved`, {
    json: { patterns: approves ? [...kept, ...chosen] : kept },
  });
}

function describe(set: PatternSet): string {
  const notes = [
    `${set.name}: ${set.property}, from ${set.subjectType} to ${set.objectType}. Read ${set.pagesRead} of ${set.pagesRead + set.pagesLeftOut} pages.`,
    ...set.unseenExamples.map(
      ({ subject, object }) => `No sentence has ${subject} and ${object} side by side.`,
    ),
  ];
  const patterns = formatTable(
    ['', 'pattern', 'approved', 'confidence', 'pairs', 'seen in'],
    set.patterns.map(({ text, approved, confidence, pairCount, sentence }, index) => [
      index + 1,
      text,
      approved ? 'yes' : 'no',
      confidence.toFixed(2),
      pairCount,
      sentence,
    ]),
  );
  const pairs = formatTable(
    ['subject', 'object', 'confidence', 'page'],
    set.pairs.map(({ subject, object, confidence, page }) => [subject, object, confidence.toFixed(2), page]),
  );
  return [notes.join('\n'), patterns, set.pairs.length > 0 ? pairs : 'No further pairs were found.'].join(
    '\n\n',
  );
}
