/**
 * From index to answer on real pages, served on loopback with no delay: Ontoloom with three choices of
 * extractors, beside the stack that a Node user would assemble. Each runs in a process of its own, and
 * is timed from the moment that it is ready. Arguments name other data sets.
 */

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { V8_FLAGS } from '../../dist/extract/workers/v8-flags.js';
import { spawnServer } from '../../test/support/command.js';
import { temporaryFolder } from '../../test/support/server.js';
import { startSite } from '../../test/support/site.js';
import { medianRun } from '../median.js';
import type { Cost } from '../process-tree.js';
import { costOf } from '../process-tree.js';
import { realPages } from '../real-pages.js';

const QUESTION =
  'SELECT ?type (COUNT(*) AS ?count) WHERE { ?thing a ?type } GROUP BY ?type ORDER BY DESC(?count) LIMIT 5';
const CHOICES = {
  'annotations, embedded': ['annotations', 'embedded'],
  'annotations, embedded, content': ['annotations', 'embedded', 'content'],
  'all extractors': undefined,
};

const sets = process.argv.slice(2);
const pages = realPages(sets.length > 0 ? sets : undefined);
const pageCount = Object.keys(pages).length;
const site = await startSite(pages);

async function runPeer(): Promise<Cost> {
  // The settings of V8 that help our own workers help the peer too.
  const peer = fork(new URL('peer-stack.js', import.meta.url), { execArgv: [...V8_FLAGS] });
  await once(peer, 'message');
  const cost = await costOf(peer.pid!, async () => {
    peer.send({ index: site.index, question: QUESTION });
    const [{ harvested }] = await once(peer, 'message');
    if (harvested !== pageCount) throw new Error(`The peer harvested ${harvested} of ${pageCount} pages.`);
  });
  peer.kill();
  return cost;
}

async function runOntoloom(extractors: string[] | undefined): Promise<Cost> {
  const data = temporaryFolder();
  const command = ['serve', '--data', data, '--allow-host', site.host];
  const server = await spawnServer(command);
  const cost = await costOf(server.child.pid!, async () => {
    const { crawl } = await server.harvest(site.index, { name: 'pages', extractors });
    if (crawl.status !== 'done') throw new Error(`The crawl ended ${JSON.stringify(crawl)}.`);
    await server.select(QUESTION);
  });
  await server.stop();
  rmSync(data, { recursive: true });
  return cost;
}

const peerCost = await medianRun(runPeer, ({ seconds }) => seconds);
const rounded = (value: number): number => Number(value.toFixed(1));
const rowOf = ({ seconds, cpuSeconds, peakMegabytes }: Cost): object => ({
  'pages/s': rounded(pageCount / seconds),
  'pages/CPU-s': rounded(pageCount / cpuSeconds),
  cores: rounded(cpuSeconds / seconds),
  'peak MB': Math.round(peakMegabytes),
  'times the peer': rounded(peerCost.seconds / seconds),
});

const rows: Record<string, object> = { 'Crawlee, jsonld, Readability, Oxigraph': rowOf(peerCost) };
for (const [name, extractors] of Object.entries(CHOICES)) {
  const cost = await medianRun(
    () => runOntoloom(extractors),
    ({ seconds }) => seconds,
  );
  rows[`Ontoloom: ${name}`] = rowOf(cost);
}
await site.close();
console.log(`${pageCount} pages`);
console.table(rows);
