import { LRUCache } from 'lru-cache';
import type { EndTurn, Pace } from '../gate.js';
import { Gate } from '../gate.js';

/** Politeness: all crawls take turns at a host. Workers on several machines need one that they share. */
export interface Hosts {
  turn(host: string, pace: Pace, signal: AbortSignal): Promise<EndTurn>;
}

/** Far more than are visited within one delay, so a forgotten host has had its pause. */
const REMEMBERED_HOSTS = 10_000;

export class LocalHosts implements Hosts {
  readonly #gates = new LRUCache<string, Gate>({ max: REMEMBERED_HOSTS, memoMethod: () => new Gate() });

  turn(host: string, pace: Pace, signal: AbortSignal): Promise<EndTurn> {
    return this.#gates.memo(host).turn(pace, signal);
  }
}
