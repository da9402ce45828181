import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { QueryEngine } from '@comunica/query-sparql';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { BareDataset } from '../support/bare-dataset.js';
import { serveBareDataset, STATED } from '../support/bare-dataset.js';

/** Debian's python3-sparqlwrapper and python3-rdflib install for the system's Python. */
const PYTHON = process.env.PYTHON ?? '/usr/bin/python3';
const SCRIPT = fileURLToPath(new URL('sparql_clients.py', import.meta.url));
const NAMES = ['Zoë'];

let server: BareDataset;
beforeAll(async () => {
  server = await serveBareDataset(
    [STATED, '<urn:page>'].map((graph) => `<urn:zoe> <https://schema.org/name> "Zoë" ${graph} .`),
  );
});
afterAll(() => server.close());

async function askWith(client: string) {
  return JSON.parse((await promisify(execFile)(PYTHON, [SCRIPT, client, `${server.url}/sparql`])).stdout);
}

it('answers SPARQLWrapper', async () => {
  expect(await askWith('sparqlwrapper')).toEqual({
    json: NAMES,
    form: NAMES,
    direct: NAMES,
    xml: NAMES,
    csv: NAMES,
    graph: NAMES,
  });
});

it("answers rdflib's SPARQL store", async () => {
  expect(await askWith('rdflib')).toEqual({ select: NAMES, triples: NAMES, named: NAMES });
});

it('answers Comunica, which finds out by itself that this is an endpoint', async () => {
  const sources: [string] = [`${server.url}/sparql`];
  const comunica = new QueryEngine();
  const rows = await (
    await comunica.queryBindings('SELECT ?name { ?who <https://schema.org/name> ?name }', { sources })
  ).toArray();
  expect(rows.map((row) => row.get('name')?.value)).toEqual(NAMES);
  const quads = await (await comunica.queryQuads('CONSTRUCT WHERE { ?s ?p ?o }', { sources })).toArray();
  expect(quads.map((quad) => quad.object.value)).toEqual(NAMES);
});
