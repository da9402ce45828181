/** When a lesson, a shape or an ontology changes, only the extractors that it concerns run again. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportOf, folderOf, harvest, person, serverOf, siteOf } from './harvest.js';

const WRAPPER = `
name: staff
pages: { url: '/*' }
class: ka:Researcher
fields:
  phone: { select: .phone }
`;
const SHAPES = `@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix schema: <https://schema.org/> .
  [] sh:targetClass schema:Person ; sh:property [ sh:path schema:email ; sh:minCount 1 ] .`;

const pageOf = (name: string) =>
  person(
    name,
    `<nav><a href=/Ann>Ann</a> <a href=/Bob>Bob</a></nav><main><h1>${name}</h1><p class=phone>555 0100</p>
    <p data-onto="page[">${name} Lee works for the Guild of Weavers in Lyon, and has woven many carpets this year.</p>
    <table><tr><th>Carpet<th>Year<tr><td>Dawn<td>2001<tr><td>Noon<td>2004<tr><td>Dusk<td>2009</table></main>`,
  );

/** A server with one more extractor, which counts its runs. */
async function countingServer(options = {}, traits = '') {
  const folder = folderOf();
  const [module, tally] = [join(folder, 'counter.mjs'), join(folder, 'tally')];
  writeFileSync(
    module,
    `import { appendFileSync } from 'node:fs';
    export default { name: 'counter', version: 1, needs: ['content'], ${traits} page() {
      appendFileSync(${JSON.stringify(tally)}, '.');
      return { triples: [], view: 'seen', diagnostics: [{ severity: 'info', code: 'seen', message: 'Seen.' }] };
    } }`,
  );
  const server = await serverOf({ extractorModules: [module], ...options });
  return { ...server, runs: () => readFileSync(tally).length };
}

async function stateOf({ loom }, provider) {
  const { diagnostics, views, text, facts } = await provider.page('/Ann');
  const lines = (await exportOf(loom)).split('\n').filter((line) => !line.includes('XMLSchema#dateTime'));
  return { diagnostics, views, text, facts, lines: lines.sort() };
}

test.each([
  ['spares the other extractors', {}, false],
  ['runs all extractors on a page near its limit of triples', { maxPageTriples: 50 }, true],
])('a new wrapper and new shapes give what a fresh harvest gives: it %s', async (_, options, runsAgain) => {
  const site = await siteOf({ '/Ann': pageOf('Ann'), '/Bob': pageOf('Bob') });
  const [server, fresh] = [await countingServer(options), await countingServer(options)];
  const provider = await harvest(server, site.index, { extractors: null });
  await server.loom.crawls.shapes.put('people', SHAPES);
  await server.admin('PUT', `/api/providers/${provider.id}/wrappers/staff`, { body: WRAPPER });
  await provider.crawl();
  expect(server.runs() > 2).toBe(runsAgain);

  await fresh.loom.crawls.shapes.put('people', SHAPES);
  const other = await harvest(fresh, site.index, { extractors: ['embedded'] });
  await fresh.admin('PUT', `/api/providers/${other.id}/wrappers/staff`, { body: WRAPPER });
  await fresh.loom.providers.change(other.id, { extractors: null });
  await other.crawl();

  const state = await stateOf(server, provider);
  expect(state).toEqual(await stateOf(fresh, other));
  expect(state.lines.join()).toContain('555 0100');
  expect(state.diagnostics.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['annotation-syntax', 'seen', 'shape-violation']),
  );
});

test.each([
  ['spares an extractor that ignores it', 'ignoresOntology: true,', 1],
  ['runs any other again', '', 2],
])('a new ontology gives meaning to annotations, and %s', async (_, traits, runs) => {
  const site = await siteOf({ '/Ann': person('Ann', '<p data-onto="page[<loom:weaves>=body]">Carpets</p>') });
  const server = await countingServer({}, traits);
  const provider = await harvest(server, site.index, { extractors: null });
  expect(await exportOf(server.loom)).not.toContain('<https://loom.example/weaves> "Carpets"');

  await server.admin('PUT', '/api/ontologies/loom', {
    body: '@prefix loom: <https://loom.example/> . loom:weaves a <http://www.w3.org/2002/07/owl#DatatypeProperty> .',
    headers: { 'content-type': 'text/turtle' },
  });
  await provider.crawl();
  expect(await exportOf(server.loom)).toContain('<https://loom.example/weaves> "Carpets"');
  expect(server.runs()).toBe(runs);
});
