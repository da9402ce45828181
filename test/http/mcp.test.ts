import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startInstitute } from '../support/institute.js';

const client = new Client({ name: 'test', version: '1' });
let server;

beforeAll(async () => {
  server = await startInstitute();
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)));
});
afterAll(async () => {
  await client.close();
  await server.close();
});

async function use(name, values = {}) {
  const { content, isError = false } = await client.callTool({ name, arguments: values });
  return { isError, text: content[0].text };
}

it.each([
  ['schema_summary', {}, 'urn:ontoloom:ka:'],
  ['search', { query: 'jacquard' }, 'A new loom arrives'],
  ['describe', { iri: 'https://press.example/' }, '/news'],
  ['sparql', { query: 'SELECT ?name { ?s a ka:PhDStudent; ka:lastName ?name }' }, 'Okafor'],
  ['template_publications', { since: 1999 }, 'Warp and weft'],
  ['template_publications', { since: 1999, author: null }, 'Warp and weft'],
])("the SDK's client uses %s", async (name, values, text) => {
  expect(await use(name, values)).toEqual({ isError: false, text: expect.stringContaining(text) });
});

it.each([
  ['sparql', { query: 'CLEAR ALL' }, /update|query/i],
  ['sparql', { query: 'SELECT * { ?s ?p ?o }' }, /Ask for less/],
  ['template_publications', { since: 'soon' }, /"since"/],
  ['template_researcher-email', {}, /Give a text.*lastName/],
  ['template_publications', { from: 1999 }, /from/],
])('%s reports what is wrong with %j', async (name, values, text) => {
  expect(await use(name, values)).toEqual({ isError: true, text: expect.stringMatching(text) });
});

it('offers a new template at once, as a read-only tool with a name that models accept', async () => {
  await server.admin('PUT', '/api/templates/own/count', {
    body: '#+ pagination: 1\nSELECT ?n { VALUES ?n { 1 2 } }',
  });
  const { tools } = await client.listTools();
  expect(tools.every((tool) => tool.annotations.readOnlyHint && /^[\w-]{1,64}$/.test(tool.name))).toBe(true);
  const { name } = tools.find((tool) => tool.name.startsWith('template_own_count'));
  expect(JSON.parse((await use(name)).text).nextPage).toBe(2);
});
