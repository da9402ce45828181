import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';

/** Listens on loopback until the test ends. */
export async function portOf(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** Tunnels to this machine alone, or answers with `refusal` once that is set. */
export async function startProxy() {
  const proxy = { url: '', tunnels: [] as string[], refusal: 0 };
  const server = createServer().on('connect', (request, client) => {
    proxy.tunnels.push(request.url!);
    if (proxy.refusal) return void client.end(`HTTP/1.1 ${proxy.refusal} No\r\nContent-Length: 0\r\n\r\n`);
    const upstream = connect(Number(request.url!.split(':').at(-1)), '127.0.0.1');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    upstream.on('error', () => client.destroy());
    client.on('error', () => upstream.destroy());
    client.pipe(upstream).pipe(client);
  });
  proxy.url = `http://localhost:${await portOf(server)}`;
  return proxy;
}
