import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

/** The protocol's own client, connected to a server. */
export async function connectAssistant(url: string) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`)));

  async function use(name: string, values = {}) {
    const { content, isError = false } = await client.callTool({ name, arguments: values });
    return { isError, text: content[0].text as string };
  }

  /** The answer as data; a refusal throws. */
  async function ask(name: string, values = {}) {
    const { isError, text } = await use(name, values);
    if (isError) throw new Error(text);
    return JSON.parse(text);
  }

  return { client, use, ask };
}

export type Assistant = Awaited<ReturnType<typeof connectAssistant>>;
