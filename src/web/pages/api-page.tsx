/** The OpenAPI document as a page to read. */

import type { VNode } from 'preact';
import { get } from '../api.js';
import { Badge, Code, Page, Table } from '../components/page.js';
import { Await } from '../components/states.js';
import { useLoaded } from '../use-loaded.js';

interface Schema {
  readonly type?: string | string[];
  readonly enum?: readonly unknown[];
  readonly description?: string;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly items?: Schema;
}

interface Payload {
  readonly content?: Readonly<Record<string, { schema?: Schema }>>;
}

interface Operation {
  readonly tags?: readonly string[];
  readonly summary: string;
  readonly description?: string;
  readonly parameters?: readonly { name: string; required?: boolean; description?: string; schema: Schema }[];
  readonly requestBody?: Payload;
  readonly responses: Readonly<Record<string, Payload>>;
}

interface OpenApi {
  readonly paths: Readonly<Record<string, Readonly<Record<string, Operation>>>>;
}

export default function ApiPage(): VNode {
  const api = useLoaded(() => get<OpenApi>('openapi.json'), []);
  const lead = (
    <>
      Everything in this app can be done over HTTP. Tools can read <a href="openapi.json">openapi.json</a>.
    </>
  );
  return (
    <Page title="API" lead={lead}>
      <Code>{`curl ${new URL('sparql', document.baseURI).href} --data-urlencode 'query=SELECT * { ?s ?p ?o } LIMIT 5'`}</Code>
      <Await loaded={api}>
        {({ paths }) => {
          const all = Object.entries(paths).flatMap(([path, methods]) =>
            Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
          );
          return [...Map.groupBy(all, ({ operation }) => operation.tags?.[0] ?? 'Templates')].map(
            ([tag, group]) => (
              <section>
                <h2>{tag}</h2>
                {group.map((item) => (
                  <OperationView {...item} />
                ))}
              </section>
            ),
          );
        }}
      </Await>
    </Page>
  );
}

function OperationView({
  path,
  method,
  operation,
}: {
  path: string;
  method: string;
  operation: Operation;
}): VNode {
  const { summary, description, parameters = [], requestBody, responses } = operation;
  const properties = Object.fromEntries(
    parameters.map((item) => [item.name, { description: item.description, ...item.schema }]),
  );
  return (
    <details class="operation">
      <summary>
        <Badge kind={method === 'get' ? 'stated' : 'mined'}>{method.toUpperCase()}</Badge> <code>{path}</code>{' '}
        <span class="muted">{withCode(summary)}</span>
      </summary>
      <p>{description}</p>
      <Members
        title="Parameter"
        schema={{ properties, required: parameters.filter((item) => item.required).map((item) => item.name) }}
      />
      <PayloadView title="Body" payload={requestBody} />
      <PayloadView title="Reply" payload={Object.values(responses)[0]} />
    </details>
  );
}

function PayloadView({ title, payload }: { title: string; payload: Payload | undefined }): VNode | null {
  if (!payload?.content) return null;
  const schema = payload.content['application/json']?.schema;
  return (
    <>
      <p>
        <strong>{title}:</strong> {Object.keys(payload.content).join(', ')}
        {schema?.items && ', a list'}
      </p>
      <Members title="Member" schema={schema?.items ?? schema ?? {}} />
    </>
  );
}

function Members({
  title,
  schema: { properties = {}, required },
}: {
  title: string;
  schema: Schema;
}): VNode | null {
  const rows = Object.entries(properties).map(([name, member]) => [
    <code>{name}</code>,
    [member.enum ?? member.type ?? []].flat().join(' or '),
    required?.includes(name) ? 'yes' : '',
    withCode(member.description),
  ]);
  return rows.length > 0 ? (
    <Table label={`${title}s`} header={[title, 'Type', 'Required', 'Meaning']} rows={rows} />
  ) : null;
}

function withCode(markdown = ''): (string | VNode)[] {
  return markdown.split('`').map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part));
}
