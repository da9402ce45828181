/**
 * The peer: Crawlee fetches, two workers extract, Oxigraph loads and answers. It keeps nothing on disk
 * and infers nothing. Plain JavaScript, so that no loader slows it or its workers.
 */

import { once } from 'node:events';
import { Configuration, HttpCrawler, log, LogLevel, RequestList } from '@crawlee/http';
import { Store } from 'oxigraph';
import { Piscina } from 'piscina';

/** Enough to keep both workers busy. Fixed, since Crawlee's own scaling backs off on a busy machine. */
const CONCURRENCY = 8;

log.setLevel(LogLevel.ERROR);
const workers = new Piscina({
  filename: new URL('peer-worker.js', import.meta.url).href,
  minThreads: 2,
  maxThreads: 2,
});
const store = new Store();

process.send('ready');
const [{ index, question }] = await once(process, 'message');

let harvested = 0;
const crawler = new HttpCrawler(
  {
    requestList: await RequestList.open(null, (await (await fetch(index)).text()).split('\n')),
    minConcurrency: CONCURRENCY,
    maxConcurrency: CONCURRENCY,
    useSessionPool: false,
    async requestHandler({ request, body }) {
      const quads = await workers.run({ url: request.url, html: body.toString() });
      store.load(quads, { format: 'application/n-quads', lenient: true });
      harvested++;
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run();
store.query(question, { use_default_graph_as_union: true });
process.send({ harvested });
