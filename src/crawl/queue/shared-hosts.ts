/**
 * Turns at a host for all processes together: the rules of `Gate`, kept in Valkey and timed by its clock.
 * A turn lapses unless its holder renews it, so a dead worker blocks no host for long.
 */

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import type { Hosts } from '../fetching/hosts.js';
import { LocalHosts } from '../fetching/hosts.js';
import type { EndTurn, Pace } from '../gate.js';
import { unlessAborted } from './connection.js';

const TURN_LIFE_MS = 15_000;
const RENEWAL_MS = 3000;
/** How often a host with no free turn is asked again. */
const POLL_MS = 25;
/** Longer than any delay or pause. */
const HOST_LIFE_MS = 3_600_000;

const PROLOGUE = `
  local turns, times, turn = KEYS[1], KEYS[2], ARGV[1]
  local clock = redis.call('TIME')
  local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
  local function timeOf(name) return tonumber(redis.call('HGET', times, name)) or 0 end
  local function extend(condition)
    redis.call('ZADD', turns, condition, now + ${TURN_LIFE_MS}, turn)
    redis.call('PEXPIRE', turns, ${TURN_LIFE_MS})
  end`;

/** Gives 0, or how long to wait before asking again. */
const TAKE = `${PROLOGUE}
  redis.call('ZREMRANGEBYSCORE', turns, 0, now)
  if redis.call('ZCARD', turns) >= tonumber(ARGV[2]) then return ${POLL_MS} end
  local wait = math.max(timeOf('lastEnd') + ARGV[3], timeOf('closedUntil')) - now
  if wait > 0 then return wait end
  extend('NX')
  return 0`;

const RENEW = `${PROLOGUE}
  extend('XX')`;

const END = `${PROLOGUE}
  redis.call('ZREM', turns, turn)
  redis.call('HSET', times, 'lastEnd', now + 1, 'closedUntil', math.max(timeOf('closedUntil'), now + ARGV[2]))
  redis.call('PEXPIRE', times, ${HOST_LIFE_MS})`;

export class SharedHosts implements Hosts {
  /** This process's requests that wait for a turn. */
  waiting = 0;
  /** Keeps this process's own requests in line, so that only the first of them ask Valkey. */
  readonly #line = new LocalHosts();

  constructor(private readonly redis: Redis) {}

  turn(host: string, pace: Pace, signal: AbortSignal): Promise<EndTurn> {
    this.waiting++;
    return this.#take(host, pace, signal).finally(() => this.waiting--);
  }

  async #take(host: string, { width, delayMs }: Pace, signal: AbortSignal): Promise<EndTurn> {
    const keys = [`ontoloom:turns:${host}`, `ontoloom:times:${host}`];
    const turn = randomUUID();
    const run = (script: string, ...values: number[]): Promise<unknown> =>
      this.redis.eval(script, keys.length, ...keys, turn, ...values);
    // If such a message is lost, the turn lapses.
    const tell = (script: string, ...values: number[]): void => void run(script, ...values).catch(() => {});

    const leaveLine = await this.#line.turn(host, { width, delayMs: 0 }, signal);
    try {
      for (;;) {
        const waitMs = (await unlessAborted(run(TAKE, width, delayMs), signal)) as number;
        if (waitMs === 0) break;
        await sleep(waitMs, undefined, { signal });
      }
    } catch (error) {
      tell(END, 0);
      leaveLine();
      throw error;
    }
    const renewal = setInterval(() => tell(RENEW), RENEWAL_MS);
    return (pauseMs = 0) => {
      clearInterval(renewal);
      tell(END, Math.ceil(pauseMs));
      leaveLine();
    };
  }
}
