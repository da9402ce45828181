/** The OpenAPI 3.1 document, made from the routes' definitions. */

import { z } from 'zod';
import type { Ontoloom } from '../index.js';
import { VERSION } from '../package/version.js';
import type { Access, Route } from './route.js';
import { PATH_PARAMETER } from './route.js';

export const WHO_MAY_CALL: Readonly<Record<Access, string>> = {
  anyone: 'anyone',
  member: 'any active provider',
  owner: 'its provider',
  registrant: 'its provider, even while pending',
  admin: 'the operator',
};

const PROBLEM = z.looseObject({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() });

export async function describeApi(
  groups: Readonly<Record<string, readonly Route[]>>,
  loom: Ontoloom,
  url: string,
): Promise<object> {
  const paths: Record<string, object> = {};
  for (const [tag, routes] of Object.entries(groups)) {
    for (const route of routes) {
      const path = route.path.replace(PATH_PARAMETER, '{$2}');
      paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route, tag) };
      Object.assign(paths, await route.describeMore?.(loom));
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Ontoloom', version: VERSION },
    servers: [{ url }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        problem: {
          description: 'What was wrong, and what to do (RFC 9457).',
          content: { 'application/problem+json': { schema: jsonSchemaOf(PROBLEM, 'output') } },
        },
      },
    },
  };
}

function operationOf(route: Route, tag: string): object {
  const request = contentOf(route.body && jsonSchemaOf(route.body, 'input'), route.consumes);
  const reply = contentOf(route.reply && jsonSchemaOf(route.reply, 'output'), route.produces);
  return {
    tags: [tag],
    summary: route.summary,
    description: `For ${WHO_MAY_CALL[route.access]}.`,
    security: route.access === 'anyone' ? [] : [{ token: [] }],
    parameters: parametersOf(route),
    requestBody: request && { content: request },
    responses: {
      [route.status ?? (reply ? 200 : 204)]: { description: 'Success.', content: reply },
      default: { $ref: '#/components/responses/problem' },
    },
  };
}

function parametersOf(route: Route): object[] {
  const inPath = [...route.path.matchAll(PATH_PARAMETER)].map(([, , name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = route.query ? jsonSchemaOf(route.query, 'input') : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function contentOf(json: object | undefined, mediaTypes: readonly string[] = []): object | undefined {
  const content = Object.fromEntries<object>(mediaTypes.map((mediaType) => [mediaType, {}]));
  if (json) content['application/json'] = { schema: json };
  return Object.keys(content).length > 0 ? content : undefined;
}

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return described;
}
