// Serves the tutorial's sample site on this machine, since Ontoloom harvests over HTTP.
import { fileURLToPath } from 'node:url';
import express from 'express';

const port = Number(process.argv[2] ?? 8000);

const server = express()
  .use(express.static(fileURLToPath(new URL('site', import.meta.url))))
  .listen(port, '127.0.0.1', (error) => {
    if (error) throw error;
    console.log(`The Fen Lab's site is at http://127.0.0.1:${server.address().port}/`);
  });
