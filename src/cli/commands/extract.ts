import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import { Option } from 'commander';
import type { PageInput } from '../../index.js';
import type { RdfFormat } from '../../rdf/formats.js';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import { hostAndPortOf } from '../../settings/host-and-port.js';
import { describeDiagnostic } from '../crawl-report.js';
import { allowHostOption, globalOptionsOf, settingsOf, splitCommas } from '../options.js';
import { EXIT_CODES, print, printMessage } from '../output.js';
import { readBytes } from '../read-text.js';

interface ExtractFlags {
  readonly url?: string;
  readonly extractors?: string[];
  readonly ontology?: string;
  readonly format: RdfFormat;
}

export function addExtractCommands(program: Command): void {
  program
    .command('extract')
    .description('print the facts of one page, without storing them')
    .argument('<page>', 'a file, an http(s) URL, or - for standard input')
    .option('--url <url>', "the address that a file has on the web (default: the file's own)")
    .option('--extractors <names>', 'run only these, separated by commas', splitCommas)
    .option('--ontology <name>', "the ontology of the page's annotations (default: ka)")
    .addOption(
      new Option('--format <name>', 'the syntax')
        .choices(['ntriples', 'turtle', 'jsonld', 'rdfxml'])
        .default('ntriples'),
    )
    .addOption(allowHostOption())
    .action(extract);
}

async function extract(place: string, flags: ExtractFlags, command: Command): Promise<void> {
  const [{ extractPage }, { writeRdf }] = await Promise.all([
    import('../../library/extract-page.js'),
    import('../../rdf/write.js'),
  ]);
  const typedUrl = /^https?:\/\//i.test(place) ? URL.parse(place) : null;
  const settings = await settingsOf(command, typedUrl ? [hostAndPortOf(typedUrl)] : []);
  const source = typedUrl?.href ?? (await readPage(place, flags.url));
  const page = await extractPage(source, {
    ...settings,
    extractors: flags.extractors,
    ontology: flags.ontology,
  });

  if (page.diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = EXIT_CODES.partial;
  if (globalOptionsOf(command).json) return print(command, page, () => '');
  for (const diagnostic of page.diagnostics) printMessage(describeDiagnostic(diagnostic));
  const triples = new Map(
    page.graphs.flatMap((graph) => graph.triples).map((triple) => [triple.join(' '), triple]),
  );
  for await (const text of writeRdf([[...triples.values()]], RDF_MEDIA_TYPES[flags.format])) {
    process.stdout.write(text);
  }
}

async function readPage(path: string, url = pathToFileURL(path).href): Promise<PageInput> {
  const { mediaTypeOfName } = await import('../../library/extract-page.js');
  return { url, body: await readBytes(path), contentType: mediaTypeOfName(path) };
}
