import type { Command } from 'commander';
import { gapOf, linesOf, titleOf } from '../../api/change-words.js';
import type { ThingChanges } from '../../api/changes.js';
import { requireIri } from '../../rdf/read-iri.js';
import { withClient } from '../connect.js';
import { layersOption } from '../options.js';
import { print, printMessage } from '../output.js';
import { whyEmpty } from '../why-empty.js';

export function addChangesCommands(program: Command): void {
  program
    .command('changes')
    .description('list the things that are new, changed or gone, the newest first')
    .option('--since <time>', 'from this day or time on, such as 2026-05-31 or 2026-05-31T14:30:00Z')
    .option('--until <time>', 'before this day or time')
    .option('--class <iri>', 'only things of this class, such as schema:Person')
    .option('--provider <id>', "only this provider's things")
    .option('--change <kind>', 'only new, changed or gone things')
    .addOption(layersOption())
    .option('--limit <number>', 'how many to list (default: 50)')
    .option('--after <id>', 'go on from an earlier list')
    .action(async (query: Record<string, string>, command: Command) => {
      await withClient(command, async (client) => {
        const page = await client.json<ThingChanges>('GET', '/api/changes', { query });
        print(command, page, describe);
        if (page.changes.length > 0 || !query.class) return;
        const emptiness = await whyEmpty(client, `SELECT * { ?thing a ${requireIri(query.class)} }`);
        if (emptiness?.cause === 'unused') printMessage(emptiness.reason!);
      });
    });
}

function describe(page: ThingChanges): string {
  const { changes, next } = page;
  const lines = changes.flatMap((change, place) => {
    const before = changes[place - 1];
    const isSameCrawl = before?.at === change.at && before.provider === change.provider;
    return [
      ...(isSameCrawl ? [] : [`${change.at}  ${change.provider}`]),
      `  ${titleOf(change)}`,
      ...linesOf(change).map((line) => `    ${line}`),
    ];
  });
  const end = next ? `For more, add --after ${next}` : changes.length === 0 && 'No changes.';
  return [...lines, end, gapOf(page)].filter(Boolean).join('\n');
}
