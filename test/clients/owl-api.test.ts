/** The round trip through the OWL API, which Protégé uses. Needs a JDK and Debian's libowlapi-java. */

import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { departmentPages } from '../support/department.js';
import type { TestServer } from '../support/server.js';
import { startServer, temporaryFolder } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const JARS =
  `owlapi-api owlapi-apibinding owlapi-impl owlapi-parsers slf4j-api slf4j-nop guava caffeine hppcrt xz
  commons-io commons-rdf-api atinject-jsr330-api`.split(/\s+/);

/** Characters that need escapes, a datatype that OWL 2 lacks, and a property with values of both kinds. */
const AWKWARD_VALUES = `<script type="application/ld+json">${JSON.stringify({
  '@context': 'https://schema.org',
  '@type': 'Article',
  text: 'One\r\n"two" \\ 😀',
  timeRequired: { '@value': 'PT90M', '@type': 'http://www.w3.org/2001/XMLSchema#duration' },
  author: ['Maren Holt', { '@id': 'https://example.org/okafor' }],
})}</script>`;

const folder = temporaryFolder();
const data = join(folder, 'data');
const sites: Record<string, Site> = {};
const providers: Record<string, string> = {};
let server: TestServer;

function pagesIn(root: string) {
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.html'),
  );
  return Object.fromEntries(files.map((file) => [`/${file}`, readFileSync(join(root, file))]));
}

async function owlTool(...options: string[]) {
  const classPath = JARS.map((jar) => `/usr/share/java/${jar}.jar`).join(':');
  return (await promisify(execFile)('java', ['-cp', classPath, 'test/clients/OwlTool.java', ...options]))
    .stdout;
}

async function exportFile(format: string, name?: string) {
  const file = join(folder, `${name ?? 'all'}.${format}`);
  const { text } = await server.call(
    'GET',
    `/api/site-ontology?format=${format}${name ? `&provider=${providers[name]}` : ''}`,
  );
  writeFileSync(file, text);
  return file;
}

const importSaved = (file: string) =>
  server.admin('POST', '/api/corrections/import', { body: readFileSync(`${file}.saved`) });

beforeAll(async () => {
  server = await startServer({ data });
  const demo = ['institute', 'press', 'programme'].map((name) => [name, pagesIn(join('data/demo', name))]);
  for (const [name, pages] of [
    ['department', { ...departmentPages(), '/notes': AWKWARD_VALUES }],
    ...demo,
  ] as [string, Site['pages']][]) {
    sites[name] = await startSite(pages);
    providers[name] = (await server.harvest(sites[name].index, { name })).id;
  }
});
afterAll(async () => {
  await Promise.all([server, ...Object.values(sites)].map((part) => part.close()));
  rmSync(folder, { recursive: true });
});

test("one query goes from Country through Korea to a fact in its page's text", async () => {
  const rows = await server.select(`SELECT ?city {
    ?class rdfs:label "Country" . ?country a ?class ; rdfs:label "Korea" ; schema:mainEntityOfPage ?page .
    ?graph prov:wasDerivedFrom ?page . GRAPH ?graph { [] rdfs:label "Hanbit University" ; ?located [ rdfs:label ?city ; a owl:NamedIndividual ] }
  }`);
  expect(rows).toContainEqual({ city: 'Seoul' });
});

test('every export is in OWL 2 DL and free of contradictions, and saving it unedited changes nothing', async () => {
  const names = [undefined, ...Object.keys(sites)];
  const files = await Promise.all(
    names.flatMap((name) => ['turtle', 'rdfxml'].map((format) => exportFile(format, name))),
  );
  expect(await owlTool(...files)).toBe('');
  for (const file of files) expect(await importSaved(file)).toEqual({ corrections: [], skipped: [] });
  expect(await server.admin('GET', '/api/contradictions')).toMatchObject({ total: 0 });
});

test('an edit made with the OWL API holds after a recrawl, a re-extraction and a restart', async () => {
  const country = `urn:ontoloom:site:${sites.programme.host}/class/country`;
  const file = await exportFile('rdfxml', 'programme');
  await owlTool('--rename', country, 'Nation', file);
  expect((await importSaved(file)).corrections).toMatchObject([
    { correction: { kind: 'rename', label: 'Nation' } },
  ]);

  await server.crawl(providers.programme);
  await server.admin('PATCH', `/api/providers/${providers.programme}`, {
    json: { extractors: ['navigation'] },
  });
  await server.crawl(providers.programme);
  await server.close();
  server = await startServer({ data });
  expect(await server.select(`SELECT ?label { <${country}> rdfs:label ?label }`)).toEqual([
    { label: 'Nation' },
  ]);
});
