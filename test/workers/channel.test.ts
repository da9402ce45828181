import { MessageChannel } from 'node:worker_threads';
import { expect, it, onTestFinished } from 'vitest';
import { Problem } from '../../src/problems/problem.js';
import type { Offer } from '../../src/workers/channel.js';
import { Channel, Moved } from '../../src/workers/channel.js';

/** Two ends of a real port, so that all is copied as it is between threads. */
function connect<Near, Far>(near: Offer<Near>, far: Offer<Far>): [Channel<Far, Near>, Channel<Near, Far>] {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const [first, second] = [port1, port2].map((port) => ({
    send: port.postMessage.bind(port),
    listen: (receive) => void port.on('message', receive),
  }));
  return [new Channel(first, near), new Channel(second, far)];
}

it('answers calls that overlap, also while the other end calls back', async () => {
  const [near, far] = connect(
    { factor: () => 10 },
    { slow: async (value: number) => value * (await far.call('factor')), quick: (value: number) => value },
  );
  expect(await Promise.all([near.call('slow', 2), near.call('quick', 3)])).toEqual([20, 3]);
});

it('keeps the kind and details of a problem, and the stack of any other error', async () => {
  function misbehave(): never {
    throw new TypeError('Unforeseen.');
  }
  const refuse = () => Promise.reject(new Problem('invalid', 'No.', { line: 2 }));
  const [near] = connect({}, { refuse, misbehave });
  const [problem, error] = await Promise.all(
    [near.call('refuse'), near.call('misbehave')].map((call) => call.catch((cause: unknown) => cause)),
  );
  expect(problem).toBeInstanceOf(Problem);
  expect(problem).toMatchObject({ kind: 'invalid', message: 'No.', details: { line: 2 } });
  expect(error).not.toBeInstanceOf(Problem);
  expect(error).toMatchObject({ message: 'Unforeseen.', stack: expect.stringContaining('misbehave') });
});

it('fails a call whose answer cannot be copied', async () => {
  const [near] = connect({}, { give: () => () => 1 });
  await expect(near.call('give')).rejects.toThrow('could not be cloned');
});

it('moves buffers instead of copying them', async () => {
  const bytes = Uint8Array.of(1, 2);
  const [near] = connect({}, { give: async () => new Moved(bytes, [bytes.buffer]) });
  expect(await near.call('give')).toEqual(Uint8Array.of(1, 2));
  expect(bytes).toHaveLength(0);
});

it('fails open and later calls once it is closed', async () => {
  const [near] = connect({}, { hang: () => new Promise(() => {}) });
  const open = near.call('hang');
  near.close(new Error('Gone.'));
  await expect(open).rejects.toThrow('Gone.');
  await expect(near.call('hang')).rejects.toThrow('Gone.');
});
