/** Each correction is one document. Names sort in the order in which the corrections were made. */

import { randomBytes } from 'node:crypto';
import type { Correction, MadeCorrection } from '../../api/corrections.js';
import { Problem } from '../../problems/problem.js';
import { weightOf } from '../../rdf/packed-graph.js';
import type { Triple } from '../../rdf/term.js';
import type { Settings } from '../../settings/settings.js';
import type { ChangeLog } from '../../store/change-log.js';
import type { Database } from '../../store/database.js';
import { addUsage, Room } from '../../store/usage.js';
import type { Anchor } from '../identity/anchors.js';
import { inWords } from './correction.js';

export interface StoredCorrection extends MadeCorrection {
  readonly anchors?: readonly Anchor[];
  /** For a rejection: the triples, as SQL holds them, that gave the fact. They stay rejected if a merge is undone. */
  readonly storedAs?: readonly Triple[];
  /** For two that differ: the first was split off the second, which keeps the other mentions. */
  readonly isSplit?: boolean;
}

/** The kind of the documents, and the extractor that the graphs of added facts name. */
export const CORRECTIONS = 'corrections';

const ROWS_PER_STATEMENT = 500;
const PLACE_DIGITS = 7;

let lastBatchTime = 0;

export function newBatch(corrections: readonly Correction[]): MadeCorrection[] {
  lastBatchTime = Math.max(Date.now(), lastBatchTime + 1);
  const batch = lastBatchTime.toString(36) + randomBytes(2).toString('hex');
  const madeAt = new Date().toISOString();
  return corrections.map((correction, place) => ({
    id: `${batch}-${String(place + 1).padStart(PLACE_DIGITS, '0')}`,
    batch,
    madeAt,
    description: inWords(correction),
    correction,
  }));
}

/** By owner, the oldest first: everybody's, or one owner's. */
export async function readCorrections(
  database: Database,
  owner?: string,
): Promise<Map<string, StoredCorrection[]>> {
  const rows = await database
    .selectFrom('documents')
    .select(['owner', 'name', 'text'])
    .where((row) => row.and({ kind: CORRECTIONS, owner }))
    .execute();
  const byOwner = new Map(rows.map((row): [string, StoredCorrection[]] => [row.owner, []]));
  for (const row of rows.sort((one, other) => (one.name < other.name ? -1 : 1))) {
    byOwner.get(row.owner)!.push(JSON.parse(row.text!) as StoredCorrection);
  }
  return byOwner;
}

/** One commit, so that no query sees a part of a batch. */
export function writeCorrections(
  { log, settings }: { log: ChangeLog; settings: Settings },
  owner: string,
  corrections: readonly StoredCorrection[],
): Promise<void> {
  const rows = corrections.map((made) => ({
    kind: CORRECTIONS,
    owner,
    name: made.id,
    mediaType: 'application/json',
    text: JSON.stringify(made),
  }));
  return log.commit(async (commit) => {
    const room = await Room.read(commit.transaction, settings);
    const weight = weightOfRows(rows);
    if (!room.take(owner, weight)) throw new Problem('over-limit', room.refusal);
    await addUsage(commit.transaction, owner, weight);
    await commit.noteDocumentChange(CORRECTIONS);
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      const some = rows.slice(start, start + ROWS_PER_STATEMENT);
      await commit.transaction.insertInto('documents').values(some).execute();
    }
  });
}

/** Deletes a correction or a whole batch, and tells whether there was one. */
export function deleteCorrections(log: ChangeLog, owner: string, id: string): Promise<boolean> {
  return log.commit(async (commit) => {
    const deleted = await commit.transaction
      .deleteFrom('documents')
      .where((row) => row.and({ kind: CORRECTIONS, owner }))
      .where((row) => (/^[a-z\d]+$/.test(id) ? row('name', 'like', `${id}-%`) : row('name', '=', id)))
      .returning('text')
      .execute();
    await addUsage(commit.transaction, owner, -weightOfRows(deleted));
    if (deleted.length > 0) await commit.noteDocumentChange(CORRECTIONS);
    return deleted.length > 0;
  });
}

function weightOfRows(rows: readonly { text: string | null }[]): number {
  return rows.reduce((sum, { text }) => sum + weightOf(1, text ?? ''), 0);
}
