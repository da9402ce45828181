/** Crawls one index whenever its parent asks. No query is made, so the crawler alone is measured. */

import { Ontoloom } from 'ontoloom';

const [data, index] = process.argv.slice(2);
const settings = {
  allowHosts: [new URL(index).host],
  crawlDelayMs: 0,
  maxStoredTriples: 0,
  logLevel: 'error',
};
const loom = await Ontoloom.open({ data, ...settings });
let provider;

async function crawl() {
  provider ??= await loom.providers.register({ name: 'Site', email: 'owner@example.org', index });
  process.send(await loom.crawls.run(provider.id));
}

process.on('message', () => void crawl()).once('disconnect', () => void loom.close());
process.send('ready');
