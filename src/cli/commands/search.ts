import type { Command } from 'commander';
import type { Description, Fact, SearchResults } from '../../api/search.js';
import { callApi } from '../connect.js';
import { layersOption } from '../options.js';
import { formatTable, print } from '../output.js';

export function addSearchCommands(program: Command): void {
  program
    .command('search')
    .description('find pages and entities by their names and text')
    .argument('<words...>', 'those between double quotes must stand in a row')
    .option('--kind <kind>', 'page or entity')
    .option('--provider <id>', "only this provider's")
    .option('--limit <count>', 'the most hits (default: 10)')
    .action(async (words: string[], options: Record<string, string>, command: Command) => {
      const query = { ...options, q: words.join(' ') };
      const results = await callApi<SearchResults>(command, 'GET', '/api/search', { query });
      print(command, results, formatHits);
    });

  program
    .command('describe')
    .description("print an entity's facts and incoming links, with their sources")
    .argument('<iri>', 'a whole IRI, or a prefixed name such as ka:Researcher')
    .option('--property <iri>', 'only the facts with this property')
    .addOption(layersOption())
    .option('--limit <count>', 'the most facts in each direction (default: 200)')
    .action(async (iri: string, options: Record<string, string>, command: Command) => {
      const query = { ...options, iri };
      const description = await callApi<Description>(command, 'GET', '/api/describe', {
        query,
        asksQueries: true,
      });
      print(command, description, formatDescription);
    });
}

function formatHits({ hits, matchesAll }: SearchResults): string {
  if (hits.length === 0) return 'Nothing matches.';
  const entries = hits.map(({ label, iri, snippet }) => [label, iri, snippet].filter(Boolean).join('\n  '));
  return [...(matchesAll ? [] : ['Nothing has all the words. These have some:']), ...entries].join('\n\n');
}

function formatDescription({
  iri,
  label,
  facts,
  incoming,
  hasMoreFacts,
  hasMoreIncoming,
}: Description): string {
  const rows = [
    ...facts.map((fact) => rowOf(fact, fact.property.label)),
    ...incoming.map((fact) => rowOf(fact, `← ${fact.property.label}`)),
  ];
  const more =
    hasMoreFacts || hasMoreIncoming ? '\n\nThere are more: raise --limit, or choose a --property.' : '';
  return `${label}\n${iri}\n\n${formatTable(['property', 'layer', 'value', 'source'], rows)}${more}`;
}

/** Longer values would push the sources off the screen; `--json` has them whole. */
const MAX_VALUE_LENGTH = 70;

function rowOf({ value, layer, sources: [source], sourceCount }: Fact, property: string): string[] {
  const isLong = value.type === 'literal' && value.value.length > MAX_VALUE_LENGTH;
  const confidence = source?.confidence === undefined ? '' : ` ${source.confidence.toFixed(2)}`;
  const others = sourceCount > 1 ? ` and ${sourceCount - 1} more` : '';
  const named = value.label ? `${value.label} <${value.value}>` : value.value;
  return [
    property,
    layer + confidence,
    isLong ? `${value.value.slice(0, MAX_VALUE_LENGTH)}…` : named,
    source ? source.page + others : '',
  ];
}
