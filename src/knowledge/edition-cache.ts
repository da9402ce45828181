/**
 * Keeps the last edition on disk from a clean stop to the next start, so that queries need not wait for the
 * follower. SQL stays the truth: the file is used only if the log, the code and the settings are all unchanged.
 */

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { packagePath } from '../package/package-path.js';
import { REASON_SETTINGS } from '../settings/reason.js';
import type { Settings } from '../settings/settings.js';
import type { Database } from '../store/database.js';
import { documentFiles } from '../store/document-files.js';
import { readEdition, writeEdition } from './edition-file.js';
import type { Edition } from './edition.js';

const CACHE_FILE = 'graph.cache';

/** The folders whose code makes the merged graph. Between releases, the package's version does not tell it apart. */
const SHAPING_CODE = ['flogic', 'graph', 'knowledge', 'language', 'rdf', 'reason'];

/** A failure is only logged, since the follower then does what it would have done anyway. */
export class EditionCache {
  readonly #path: string;
  /** Taken at the start, since the files may be replaced while their old contents still run. */
  #shape: string | undefined;
  /** The log number of the file, where it is known to be good. */
  #storedNumber: number | undefined;
  #isDiscarded = false;

  constructor(private readonly parts: { settings: Settings; logger: Logger; database: Database }) {
    this.#path = join(parts.settings.data, CACHE_FILE);
  }

  /** Nothing, unless it shows the last commit. */
  async read(): Promise<Edition | undefined> {
    this.#shape ??= shapeOf(this.parts.settings);
    const { key } = await this.#head();
    const edition = await readEdition(this.#path, key).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') this.parts.logger.warn({ err: error }, `${this.#path} is not used.`);
      return undefined;
    });
    if (edition) this.#storedNumber = edition.logNumber;
    else this.#discard();
    return edition;
  }

  /** Does nothing for an edition that is behind the log. Its follower must have stopped. */
  async write(edition: Edition): Promise<void> {
    try {
      const { number, key } = await this.#head();
      if (edition.logNumber !== number) return this.#discard();
      if (number === this.#storedNumber) return;
      await writeEdition(`${this.#path}.part`, key, edition);
      await rename(`${this.#path}.part`, this.#path);
    } catch (error) {
      this.parts.logger.warn(
        { err: error },
        `${this.#path} was not written, so the next start takes longer.`,
      );
      this.#isDiscarded = false;
      this.#discard();
    }
  }

  /** The first later commit makes the file useless, and may delete what it holds. */
  noteCommit(number: number): void {
    if (number !== this.#storedNumber) this.#discard();
  }

  #discard(): void {
    if (this.#isDiscarded) return;
    this.#isDiscarded = true;
    this.#storedNumber = undefined;
    for (const path of [this.#path, `${this.#path}.part`]) rmSync(path, { force: true, recursive: true });
  }

  async #head(): Promise<{ number: number; key: string }> {
    const { database } = this.parts;
    const head = await database
      .selectFrom('logHead')
      .select(['knowledgeBaseId', 'number', 'stamp'])
      .executeTakeFirstOrThrow();
    return { number: head.number, key: JSON.stringify({ ...head, shape: this.#shape }) };
  }
}

/** A digest of all that makes the merged graph and is not in the database. */
function shapeOf(settings: Settings): string {
  const digest = createHash('sha256').update(readFileSync(packagePath('package.json')));
  for (const folder of SHAPING_CODE.map((name) => packagePath(`dist/${name}`))) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.js'),
    );
    for (const name of names.sort()) digest.update(readFileSync(join(folder, name)));
  }
  const values = Object.keys(REASON_SETTINGS).map((name) => settings[name as keyof typeof REASON_SETTINGS]);
  const documents = [documentFiles('ontology', settings), documentFiles('rules', settings)];
  return digest.update(JSON.stringify([values, documents])).digest('base64url');
}
