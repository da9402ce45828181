/** What can be asked of all tables and lists together: keyword search, synonyms and missing columns. */

import type { Correction, MadeCorrection } from '../../api/corrections.js';
import type { FoundTable, GridsView, MissingColumn, Synonym, SynonymPair } from '../../api/tables.js';
import { Problem } from '../../problems/problem.js';
import { siteNamespace } from '../../rdf/site-terms.js';
import type { Database } from '../../store/database.js';
import { GRID_INDEX } from '../../store/migrations/grids.js';
import { requireProvider } from '../../store/providers.js';
import { readReading } from '../../store/readings.js';
import { findMatches } from '../../store/search/full-text.js';
import type { IndexedColumn } from '../../store/search/grid-index.js';
import { likenessTo, phrasesOf } from '../search/words.js';
import { AttributeStatistics, foldName } from './attribute-statistics.js';

interface Parts {
  readonly database: Database;
  readonly corrections: {
    list(): Promise<MadeCorrection[]>;
    add(corrections: readonly Correction[]): Promise<MadeCorrection[]>;
  };
}

interface Schema {
  readonly site: string;
  readonly columns: readonly IndexedColumn[];
}

const DEFAULT_LIMIT = 20;
const ROWS_TO_SHOW = 5;
/** A long cell would hold any word, and is slow to compare. */
const MAX_COMPARED_LENGTH = 100;

export class TableSearch {
  constructor(private readonly parts: Parts) {}

  /** The tables that have all the words, or else any, the best first. */
  async find(
    text: string,
    { provider, limit = DEFAULT_LIMIT }: { provider?: string; limit?: number } = {},
  ): Promise<FoundTable[]> {
    const { database } = this.parts;
    if (provider) await requireProvider(database, provider);
    const phrases = phrasesOf(text);
    if (phrases.length === 0) return [];
    const options = { limit, providerId: provider || undefined };
    let matches = await findMatches(database, GRID_INDEX, { phrases, needs: 'all' }, options);
    if (matches.length === 0) {
      matches = await findMatches(database, GRID_INDEX, { phrases, needs: 'any' }, options);
    }
    const tables = await Promise.all(matches.map(({ id }) => this.#read(id, likenessTo(text))));
    return tables.filter((table) => table !== undefined);
  }

  /** Pairs of column names that seem to mean the same, but for those accepted already. */
  async synonyms({ column, limit = DEFAULT_LIMIT }: { column?: string; limit?: number } = {}): Promise<
    Synonym[]
  > {
    const schemas = await this.#schemas();
    const properties = new Map(
      schemas.flatMap(({ columns }) =>
        columns.map(([name, property]) => [foldName(name), property] as const),
      ),
    );
    // "E-mail" and "Email" are both schema.org's property already.
    const isOneProperty = ({ name, synonym }: Synonym): boolean =>
      !!properties.get(name) && properties.get(name) === properties.get(synonym);
    return statisticsOf(schemas)
      .synonyms(column)
      .filter((pair) => !isOneProperty(pair))
      .slice(0, limit);
  }

  /** The columns that tables with these columns mostly have as well. */
  async missingColumns(columns: readonly string[], limit = DEFAULT_LIMIT): Promise<MissingColumn[]> {
    return statisticsOf(await this.#schemas())
      .missingColumns(columns)
      .slice(0, limit);
  }

  /** Maps each site's property for the synonym to its property for the name, or else to another site's. */
  async acceptSynonym({ name, synonym }: SynonymPair): Promise<MadeCorrection[]> {
    const schemas = await this.#schemas();
    const propertiesBySite = (wanted: string): Map<string, string> => {
      const properties = schemas.flatMap(({ site, columns }) =>
        columns.flatMap(([column, property]) =>
          property && foldName(column) === foldName(wanted) ? [[site, property] as const] : [],
        ),
      );
      if (properties.length > 0) return new Map(properties);
      throw new Problem(
        'not-found',
        `No table has a property named "${wanted}". Take the names from the suggested synonyms.`,
      );
    };
    const targets = propertiesBySite(name);
    const [anyTarget] = targets.values();
    return this.parts.corrections.add(
      Array.from(propertiesBySite(synonym), ([site, term]) => ({
        kind: 'map',
        term,
        to: targets.get(site) ?? anyTarget!,
      })),
    );
  }

  /** Nothing if a crawl has taken the table away meanwhile. */
  async #read(id: number, likenessOf: (text: string) => number): Promise<FoundTable | undefined> {
    const { database } = this.parts;
    const place = await database
      .selectFrom('searchGrids')
      .select(['providerId', 'url', 'iri', 'extractor', 'position'])
      .where('id', '=', id)
      .executeTakeFirst();
    if (!place) return undefined;
    const { providerId, iri, extractor, position } = place;
    const grid = ((await readReading(database, place))?.views[extractor] as GridsView | undefined)?.grids[
      position
    ];
    if (!grid) return undefined;
    const rows = grid.rows
      .map((row) => ({
        row,
        likeness: likenessOf(row.map((cell) => cell.slice(0, MAX_COMPARED_LENGTH)).join(' ')),
      }))
      .sort((one, other) => other.likeness - one.likeness)
      .slice(0, ROWS_TO_SHOW);
    return { ...grid, rows: rows.map(({ row }) => row), page: iri, providerId, extractor };
  }

  /** Each site's distinct schemas. A column that the operator has mapped to another goes by that one's name. */
  async #schemas(): Promise<Schema[]> {
    const rows = await this.parts.database
      .selectFrom('searchGrids')
      .select(['columns', (row) => row.fn.min('iri').as('page')])
      .groupBy(['providerId', 'columns'])
      .orderBy('page')
      .execute();
    const schemas = rows.map(({ page, columns }) => ({
      site: siteNamespace(page),
      columns: JSON.parse(columns) as IndexedColumn[],
    }));
    const byProperty = new Map(
      schemas.flatMap(({ columns }) => columns.map((column) => [column[1], column] as const)),
    );
    const mapped = new Map<string | null, IndexedColumn | undefined>();
    for (const { correction } of await this.parts.corrections.list()) {
      if (correction.kind === 'map') mapped.set(correction.term, byProperty.get(correction.to));
    }
    return schemas.map(({ site, columns }) => ({
      site,
      columns: columns.map((column) => mapped.get(column[1]) ?? column),
    }));
  }
}

function statisticsOf(schemas: readonly Schema[]): AttributeStatistics {
  return new AttributeStatistics(schemas.map(({ columns }) => columns.map(([name]) => name)));
}
