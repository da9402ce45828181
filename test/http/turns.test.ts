import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { sharedServer } from '../crawl/harvest.js';

const server = sharedServer({ trustedProxies: ['loopback'] });

test('uploads that never end keep nobody else from a route', async () => {
  const { host, hostname, port } = new URL(server.url);
  const sockets = Array.from({ length: 70 }, (_none, number) => {
    const socket = connect(Number(port), hostname).on('error', () => 'It is cut off.');
    const headers = `Host: ${host}\r\nX-Forwarded-For: 192.0.2.${number}\r\nContent-Length: 100`;
    socket.write(`POST /api/labels HTTP/1.1\r\n${headers}\r\n\r\n{`);
    return socket.resume();
  });
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
  });
  await Promise.race(sockets.map((socket) => once(socket, 'close')));
  const json = { iris: ['urn:ontoloom:ka:Person'] };
  expect((await server.call('POST', '/api/labels', { json })).status).toBe(200);
});

test("a client does not wait for all of another's requests, even where a handler never waits", async () => {
  const { host, hostname, port } = new URL(server.url);
  const sockets = Array.from({ length: 101 }, () => connect(Number(port), hostname));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
  });
  const order: number[] = [];
  const askAll = () =>
    Promise.all(
      sockets.map(async (socket, number) => {
        const address = `192.0.2.${number === 100 ? 2 : 1}`;
        socket.write(
          `GET /api/search?q=loom HTTP/1.1\r\nHost: ${host}\r\nX-Forwarded-For: ${address}\r\n\r\n`,
        );
        await once(socket, 'data');
        order.push(number);
      }),
    );
  // The first round has the server accept every connection.
  await askAll();
  order.length = 0;
  await askAll();
  expect(order.indexOf(100)).toBeLessThan(50);
});

test('many requests of one client at once are all answered', async () => {
  const paths = ['/api/export', '/api/site-ontology', '/api/ontologies/ka'];
  const replies = await Promise.all(
    Array.from({ length: 36 }, (_none, number) => server.call('GET', paths[number % paths.length])),
  );
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
  expect(new Set(replies.map(({ text }) => text)).size).toBe(paths.length);
});
