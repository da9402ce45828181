/** One knowledge base. The server and the commands do everything through this object. */

import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { CheckResult } from '../api/check.js';
import type { Original, OriginalKind } from '../api/originals.js';
import { Crawls } from '../crawl/crawls.js';
import { Corrections } from '../knowledge/corrections/corrections.js';
import type { ExportChoice } from '../knowledge/knowledge.js';
import type { Ontologies } from '../knowledge/ontologies.js';
import { Reasoning } from '../knowledge/reasoning.js';
import { Problem } from '../problems/problem.js';
import { Browse } from '../query/browse/browse.js';
import { Changes } from '../query/changes.js';
import { FLogicQueries } from '../query/flogic/flogic-queries.js';
import { MetaPaths } from '../query/paths/meta-paths.js';
import { labelsOf } from '../query/search/labels.js';
import { Search } from '../query/search/search.js';
import type { Sparql } from '../query/sparql.js';
import { TableSearch } from '../query/tables/table-search.js';
import { Templates } from '../query/templates/templates.js';
import type { RdfMediaType } from '../rdf/formats.js';
import { RDF_MEDIA_TYPES } from '../rdf/formats.js';
import type { Options, Settings } from '../settings/settings.js';
import { loadSettings } from '../settings/settings.js';
import { diskFullProblem } from '../store/disk-full.js';
import { lockFolder } from '../store/folder-lock.js';
import { damagedFileProblem } from '../store/sqlite-file.js';
import { inWords } from '../store/verify.js';
import { Patterns } from '../teach/patterns/patterns.js';
import { Things } from '../teach/things/things.js';
import { Topics } from '../teach/topics/topics.js';
import { Wrappers } from '../teach/wrappers/wrappers.js';
import { Entities } from './entities.js';
import type { Parts } from './parts.js';
import { closeParts, openParts } from './parts.js';
import { Providers } from './providers.js';
import { Tokens } from './tokens.js';
import { keepUp } from './upkeep.js';

export interface ExportOptions extends Omit<ExportChoice, 'shape'> {
  /** N-Quads by default. A syntax without graphs gives the merged graph. */
  readonly mediaType?: RdfMediaType;
}

export class Ontoloom {
  readonly settings: Settings;
  readonly logger: Logger;
  readonly metrics: Registry;
  readonly tokens: Tokens;
  readonly providers: Providers;
  readonly crawls: Crawls;
  readonly ontologies: Ontologies;
  readonly reasoning: Reasoning;
  readonly corrections: Corrections;
  readonly identity: Entities;
  readonly sparql: Sparql;
  readonly templates: Templates;
  readonly flogic: FLogicQueries;
  readonly browse: Browse;
  readonly search: Search;
  readonly changes: Changes;
  readonly paths: MetaPaths;
  readonly tables: TableSearch;
  readonly things: Things;
  readonly wrappers: Wrappers;
  readonly topics: Topics;
  readonly patterns: Patterns;
  readonly #parts: Parts;
  readonly #release: () => void;
  readonly #closer = new AbortController();
  #upkeep: Promise<void> | undefined;
  #mailing: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  private constructor(parts: Parts, release: () => void) {
    this.#parts = parts;
    this.#release = release;
    this.settings = parts.settings;
    this.logger = parts.logger;
    this.metrics = parts.metrics;
    this.ontologies = parts.ontologies;
    this.sparql = parts.sparql;
    this.tokens = new Tokens(parts);
    this.providers = new Providers(parts);
    this.crawls = new Crawls(parts);
    this.reasoning = new Reasoning(parts);
    this.corrections = new Corrections({ ...parts, labelsOf: (iris) => labelsOf(parts.sparql, iris) });
    this.identity = new Entities({ ...parts, corrections: this.corrections });
    this.templates = new Templates(parts);
    this.flogic = new FLogicQueries(parts);
    this.browse = new Browse(parts);
    this.search = new Search(parts);
    this.changes = new Changes(parts);
    this.paths = new MetaPaths(parts);
    this.tables = new TableSearch({ ...parts, corrections: this.corrections });
    this.things = new Things(parts);
    this.wrappers = new Wrappers(parts);
    this.topics = new Topics({ ...parts, crawls: this.crawls });
    this.patterns = new Patterns(parts);
  }

  /** Opens a data folder, making it if need be, and holds it until `close`. */
  static async open(options: Options = {}): Promise<Ontoloom> {
    const settings = await loadSettings(options);
    const release = lockFolder(settings.data);
    try {
      return new Ontoloom(await openParts(settings), release);
    } catch (error) {
      release();
      throw error;
    }
  }

  /** Does what a server does unasked: loads the graph, resumes crawls, follows the schedules and sends mail. */
  async start(): Promise<void> {
    await Promise.all([this.#parts.extraction.extractors(), this.sparql.start()]);
    this.#parts.mirror?.start();
    await this.#parts.crawler.start(this.#parts.queueLink?.openQueue());
    this.#upkeep ??= keepUp(this.#parts, this.#closer.signal);
    if (this.settings.smtpUrl) {
      const { Mailer } = await import('./mail/mailer.js');
      this.#mailing ??= new Mailer(this.#parts).run(this.#closer.signal);
    }
  }

  /** Verifies all that is stored, and has each damaged page extracted or fetched again. */
  async check(): Promise<CheckResult> {
    const found = await this.#parts.mender.check();
    return {
      damage: found.map((damage) => ({
        providerId: damage.providerId,
        url: damage.url,
        message: inWords(damage),
      })),
    };
  }

  /** The documents that are shipped or lie in the operator's folders, and whether each is replaced or deleted. */
  originals(kind: OriginalKind): Promise<Original[]> {
    return kind === 'ontology' ? this.ontologies.originals() : this.#parts.documents.originals(kind);
  }

  /** The names of the built-in extractors and the operator's own. */
  async extractors(): Promise<string[]> {
    return (await this.#parts.extraction.extractors()).map((extractor) => extractor.name);
  }

  /** The knowledge base as text, piece by piece. */
  async export({ mediaType = RDF_MEDIA_TYPES.nquads, ...choice }: ExportOptions = {}): Promise<
    AsyncIterable<string>
  > {
    if (choice.providerId !== undefined) await this.providers.get(choice.providerId);
    return this.#parts.knowledge.write(choice, mediaType);
  }

  /** What a user may be told of an error that a member threw. Nothing for a fault of ours. */
  problemOf(error: unknown): Problem | undefined {
    return error instanceof Problem ? error : (diskFullProblem(error) ?? damagedFileProblem(error));
  }

  /** A crawl under way stops between two pages, and goes on after the next `start`. */
  close(): Promise<void> {
    this.#closer.abort();
    this.#closing ??= Promise.all([this.wrappers.close(), this.#upkeep, this.#mailing])
      .then(() => closeParts(this.#parts))
      .finally(this.#release);
    return this.#closing;
  }
}
