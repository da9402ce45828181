/** Providers' registrations, as rows and as the records that the rest of the system reads. */

import { Problem } from '../problems/problem.js';
import type { Database } from './database.js';
import type { Tables } from './tables.js';

type Row = Tables['providers'];
/** The columns that are no part of a registration. */
type Internal = 'tokenHash' | 'scheduledBy' | 'clockLeadMinutes';

export interface Provider extends Omit<
  Row,
  'indexUrl' | 'discover' | 'render' | 'extractors' | 'includeUrls' | 'excludeUrls' | Internal
> {
  readonly index: string;
  /** `index` is a site's address, whose pages are to be discovered. */
  readonly discover: boolean;
  readonly render: boolean;
  /** Null for all. */
  readonly extractors: string[] | null;
  /** URL patterns. With no `include`, all is included. */
  readonly include: string[];
  readonly exclude: string[];
}

export function toProviderRow({
  index,
  discover,
  render,
  extractors,
  include,
  exclude,
  ...same
}: Provider): Omit<Row, Internal> {
  return {
    ...same,
    indexUrl: index,
    discover: Number(discover),
    render: Number(render),
    extractors: extractors && JSON.stringify(extractors),
    includeUrls: JSON.stringify(include),
    excludeUrls: JSON.stringify(exclude),
  };
}

function fromRow({
  indexUrl,
  discover,
  render,
  extractors,
  includeUrls,
  excludeUrls,
  tokenHash: _secret,
  scheduledBy: _actor,
  clockLeadMinutes: _lead,
  ...same
}: Row): Provider {
  return {
    ...same,
    index: indexUrl,
    discover: discover === 1,
    render: render === 1,
    extractors: extractors === null ? null : (JSON.parse(extractors) as string[]),
    include: JSON.parse(includeUrls) as string[],
    exclude: JSON.parse(excludeUrls) as string[],
  };
}

export async function listProviders(
  database: Database,
  filter: Partial<Pick<Row, 'id' | 'status' | 'tokenHash'>> = {},
): Promise<Provider[]> {
  const rows = await database
    .selectFrom('providers')
    .selectAll()
    .where((row) => row.and(filter))
    .orderBy('id')
    .execute();
  return rows.map(fromRow);
}

export async function findProvider(database: Database, id: string): Promise<Provider | undefined> {
  return (await listProviders(database, { id }))[0];
}

export async function requireProvider(database: Database, id: string): Promise<Provider> {
  const provider = await findProvider(database, id);
  if (!provider) throw new Problem('not-found', `There is no provider "${id}".`);
  return provider;
}
