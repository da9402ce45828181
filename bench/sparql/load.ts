/** A load generator on bare sockets: Node's HTTP client would cost more than the servers that it measures. */

import { once } from 'node:events';
import { connect } from 'node:net';

/** Each client has an address of its own, and sends its next request when the last is answered. */
const CLIENTS = 4;

/** The number of requests answered, in about the given time. Any status but 200 throws. */
export async function generateLoad(url: string, nextPath: () => string, seconds: number): Promise<number> {
  const { host, hostname, port } = new URL(url);
  const deadline = performance.now() + seconds * 1000;
  let answered = 0;

  async function runClient(client: number): Promise<void> {
    const socket = connect({
      host: hostname,
      port: Number(port),
      localAddress: `127.0.0.${client + 1}`,
      noDelay: true,
    });
    const ask = () =>
      socket.write(
        `GET ${nextPath()} HTTP/1.1\r\nHost: ${host}\r\nAccept: application/sparql-results+json\r\n\r\n`,
      );
    let reply = '';
    socket.on('data', (bytes) => {
      reply += bytes.toString('latin1');
      if (!isWhole(reply)) return;
      if (!reply.startsWith('HTTP/1.1 200')) return void socket.destroy(new Error(reply.slice(0, 1000)));
      answered++;
      reply = '';
      if (performance.now() < deadline) ask();
      else socket.destroy();
    });
    socket.on('end', () => socket.destroy(new Error(`${url} closed the connection.`)));
    ask();
    await once(socket, 'close');
  }

  await Promise.all(Array.from({ length: CLIENTS }, (_none, client) => runClient(client)));
  return answered;
}

function isWhole(reply: string): boolean {
  const bodyStart = reply.indexOf('\r\n\r\n') + 4;
  if (bodyStart < 4) return false;
  const length = /^content-length: (\d+)/im.exec(reply.slice(0, bodyStart))?.[1];
  return length ? reply.length >= bodyStart + Number(length) : reply.endsWith('0\r\n\r\n');
}
