/** The commands. Their files import the library only when they run, so that help comes at once. */

import { Command } from 'commander';
import { VERSION } from '../package/version.js';
import { addChangesCommands } from './commands/changes.js';
import { addClusterCommands } from './commands/cluster.js';
import { addCorrectionsCommands } from './commands/corrections.js';
import { addCrawlCommands } from './commands/crawl.js';
import { addExportCommands } from './commands/export.js';
import { addExtractCommands } from './commands/extract.js';
import { addHarvestCommands } from './commands/harvest.js';
import { addIdentityCommands } from './commands/identity.js';
import { addOntologyCommands } from './commands/ontology.js';
import { addPatternsCommands } from './commands/patterns.js';
import { addProviderCommands } from './commands/provider.js';
import { addQueryCommands } from './commands/query.js';
import { addReasonCommands } from './commands/reason.js';
import { addSearchCommands } from './commands/search.js';
import { addDemoCommands, addServeCommands } from './commands/serve.js';
import { addTemplateCommands } from './commands/template.js';
import { addThingsCommands } from './commands/things.js';
import { addTopicsCommands } from './commands/topics.js';
import { addWrapperCommands } from './commands/wrapper.js';

export function createProgram(): Command {
  const program = new Command('ontoloom')
    .description("Turns a community's web sites into one knowledge base.")
    .version(VERSION)
    .option('--data <dir>', 'the data folder (default: ./ontoloom-data)')
    .option('--config <file>', 'a YAML settings file (default: ontoloom.yaml in the data folder)')
    .option(
      '--server <url>',
      'work on this server, with the token in ONTOLOOM_TOKEN, and not on a data folder',
    )
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage.')
    .addHelpText('after', '\nExit codes: 0 success, 1 failure, 2 bad input, 3 done in part.')
    .exitOverride();
  addServeCommands(program);
  addDemoCommands(program);
  addCrawlCommands(program);
  addHarvestCommands(program);
  addExtractCommands(program);
  addQueryCommands(program);
  addTemplateCommands(program);
  addSearchCommands(program);
  addChangesCommands(program);
  addReasonCommands(program);
  addOntologyCommands(program);
  addExportCommands(program);
  addProviderCommands(program);
  addThingsCommands(program);
  addWrapperCommands(program);
  addTopicsCommands(program);
  addPatternsCommands(program);
  addCorrectionsCommands(program);
  addIdentityCommands(program);
  addClusterCommands(program);
  return program;
}
