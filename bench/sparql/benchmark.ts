/**
 * `[QUADS | real] [FILTER]`: SPARQL over HTTP beside Virtuoso, which is given the same graphs. The data is a skewed
 * made-up community with that many stated quads, by default a million, or a harvest of the whole real sites.
 * Our cache of answers and the rate limit are off. FILTER is a regular expression for the queries' names.
 * Both servers' data is kept for the next run.
 */

import { once } from 'node:events';
import { createWriteStream, rmSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { PREFIXES } from '../../dist/rdf/vocabulary.js';
import { spawnServer } from '../../test/support/command.js';
import { rowsOf } from '../../test/support/server.js';
import type { Virtuoso } from '../../test/support/virtuoso.js';
import { startVirtuoso } from '../../test/support/virtuoso.js';
import { median, medianRun, SAMPLES } from '../median.js';
import { threadMillisOf, untilIdle } from '../process-tree.js';
import { serveWholeSites } from '../whole-sites.js';
import { keptCommunity, TEMPLATE_VALUES } from './community.js';
import { keptFolder } from './kept-folder.js';
import { generateLoad } from './load.js';
import type { Profile } from './profile.js';
import { profileOf } from './profile.js';
import { familiesOf, lookupsOf } from './queries.js';

const MERGED = 'urn:merged';
const PROLOGUE = Object.entries(PREFIXES)
  .filter(([prefix]) => ['rdf', 'rdfs', 'xsd', 'schema'].includes(prefix))
  .map(([prefix, base]) => `PREFIX ${prefix}: <${base}>\n`)
  .join('');
/** After a round in which answers are compared, a quick query is run up to so many times within `SAMPLING_MS`. */
const MOST_SAMPLES = 9;
const SAMPLING_MS = 600;
const TIMEOUT_MS = 30_000;
const LOAD_SECONDS = 1;
const WARMING_LOOKUPS = 3000;
/** Longer than the server waits before it loads the reasoner, or tidies up. */
const IDLE_SECONDS = 4;

/** Where Virtuoso's answer is not the standard's. */
const VIRTUOSO_DEPARTURES: Record<string, string> = {
  'template: people': 'Virtuoso takes an unbound variable in CONCAT for "", and so names the nameless " "',
};

interface Endpoint {
  readonly url: string;
  readonly processId: number;
  readonly parameters: Record<string, string>;
}

interface Timing {
  readonly millis: number;
  readonly cpuMs: number;
  readonly answer?: string;
  readonly error?: string;
}

type Server = Awaited<ReturnType<typeof spawnServer>>;

const [size = '1000000', filter = ''] = process.argv.slice(2);
const VIRTUOSO_MEGABYTES = Math.max(1024, Math.ceil((Number(size) || 0) / 2500));
const rounded = (value: number): number => Number(value.toPrecision(3));
const meanOf = (ratios: number[]): number =>
  rounded(Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length));
let serial = 0;

/** A comment keeps the text fresh, so that no engine has a plan for it. */
const formOf = ({ parameters }: Endpoint, query: string): URLSearchParams =>
  new URLSearchParams({
    ...parameters,
    query: `${query.includes('PREFIX') ? '' : PROLOGUE}${query}\n# ${++serial}`,
  });

/** Through `node:http`, since `fetch` takes longer than many of the queries. */
async function ask(endpoint: Endpoint, query: string): Promise<{ millis: number; body: Buffer }> {
  const headers = {
    accept: 'application/sparql-results+json',
    'content-type': 'application/x-www-form-urlencoded',
  };
  const form = formOf(endpoint, query).toString();
  const start = performance.now();
  const [response] = await once(
    request(`${endpoint.url}/sparql`, { method: 'POST', headers }).end(form),
    'response',
  );
  const chunks: Buffer[] = [];
  await once(
    response.on('data', (chunk: Buffer) => chunks.push(chunk)),
    'end',
  );
  const [millis, body] = [performance.now() - start, Buffer.concat(chunks)];
  if (response.headers['x-sql-state']) throw new Error('out of time');
  if (response.statusCode !== 200) throw new Error(body.toString().replace(/\s+/g, ' ').slice(0, 130));
  return { millis, body };
}

/** The answer as a text that is the same however an engine spells its numbers and times, and orders its rows. */
function canonical(query: string, body: Buffer): string {
  const results = JSON.parse(body.toString());
  const rows = rowsOf(results);
  if (query.includes('LIMIT') && !query.includes('ORDER BY')) return `${rows.length} rows`;
  const cell = (text = ''): string => {
    if (/^[-+\d.e]+$/i.test(text) && Number.isFinite(+text)) return Number(text).toPrecision(9);
    return /^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(text)
      ? String(Date.parse(text))
      : text.split('; ').sort().join();
  };
  const columns: string[] = results.head.vars;
  return rows
    .map((row) => columns.map((name) => cell(row[name])).join(' '))
    .sort()
    .join('\n');
}

/** The first run of a query, which gives the answer to compare. */
async function tryOut(endpoint: Endpoint, query: string): Promise<Timing> {
  try {
    const cpuBefore = threadMillisOf(endpoint.processId);
    const { millis, body } = await ask(endpoint, query);
    return {
      millis,
      cpuMs: threadMillisOf(endpoint.processId) - cpuBefore,
      answer: canonical(query, body),
    };
  } catch (error) {
    return { millis: Number.NaN, cpuMs: Number.NaN, error: (error as Error).message };
  }
}

async function time(endpoint: Endpoint, query: string, first: Timing): Promise<Timing> {
  if (first.error) return first;
  const cpuBefore = threadMillisOf(endpoint.processId);
  const samples: number[] = [];
  const hasTimeLeft = (): boolean => samples.reduce((sum, each) => sum + each, 0) < SAMPLING_MS;
  while (samples.length < SAMPLES || (samples.length < MOST_SAMPLES && hasTimeLeft())) {
    samples.push((await ask(endpoint, query)).millis);
  }
  return {
    ...first,
    millis: median(samples),
    cpuMs: (threadMillisOf(endpoint.processId) - cpuBefore) / samples.length,
  };
}

function differenceOf(ours: string, theirs: string): string {
  const lines = [ours.split('\n'), theirs.split('\n')];
  const place = Math.max(
    0,
    lines[0].findIndex((line, at) => line !== lines[1][at]),
  );
  return lines.map((all) => `${all.length} rows, ${all[place]?.slice(0, 150)}`).join(' | ');
}

function printRow(name: string, cells: (number | string)[], remark = ''): void {
  const texts = cells.map((cell) => String(typeof cell === 'number' ? rounded(cell) : cell).padStart(9));
  console.log(name.padEnd(36), ...texts, remark);
}

function printSummary(measure: string, ratios: Map<string, number>): void {
  const slowest = [...ratios].sort((one, other) => one[1] - other[1]);
  const shown = ([name, ratio]: [string, number]): string => `${name} (${rounded(ratio)})`;
  const under = slowest.filter(([, ratio]) => ratio < 0.5).map(shown);
  console.log(`By ${measure}, over ${ratios.size} queries: ${meanOf([...ratios.values()])} times Virtuoso.`);
  console.log(`  Lowest: ${shown(slowest[0])}. Under 0.5: ${under.join(', ') || 'none'}.`);
}

async function compareQueries(ours: Endpoint, theirs: Endpoint, queries: [string, string][]): Promise<void> {
  const [ratios, cpuRatios] = [new Map<string, number>(), new Map<string, number>()];
  let [differing, refused] = [0, 0];
  const firstRatios = new Map<string, number>();
  const tried: [string, string, Timing, Timing][] = [];
  for (const [name, query] of queries.filter(([name]) => new RegExp(filter).test(name))) {
    tried.push([name, query, await tryOut(ours, query), await tryOut(theirs, query)]);
  }
  printRow('Query', ['ms', 'Virtuoso', 'times', 'CPU ms', 'Virtuoso', 'times']);
  for (const [name, query, ourFirst, theirFirst] of tried) {
    const [we, they] = [await time(ours, query, ourFirst), await time(theirs, query, theirFirst)];
    const [ratio, cpuRatio] = [they.millis / we.millis, they.cpuMs / we.cpuMs];
    let remark = we.error ? `FAILS: ${we.error}` : they.error ? `Virtuoso fails: ${they.error}` : '';
    if (we.error) process.exitCode = 1;
    if (remark) refused++;
    else {
      ratios.set(name, ratio);
      cpuRatios.set(name, cpuRatio);
      firstRatios.set(name, theirFirst.millis / ourFirst.millis);
    }
    if (!remark && we.answer !== they.answer) {
      const difference = differenceOf(we.answer!, they.answer!);
      remark = `DIFFERS: ${difference}`;
      if (name in VIRTUOSO_DEPARTURES) remark = `Differs, since ${VIRTUOSO_DEPARTURES[name]}: ${difference}`;
      else differing++;
    }
    printRow(name, [we.millis, they.millis, ratio, we.cpuMs, they.cpuMs, cpuRatio], remark);
  }
  if (ratios.size === 0) return;
  console.log('\nGeometric means');
  printSummary('the clock', ratios);
  printSummary("the servers' CPU time", cpuRatios);
  printSummary('the clock in the first round', firstRatios);
  console.log(
    `${differing} answers differ for no known reason, and ${refused} more queries fail on one side.`,
  );
}

/** Four clients at once, first for as long as it takes a server to compile its code. */
async function compareLookups(ours: Endpoint, theirs: Endpoint, profile: Profile): Promise<void> {
  printRow('Lookups', ['a second', 'Virtuoso', 'times', 'CPU ms', 'Virtuoso', 'times']);
  for (const [name, query] of Object.entries(lookupsOf(profile)).slice(0, 5)) {
    const measure = async (endpoint: Endpoint): Promise<{ rate: number; cpuMs: number }> => {
      const nextPath = (): string => `/sparql?${formOf(endpoint, query(serial))}`;
      let warmed = 0;
      while (warmed < WARMING_LOOKUPS) warmed += await generateLoad(endpoint.url, nextPath, LOAD_SECONDS);
      const sample = async () => {
        const [start, cpuBefore] = [performance.now(), threadMillisOf(endpoint.processId)];
        const count = await generateLoad(endpoint.url, nextPath, LOAD_SECONDS);
        return {
          rate: (1000 * count) / (performance.now() - start),
          cpuMs: (threadMillisOf(endpoint.processId) - cpuBefore) / count,
        };
      };
      return medianRun(sample, ({ rate }) => -rate);
    };
    const [we, they] = [await measure(ours), await measure(theirs)];
    const cpu = [we.cpuMs, they.cpuMs, they.cpuMs / we.cpuMs];
    printRow(name, [we.rate, they.rate, we.rate / they.rate, ...cpu]);
  }
}

async function templateQueries(profile: Profile): Promise<[string, string][]> {
  const [work, person] = [profile.works[0], profile.authors[0]];
  const [{ page }] = await server.select(
    `SELECT ?page { GRAPH ?g { ${work} ?p ?o } ?g prov:wasDerivedFrom ?page } LIMIT 1`,
  );
  const real: Record<string, string> = {
    person,
    organization: person,
    subject: work,
    url: page,
    lastName: 'smith',
  };
  const queries: [string, string][] = [];
  for (const { name } of await server.admin('GET', '/api/templates')) {
    const values = Object.entries(TEMPLATE_VALUES[name] ?? {}).map(([key, value]) => [
      key,
      (size === 'real' && real[key]) || value,
    ]);
    const { text } = await server.call(
      'GET',
      `/api/templates/${name}?show=sparql&${new URLSearchParams(values)}`,
    );
    queries.push([`template: ${name}`, text]);
  }
  return queries;
}

function serve(data: string): Promise<Server> {
  return spawnServer(['serve', '--data', data, '--allow-host', '127.0.0.1'], {
    env: { ONTOLOOM_QUERY_CACHE_MB: '0', ONTOLOOM_QUERY_TIMEOUT_MS: String(TIMEOUT_MS) },
  });
}

async function harvestSites(data: string): Promise<void> {
  const harvester = await serve(data);
  try {
    for await (const { name, index } of serveWholeSites()) await harvester.harvest(index, { name });
  } finally {
    await harvester.stop();
  }
}

async function loadVirtuoso(folder: string): Promise<void> {
  const loader = await startVirtuoso({ megabytes: VIRTUOSO_MEGABYTES, folder });
  const files = { 'merged.nt': 'format=ntriples', 'pages.nq': 'layers=stated,mined' };
  try {
    for (const [file, choice] of Object.entries(files)) {
      const { body } = await fetch(`${server.url}/api/export?${choice}`);
      await pipeline(body!, createWriteStream(join(folder, file)));
      await loader.sql(`ld_dir('.', '${file}', '${MERGED}');`);
    }
    await Promise.all([loader.sql('rdf_loader_run();'), loader.sql('rdf_loader_run();')]);
    await loader.sql('checkpoint;');
  } finally {
    await loader.kill();
  }
  for (const file of Object.keys(files)) rmSync(join(folder, file));
}

const server = await serve(await (size === 'real' ? keptFolder(size, harvestSites) : keptCommunity(+size)));
let virtuoso: Virtuoso | undefined;
try {
  await server.select('SELECT * {}');
  await untilIdle(server.child.pid!, IDLE_SECONDS);
  const [{ n }] = await server.select('SELECT (COUNT(*) AS ?n) { ?s ?p ?o }');
  console.log(`${n} triples in the default graph.`);
  // Other code may make another graph of the same pages, and then Virtuoso is loaded anew.
  const folder = await keptFolder(`virtuoso-${size}-${n}`, loadVirtuoso);
  virtuoso = await startVirtuoso({ megabytes: VIRTUOSO_MEGABYTES, folder });
  const profile = await profileOf(server.select);
  await untilIdle(virtuoso.pid(), 1);

  const ours = { url: server.url, processId: server.child.pid!, parameters: {} };
  const theirs = {
    url: virtuoso.url,
    processId: virtuoso.pid(),
    parameters: { 'default-graph-uri': MERGED, timeout: String(TIMEOUT_MS) },
  };
  if (new RegExp(filter).test('lookups')) await compareLookups(ours, theirs, profile);
  const queries = Object.entries(familiesOf(profile)).flatMap(([family, members]) =>
    Object.entries(members).map(([name, query]): [string, string] => [`${family}: ${name}`, query]),
  );
  await compareQueries(ours, theirs, [...queries, ...(await templateQueries(profile))]);
} finally {
  await Promise.all([server.stop(), virtuoso?.kill()]);
}
