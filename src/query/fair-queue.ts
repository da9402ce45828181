/** Clients take turns, and each has at most one task running. */

import { Problem } from '../problems/problem.js';
import type { Asker } from './engine.js';

/** More than any page or federated engine sends at once. */
const MAX_WAITING_PER_CLIENT = 1000;

export class FairQueue<Task extends Asker> {
  /** In the order of their turns. */
  readonly #waiting = new Map<string, Task[]>();
  readonly #running = new Set<string>();

  add(task: Task): void {
    const tasks = this.#waiting.get(task.client) ?? [];
    if (tasks.length >= MAX_WAITING_PER_CLIENT) {
      throw new Problem('rate-limited', `${tasks.length} of your queries are waiting. Send fewer at a time.`);
    }
    tasks.push(task);
    this.#waiting.set(task.client, tasks);
  }

  /** Makes a task its client's next again. */
  putBack(task: Task): void {
    this.#waiting.set(task.client, [task, ...(this.#waiting.get(task.client) ?? [])]);
  }

  /** The task whose turn it is, among those that may start. */
  peek(mayStart: (task: Task) => boolean): Task | undefined {
    for (const [client, [task]] of this.#waiting) {
      if (task && !this.#running.has(client) && mayStart(task)) return task;
    }
    return undefined;
  }

  /** Takes out what `peek` gave. Its client waits until `release`. */
  take(task: Task): void {
    this.#running.add(task.client);
    const tasks = this.#waiting.get(task.client);
    tasks?.shift();
    if (tasks?.length === 0) this.#waiting.delete(task.client);
  }

  /** The client goes to the back of the line. */
  release(client: string): void {
    this.#running.delete(client);
    const tasks = this.#waiting.get(client);
    if (tasks && this.#waiting.delete(client)) this.#waiting.set(client, tasks);
  }

  /** Takes out the waiting tasks that match. */
  remove(matches: (task: Task) => boolean): Task[] {
    const removed: Task[] = [];
    for (const [client, tasks] of this.#waiting) {
      const kept = tasks.filter((task) => !(matches(task) && removed.push(task)));
      if (kept.length > 0) this.#waiting.set(client, kept);
      else this.#waiting.delete(client);
    }
    return removed;
  }
}
