import { z } from 'zod';
import type { Route } from '../route.js';
import { route } from '../route.js';

export const MCP_ROUTES: readonly Route[] = [
  route({
    method: 'POST',
    path: '/mcp',
    summary: 'Read-only tools for an assistant, by the Model Context Protocol (Streamable HTTP)',
    access: 'anyone',
    body: z.unknown().describe('A JSON-RPC message.'),
    produces: ['application/json'],
    async handle(call) {
      const { serveMcp } = await import('../mcp/server.js');
      await serveMcp(call);
    },
  }),
];
