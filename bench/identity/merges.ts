/**
 * Prints a seeded sample of the merges of people on the `things` sites, one a line, for somebody to label. A merge is
 * an alias with its reason. The sites take turns, so that the largest does not fill the sample.
 */

import { hash } from 'node:crypto';
import type { Ontoloom } from 'ontoloom';
import { valueOf } from 'ontoloom';
import { pagesOfSite, siteNames } from '../whole-sites.js';
import { harvest, withLoom } from '../with-loom.js';

const SAMPLE_SIZE = Number(process.env.SAMPLE_SIZE ?? 200);
const SEED = '1';

async function mergesOn(loom: Ontoloom, site: string): Promise<string[]> {
  await harvest(loom, site, (origin) => pagesOfSite(site, origin));
  const { rows } = await loom.sparql
    .select(`SELECT ?person (GROUP_CONCAT(DISTINCT ?name; SEPARATOR=" = ") AS ?names) {
    ?person a schema:Person ; schema:name ?name } GROUP BY ?person`);
  const merges: string[] = [];
  for (const { person, names } of rows) {
    const spellings = valueOf(names!).split(' = ').sort().join(' = ');
    for (let offset = 0, total = 1; offset < total; offset += 1000) {
      const aliases = await loom.identity.aliases(valueOf(person!), { offset, limit: 1000 });
      total = aliases.total;
      for (const { iri, evidence } of aliases.items) {
        merges.push([site, spellings, aliases.entity.iri, iri, evidence].join('\t'));
      }
    }
  }
  // The port differs from run to run.
  return merges.map((line) => line.replace(/(?:http:\/\/|urn:ontoloom:site:)?127\.0\.0\.1(?::|%3A)\d+/g, ''));
}

/** A made-up IRI ends in a digest that may depend on the port. */
const placeOf = (merge: string): string => hash('sha1', SEED + merge.replace(/-[\da-f]{16}\b/g, ''));

export async function sampleMerges(...chosen: string[]): Promise<void> {
  const turns: { turn: number; merge: string }[] = [];
  for (const site of chosen.length > 0 ? chosen : siteNames()) {
    const merges = await withLoom((loom) => mergesOn(loom, site));
    console.error(`${site}: ${merges.length} merges`);
    const shuffled = merges.toSorted((one, other) => (placeOf(one) < placeOf(other) ? -1 : 1));
    turns.push(...shuffled.map((merge, turn) => ({ turn, merge })));
  }
  turns.sort((one, other) => one.turn - other.turn);
  console.log(['site', 'names', 'entity', 'alias', 'reason'].join('\t'));
  for (const { merge } of turns.slice(0, SAMPLE_SIZE)) console.log(merge);
}
