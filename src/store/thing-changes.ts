/** The history of things: for each crawl, a row for each thing that it found new, changed or gone. */

import { randomBytes } from 'node:crypto';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Iri, Term } from '../rdf/term.js';
import type { Database } from './database.js';
import { digestOf } from './digest.js';
import type { Tables } from './tables.js';

export type ChangeLayer = Tables['thingChangeLists']['layer'];

export interface ChangedValue {
  /** One property, or several that lead through parts, such as an offer's price. */
  readonly path: readonly Iri[];
  readonly term: Term;
  readonly label?: string | undefined;
  readonly layer: ChangeLayer;
}

export interface ChangedValues {
  readonly values: readonly ChangedValue[];
  /** There were more than are kept. */
  readonly isCut: boolean;
}

export interface ThingDifference {
  readonly change: Tables['thingChangeLists']['change'];
  readonly thing: Iri;
  readonly label: string | undefined;
  /** The stated ones first. */
  readonly classes: readonly { readonly type: Iri; readonly layer: ChangeLayer }[];
  /** Those in which it can be seen. */
  readonly layers: readonly ChangeLayer[];
  readonly added: ChangedValues;
  readonly removed: ChangedValues;
}

export interface RecordedChange extends ThingDifference {
  readonly id: string;
  readonly providerId: string;
  readonly at: string;
}

/** A difference, and all the classes under which it is to be found. */
export type ListedDifference = readonly [difference: ThingDifference, classes: readonly Iri[]];

/** The changes that one index range holds. */
export type ChangeList = Pick<Tables['thingChangeLists'], 'change' | 'layer' | 'isPublic'> & {
  readonly providerId: string | undefined;
  readonly type: Iri | undefined;
};

export interface IdRange {
  readonly from: string;
  readonly below: string | undefined;
}

const ROWS_PER_STATEMENT = 200;
const RANDOM_BYTES = 8;

/** Every change at that time or later has an id above this, and every earlier one an id below. */
export function idAt(time: string): string {
  return time.replace(/\D/g, '');
}

/** They will be listed in the order given. Ids are random, so that they do not count the changes that are not public. */
export async function insertChanges(
  database: Database,
  { providerId, at }: Pick<RecordedChange, 'providerId' | 'at'>,
  differences: readonly ListedDifference[],
): Promise<void> {
  const ids = differences.map(() => idAt(at) + randomBytes(RANDOM_BYTES).toString('hex')).sort();
  for await (const batch of inBatches(differences)) {
    const changes: Tables['thingChanges'][] = [];
    const lists: Tables['thingChangeLists'][] = [];
    for (const [difference, classes] of batch) {
      const { change, thing, layers, added } = difference;
      const id = ids.pop()!;
      const isPublic = Number(change === 'new' || added.values.length > 0);
      changes.push({ id, providerId, at, thingDigest: digestOf([thing]), body: JSON.stringify(difference) });
      for (const type of [undefined, ...classes]) {
        const classDigest = classDigestOf(type);
        for (const layer of layers) lists.push({ id, classDigest, providerId, change, layer, isPublic });
      }
    }
    await database.insertInto('thingChanges').values(changes).execute();
    for await (const rows of inBatches(lists)) {
      await database.insertInto('thingChangeLists').values(rows).execute();
    }
  }
}

/** The newest of several lists, the newest first. Each list is read from its index, no further than the limit. */
export async function readChanges(
  database: Database,
  lists: readonly ChangeList[],
  { from, below }: IdRange,
  limit: number,
): Promise<RecordedChange[]> {
  const ids = new Set<string>();
  for (const { type, ...list } of lists) {
    const rows = await database
      .selectFrom('thingChangeLists')
      .select('id')
      .where((row) => row.and({ ...list, classDigest: classDigestOf(type) }))
      .where('id', '>=', from)
      .$if(below !== undefined, (query) => query.where('id', '<', below!))
      .orderBy('id', 'desc')
      .limit(limit)
      .execute();
    for (const { id } of rows) ids.add(id);
  }
  if (ids.size === 0) return [];
  const rows = await database
    .selectFrom('thingChanges')
    .selectAll()
    .where('id', 'in', [...ids].sort().slice(-limit))
    .orderBy('id', 'desc')
    .execute();
  return rows.map(fromRow);
}

/** Goes over the public changes of some things. `locate` gives the thing's IRI now, or nothing if no part is public any more. */
export async function reviseChanges(
  database: Database,
  providerId: string,
  things: readonly Iri[],
  locate: (change: RecordedChange) => Iri | undefined,
): Promise<void> {
  for await (const some of inBatches(things)) {
    const digests = some.map((thing) => digestOf([thing]));
    const rows = await database
      .selectFrom('thingChanges')
      .selectAll()
      .where('providerId', '=', providerId)
      .where('thingDigest', 'in', digests)
      .where((row) =>
        row.exists(
          row
            .selectFrom('thingChangeLists as list')
            .select('list.id')
            .whereRef('list.id', '=', 'thingChanges.id')
            .where('isPublic', '=', 1),
        ),
      )
      .execute();
    for (const row of rows) {
      const [change, { id }] = [fromRow(row), row];
      const thing = locate(change);
      if (!thing) {
        await database.updateTable('thingChangeLists').set({ isPublic: 0 }).where('id', '=', id).execute();
      } else if (thing !== change.thing) {
        const body = JSON.stringify({ ...(JSON.parse(row.body) as ThingDifference), thing });
        const moved = { thingDigest: digestOf([thing]), body };
        await database.updateTable('thingChanges').set(moved).where('id', '=', id).execute();
      }
    }
  }
}

/** When the history of one provider begins, or the earliest of all. Nothing before a first harvest. */
export async function startOfHistory(database: Database, providerId?: string): Promise<string | undefined> {
  const { since } = await database
    .selectFrom('historySpans')
    .select((row) => row.fn.min<string | null>('since').as('since'))
    .where((row) => row.and({ providerId }))
    .executeTakeFirstOrThrow();
  return since ?? undefined;
}

export async function forgetChangesBefore(database: Database, time: string): Promise<void> {
  await database.updateTable('historySpans').set({ since: time }).where('since', '<', time).execute();
  await database.deleteFrom('thingChanges').where('id', '<', idAt(time)).execute();
}

function classDigestOf(type: Iri | undefined): string {
  return type ? digestOf([type]) : '';
}

function fromRow({ id, providerId, at, body }: Tables['thingChanges']): RecordedChange {
  return { ...(JSON.parse(body) as ThingDifference), id, providerId, at };
}

/** SQLite answers at once, so without a pause no request would be served until all are done. */
async function* inBatches<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += ROWS_PER_STATEMENT) {
    await letOthersRun();
    yield items.slice(start, start + ROWS_PER_STATEMENT);
  }
}
