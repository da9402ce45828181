/**
 * Crawls, mixed queries and faults together, for 20 minutes or as many as the argument says. Each page
 * states its edition through two extractors, so that any answer shows whether a page is whole, and a
 * finished crawl whether it is current. Ends with 1 on a wrong answer or an unexplained error.
 */

import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { spawnServer } from '../../test/support/command.js';
import { ADMIN_TOKEN, rowsOf, temporaryFolder } from '../../test/support/server.js';
import { startSite } from '../../test/support/site.js';
import { median } from '../median.js';
import { childrenOf, usageOf } from '../process-tree.js';

const PAGE_COUNT = 300;
const PARTS = 5;
const EDITIONS = `SELECT ?page ?annotated ?embedded {
  ?page a schema:Person OPTIONAL { ?page ka:phone ?annotated } OPTIONAL { ?page schema:version ?embedded }
  FILTER(BOUND(?annotated) || BOUND(?embedded)) }`;
const RUNAWAY = 'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i FILTER(?g NOT IN (?a, ?d)) }';

const minutes = Number(process.argv[2] ?? 20);
const dice = fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: 100_003 });
let throws = 0;
const roll = (sides: number): number => dice[throws++ % dice.length] % sides;

const editions = Array.from({ length: PAGE_COUNT }, () => 0);
let isDown = false;
const pageOf = (number: number): string => `<html lang="en"><title>Member ${number}</title>
  <script type="application/ld+json">{"@context":"https://schema.org","@id":"/${number}","version":"${editions[number]}"}</script>
  <h1 onto="page:PhDStudent[lastName=body]">Member${number}</h1> <p onto="page[phone=body]">${editions[number]}</p>
  <p>Anna Berg founded the Alder Institute in ${1900 + (editions[number] % 100)}.</p>
  <a onto="page[cooperatesWith=href]" href="/${(number + editions[number] + 1) % PAGE_COUNT}">A colleague</a>`;
const site = await startSite(
  Object.fromEntries(
    editions.map((_edition, number) => [
      `/${number}`,
      (_request, response) =>
        response.writeHead(isDown ? 403 : 200, { 'content-type': 'text/html' }).end(pageOf(number)),
    ]),
  ),
);

const data = temporaryFolder();
const server = await spawnServer(['serve', '--data', data, '--allow-host', site.host], {
  env: { ONTOLOOM_QUERY_TIMEOUT_MS: '10000' },
});
const provider = await server.harvest(site.index);
const start = Date.now();
const progress = (): number => (Date.now() - start) / (minutes * 60_000);
const tally: Record<string, number> = {};
const count = (what: string): void => void (tally[what] = (tally[what] ?? 0) + 1);
const memory: number[][] = Array.from({ length: PARTS }, () => []);
let lastKillAt = 0;

async function repeat(pauseMs: number, step: () => Promise<void> | void): Promise<void> {
  while (progress() < 1) {
    await step();
    await sleep(pauseMs);
  }
}

function fail(what: string, detail: unknown): void {
  count(`FAULT: ${what}`);
  console.error(what, detail);
  process.exitCode = 1;
}

/** A query may fail while a process is killed, as long as it says so. */
async function ask(path: string) {
  const askedAt = Date.now();
  const reply = await server.call('GET', path, { token: provider.token });
  if (reply.status === 200) count('answers');
  else if (reply.status === 503 && lastKillAt >= askedAt - 1000) count('503 after a kill');
  else fail(`status ${reply.status}`, reply.text);
  return reply.status === 200 ? reply.json : undefined;
}

async function checkEditions(mustBeCurrent: boolean): Promise<void> {
  const answer = await ask(`/sparql?query=${encodeURIComponent(EDITIONS)}`);
  if (!answer) return;
  const rows = rowsOf(answer);
  const editionOf = (page: string): string => String(editions[Number(page.split('/').at(-1))]);
  const wrong = rows.find(
    ({ page, annotated, embedded }) =>
      annotated !== embedded || (mustBeCurrent && annotated !== editionOf(page)),
  );
  if (rows.length !== PAGE_COUNT || wrong) fail('wrong answer', { rows: rows.length, wrong });
}

async function editAndCrawl(): Promise<void> {
  for (let edit = 0; edit < PAGE_COUNT / 10; edit++) editions[roll(PAGE_COUNT)]++;
  isDown = roll(6) === 0;
  const { status, outcomes } = await server.crawl(provider.id);
  count(`crawls ${status}`);
  const pages = await server.call('GET', `/api/providers/${provider.id}/pages?limit=1000`, {
    token: ADMIN_TOKEN,
  });
  const hasLostWork = pages.json.pages.some((page) =>
    page.diagnostics.some(({ severity }) => severity === 'error'),
  );
  if (status === 'done' && !outcomes.failed && !hasLostWork) await checkEditions(true);
}

function killChild(): void {
  const children = childrenOf(server.child.pid!);
  lastKillAt = Date.now();
  if (children.length > 0) process.kill(children[roll(children.length)], 'SIGKILL');
  count('children killed');
}

async function runAway(): Promise<void> {
  const { status, text } = await server.call('GET', `/sparql?query=${encodeURIComponent(RUNAWAY)}`);
  if (status === 504 || status === 503) count('runaway queries stopped');
  else fail(`runaway query ${status}`, text);
}

const MIXED = [
  () => `/api/templates/researcher-email?lastName=Member${roll(PAGE_COUNT)}`,
  () => `/api/search?q=Member${roll(PAGE_COUNT)}`,
  () => `/api/describe?iri=${site.origin}/${roll(PAGE_COUNT)}`,
  () =>
    `/flogic?query=${encodeURIComponent(`FORALL B <- EXISTS A A[lastName->>"Member${roll(PAGE_COUNT)}"; cooperatesWith->>B].`)}`,
];

await Promise.all([
  repeat(3000, editAndCrawl),
  repeat(200, () => checkEditions(false)),
  repeat(100, () => ask(MIXED[roll(MIXED.length)]())),
  repeat(40_000, runAway),
  repeat(25_000, killChild),
  repeat(1000, () => void memory[Math.floor(progress() * PARTS)]?.push(usageOf(server.child.pid!).megabytes)),
]);

await server.stop();
await site.close();
rmSync(data, { recursive: true });
console.table(tally);
const medians = memory.map((readings) => Math.round(median(readings)));
console.log(`Median memory of all processes in each fifth of the run, MB: ${medians.join(', ')}`);
