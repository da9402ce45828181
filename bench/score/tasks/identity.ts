/**
 * `identity [SET...]`: two providers publish a catalogue each. Which of the known pairs of records become one entity,
 * and how many of the others wait in the queue of doubts?
 */

import type { Ontoloom } from 'ontoloom';
import { valueOf } from 'ontoloom';
import { getOrInsert } from '../../../dist/collections/get-or-insert.js';
import { dataSetPath, readJsonLines } from '../../data-sets.js';
import { harvest, withLoom } from '../../with-loom.js';
import type { Row, Tally } from '../tally.js';
import { scoresOf, sum } from '../tally.js';

const SETS = ['identity-papers', 'identity-places', 'identity-products'];

/** Tells the records apart afterwards, and is no evidence of identity. */
const SERIAL = 'https://bench.example/serial';

function pagesOf(file: string): Record<string, string> {
  const pages = readJsonLines<{ id: string; record: object }>(file).map(({ id, record }) => {
    const data = JSON.stringify({ '@context': 'https://schema.org', ...record, [SERIAL]: id });
    const script = `<script type="application/ld+json">${data.replaceAll('<', '\\u003c')}</script>`;
    return [`/${id}`, `<!doctype html><meta charset="utf-8"><title>Record</title>${script}`] as const;
  });
  return Object.fromEntries(pages);
}

/** Each pair of entities, both ways round. */
async function queuedIn(loom: Ontoloom): Promise<Set<string>> {
  const queued = new Set<string>();
  const entityOf = async (iri: string): Promise<string> => (await loom.identity.aliases(iri)).entity.iri;
  for (let offset = 0; ;) {
    const { items } = await loom.identity.doubts({ offset, limit: 1000 });
    if (items.length === 0) return queued;
    for (const doubt of items) {
      const [one, other] = [await entityOf(doubt.one.iri), await entityOf(doubt.other.iri)];
      queued.add(`${one} ${other}`).add(`${other} ${one}`);
    }
    offset += items.length;
  }
}

/** Any two records of one entity count as a pair that was given, even two from one provider. */
export function tallyPairs(entityOf: ReadonlyMap<string, string>, pairs: readonly string[][]): Tally {
  const records = new Map<string, string[]>();
  for (const [record, entity] of entityOf) getOrInsert(records, entity, () => []).push(record);
  return {
    given: sum([...records.values()].map(({ length }) => (length * (length - 1)) / 2)),
    wanted: pairs.length,
    right: pairs.filter(([one, other]) => records.get(entityOf.get(one!)!)?.includes(other!)).length,
  };
}

async function scoreSet(loom: Ontoloom, set: string): Promise<Row[1]> {
  for (const side of ['a', 'b']) await harvest(loom, side, () => pagesOf(dataSetPath(set, `${side}.jsonl`)));
  const { rows } = await loom.sparql.select(`SELECT ?thing ?id { ?thing <${SERIAL}> ?id }`);
  const entityOf = new Map(rows.map(({ thing, id }) => [valueOf(id!), valueOf(thing!)]));
  const pairs = readJsonLines<string[]>(dataSetPath(set, 'pairs.jsonl'));
  const tally = tallyPairs(entityOf, pairs);

  const queued = await queuedIn(loom);
  const entityPairs = pairs.map((pair) => pair.map((id) => entityOf.get(id)));
  return {
    ...scoresOf(tally),
    missed: tally.wanted - tally.right,
    'of those, queued': entityPairs.filter(([one, other]) => one !== other && queued.has(`${one} ${other}`))
      .length,
  };
}

export default async function* score(sets: string[]): AsyncGenerator<Row> {
  for (const set of sets.length > 0 ? sets : SETS) yield [set, await withLoom((loom) => scoreSet(loom, set))];
}
