/**
 * The embedded engine: shares the replicas between clients, and replaces those that die or fill with
 * garbage. The only way to stop a query is to kill its replica, so the client that caused it gets no
 * other until the replacement is ready. Anonymous clients' slow queries hold one replica between them.
 * A server feeds just one replica until its first query, so that a harvest that nobody watches costs less.
 */

import type { Logger } from 'pino';
import { Problem } from '../../problem.js';
import type { Asker, Engine, Job } from '../engine.js';
import { FairQueue } from '../fair-queue.js';
import { closing, tooSlow } from '../limits.js';
import type { ReplicaParts } from './replica.js';
import { Replica, ReplicaLost } from './replica.js';

interface Task extends Asker {
  readonly job: Job;
  readonly resolve: (body: Buffer) => void;
  readonly reject: (error: unknown) => void;
  /** Anonymous, and known to run long. */
  isSlow: boolean;
  wasRepeated: boolean;
}

const SLOW_MILLIS = 1000;
const REVIEW_MILLIS = 50;
/** After a replica has failed to load. */
const RETRY_MILLIS = 2000;

export class ReplicaPool implements Engine {
  revision = 0;
  readonly #parts: ReplicaParts & { readonly logger: Logger };
  readonly #replicas = new Set<Replica>();
  readonly #queue = new FairQueue<Task>();
  readonly #running = new Map<Replica, Task>();
  /** The tasks that cost a replica. Each still counts as running until one is ready in its place. */
  readonly #culprits: Task[] = [];
  #wanted = 1;
  #isServer = false;
  #retryAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(
    parts: ReplicaParts & { readonly logger: Logger },
    private readonly runOn = (replica: Replica, job: Job): Promise<Buffer> => replica.run(job),
  ) {
    this.#parts = parts;
  }

  get isReady(): boolean {
    return [...this.#replicas].some((replica) => replica.isReady);
  }

  async start(): Promise<void> {
    this.#isServer = true;
    const job: Job = { text: 'ASK {}', form: 'ask', mediaType: 'text/csv', layers: [], dataset: undefined };
    await this.#enqueue(job, { client: 'start' });
  }

  run(job: Job, asker: Asker): Promise<Buffer> {
    if (this.#isServer) this.#wanted = this.#parts.settings.replicas;
    return this.#enqueue(job, asker);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#timer);
    for (const task of this.#queue.remove(() => true)) task.reject(closing());
    const replicas = [...this.#replicas];
    for (const replica of replicas) replica.stop(closing());
    await Promise.all(replicas.map((replica) => replica.ended));
  }

  #enqueue(job: Job, { client, signal }: Asker): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw closing();
      this.#queue.add({ job, client, signal, resolve, reject, isSlow: false, wasRepeated: false });
      if (!this.#timer) {
        this.#timer = setInterval(() => this.#review(), REVIEW_MILLIS);
        this.#replenish();
      }
      this.#dispatch();
    });
  }

  #dispatch(): void {
    for (let replica = this.#freeReplica(); replica; replica = this.#freeReplica()) {
      const task = this.#nextTask();
      if (!task) return;
      this.#queue.take(task);
      void this.#perform(task, replica);
    }
  }

  #freeReplica(): Replica | undefined {
    const retiring = this.#retiring();
    let best: Replica | undefined;
    for (const replica of this.#replicas) {
      const isFree = replica.isReady && replica !== retiring && !this.#running.has(replica);
      if (isFree && (!best || replica.backlog < best.backlog)) best = replica;
    }
    return best;
  }

  #nextTask(): Task | undefined {
    return this.#queue.peek((task) => !task.isSlow || this.#slowTasks().length === 0);
  }

  #slowTasks(): Task[] {
    return [...this.#culprits, ...this.#running.values()].filter((task) => task.isSlow);
  }

  async #perform(task: Task, replica: Replica): Promise<void> {
    this.#running.set(replica, task);
    let isCulprit = false;
    try {
      task.resolve(await this.runOn(replica, task.job));
    } catch (error) {
      const isRepeated = error instanceof ReplicaLost && !task.wasRepeated && !this.#isClosed;
      isCulprit = !replica.isReady && !isRepeated;
      task.wasRepeated = true;
      if (isRepeated) this.#queue.putBack(task);
      else task.reject(error);
    }
    this.#running.delete(replica);
    if (isCulprit) this.#culprits.push(task);
    else this.#queue.release(task.client);
    this.#dispatch();
  }

  #review(): void {
    for (const task of this.#queue.remove(({ signal }) => signal?.aborted === true)) {
      task.reject(task.signal?.reason);
    }
    for (const [replica, task] of this.#running) this.#judge(replica, task);
    const ready = [...this.#replicas].filter((replica) => replica.isReady);
    if (ready.length >= this.#wanted) this.#pardon();
    this.#replenish();
  }

  #judge(replica: Replica, task: Task): void {
    const { settings } = this.#parts;
    const millis = replica.busyMillis;
    if (millis > settings.queryTimeoutMs) return replica.stop(tooSlow(settings));
    if (millis < SLOW_MILLIS) return;

    const isAnonymous = task.client.startsWith('address ');
    if (isAnonymous && this.#slowTasks().length === 0) task.isSlow = true;
    // Until a query has run for as long as a replica takes to load, it is cheaper to hope for its end.
    if (millis < (replica.loadMillis ?? 0)) return;
    if (task.signal?.aborted) replica.stop(task.signal.reason as Error);
    else if (isAnonymous && !task.isSlow && this.#nextTask()) {
      task.isSlow = true;
      replica.stop(new ReplicaLost());
    }
  }

  /** Loads one replica at a time. */
  #replenish(): void {
    const replicas = [...this.#replicas];
    if (this.#isClosed || replicas.some((replica) => !replica.isReady)) return;
    const retiring = this.#retiring();
    if (retiring && !this.#running.has(retiring)) return retiring.stop(new ReplicaLost());
    const sound = replicas.filter((replica) => !replica.isWasteful);
    const hasRoom = replicas.length < this.#mostReplicas;
    if (hasRoom && sound.length < this.#wanted && performance.now() >= this.#retryAt) this.#launch();
  }

  /** To spare memory, a wasteful replica goes before its successor comes, unless it is the only one. */
  get #mostReplicas(): number {
    return Math.max(this.#wanted, 2);
  }

  /** The wasteful replica that gets no more queries, while the others can do without it. */
  #retiring(): Replica | undefined {
    const replicas = [...this.#replicas];
    const canSpareOne =
      replicas.length === this.#mostReplicas &&
      replicas.every((replica) => replica.isReady && replica.busyMillis < SLOW_MILLIS);
    return canSpareOne ? replicas.find((replica) => replica.isWasteful) : undefined;
  }

  #launch(): void {
    const replica: Replica = new Replica(this.#parts, {
      onChange: () => this.revision++,
      onReady: () => {
        this.#parts.logger.debug({ replica: replica.pid, millis: replica.loadMillis }, 'A replica is ready');
        this.#dispatch();
      },
      onEnd: (failure) => {
        this.#replicas.delete(replica);
        // With no replica left, nobody would hear of a change.
        if (!this.isReady) this.revision++;
        if (failure) this.#parts.logger.warn({ replica: replica.pid, err: failure }, 'A replica died');
        if (failure && replica.loadMillis === undefined) this.#failToLoad(failure);
      },
    });
    this.#replicas.add(replica);
  }

  #pardon(): void {
    for (const task of this.#culprits.splice(0)) this.#queue.release(task.client);
    this.#dispatch();
  }

  #failToLoad(failure: Error): void {
    this.#retryAt = performance.now() + RETRY_MILLIS;
    this.#pardon();
    if (this.isReady) return;
    const problem =
      failure instanceof Problem
        ? failure
        : new Problem('unavailable', "The graph could not be loaded. The operator's log has the cause.");
    for (const task of this.#queue.remove(() => true)) task.reject(problem);
  }
}
