/** Reading a snapshot at a client's pace. While it is pinned, the memory of all that has changed since stays taken. */

import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Pin, SnapshotHolder } from '../graph/snapshot-holder.js';
import type { Snapshot } from '../graph/snapshot.js';
import { Problem } from '../problems/problem.js';

const CHECK_MS = 60_000;
/** Time enough to send fifty million quads. */
const MAX_CHECKS = 60;

/** A reading of an outdated snapshot fails if it stands still from one check to the next, or lasts too long. */
export async function* readSlowly<Item>(
  snapshots: SnapshotHolder,
  read: (snapshot: Snapshot) => Iterator<Item>,
): AsyncGenerator<Item> {
  let pin: Pin | undefined = snapshots.pin();
  let items: Iterator<Item> | undefined = read(pin.snapshot);
  let hasMoved = true;
  let checks = 0;
  const end = (): void => {
    clearInterval(timer);
    pin?.release();
    pin = undefined;
    items = undefined;
  };
  const timer = setInterval(() => {
    if (pin?.snapshot !== snapshots.current && (!hasMoved || ++checks > MAX_CHECKS)) end();
    hasMoved = false;
  }, CHECK_MS).unref();

  try {
    for (let next = items.next(); !next.done; next = items.next()) {
      yield next.value;
      await letOthersRun();
      hasMoved = true;
      if (!items) {
        throw new Problem(
          'unavailable',
          'The export was read too slowly while the facts changed. Start it again.',
        );
      }
    }
  } finally {
    end();
  }
}
