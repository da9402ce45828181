import { expect, it } from 'vitest';
import { FairQueue } from '../../src/query/fair-queue.js';

it('lets clients take turns, however many tasks each has', () => {
  const queue = new FairQueue();
  for (const client of 'aaabcc') queue.add({ client });
  let order = '';
  for (let task = queue.peek(() => true); task; task = queue.peek(() => true)) {
    queue.take(task);
    order += task.client;
    queue.release(task.client);
  }
  expect(order).toBe('abcaca');
});

it("holds back a client's tasks while one of them runs", () => {
  const queue = new FairQueue();
  for (const client of 'aa') queue.add({ client });
  queue.take(queue.peek(() => true)!);
  expect(queue.peek(() => true)).toBeUndefined();
});

it('refuses a client with a thousand tasks waiting, and no other', () => {
  const queue = new FairQueue();
  for (let count = 0; count < 1000; count++) queue.add({ client: 'a' });
  expect(() => queue.add({ client: 'a' })).toThrow('Send fewer');
  expect(() => queue.add({ client: 'b' })).not.toThrow();
});
