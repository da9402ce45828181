/**
 * Named texts that steer the system: ontologies, rules, shapes, templates, corrections and lessons.
 * A stored document overrides a file in the operator's folder, which overrides a shipped one.
 */

import type { Original } from '../api/originals.js';
import { Problem } from '../problems/problem.js';
import type { Settings } from '../settings/settings.js';
import type { ChangeLog } from './change-log.js';
import type { Database } from './database.js';
import type { Document, DocumentKind } from './document-files.js';
import { documentFiles, lastOfEachName } from './document-files.js';

export type { Document, DocumentKind } from './document-files.js';

/** The owner of documents that belong to no provider. */
export const OPERATOR = '';

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*(?:\/[\p{L}\p{N}_][\p{L}\p{N}_.-]*)*$/u;
const MAX_NAME_LENGTH = 200;

export class Documents {
  readonly #files = new Map<DocumentKind, Document[]>();

  constructor(private readonly parts: { database: Database; log: ChangeLog; settings: Settings }) {}

  /** In the order of their names. */
  async list(kind: DocumentKind, owner = OPERATOR): Promise<Document[]> {
    const stored = await this.parts.database
      .selectFrom('documents')
      .select(['name', 'mediaType', 'text'])
      .where((row) => row.and({ kind, owner }))
      .execute();
    const files = owner === OPERATOR ? this.#filesOf(kind) : [];
    return lastOfEachName([...files, ...stored]).filter(
      (document): document is Document => document.text !== null,
    );
  }

  async find(kind: DocumentKind, name: string, owner = OPERATOR): Promise<Document | undefined> {
    return (await this.list(kind, owner)).find((document) => document.name === name);
  }

  async put(kind: DocumentKind, document: Document, owner = OPERATOR): Promise<void> {
    if (document.name.length > MAX_NAME_LENGTH || !NAME.test(document.name)) {
      const rule = `Use up to ${MAX_NAME_LENGTH} letters, digits, "-", "_" and ".", with "/" between parts.`;
      throw new Problem('invalid', `${JSON.stringify(document.name)} cannot be a name. ${rule}`);
    }
    const { name, mediaType, text } = document;
    const file = this.#fileOf(kind, name, owner);
    await this.#write(
      { kind, owner, name },
      file && isSame(file, document) ? undefined : { mediaType, text },
    );
  }

  /** Tells whether there was such a document. A file that it overrode comes back, and a file itself is hidden. */
  async delete(kind: DocumentKind, name: string, owner = OPERATOR): Promise<boolean> {
    const document = await this.find(kind, name, owner);
    if (!document) return false;
    const hidesFile = this.#fileOf(kind, name, owner) !== undefined && !this.fileUnder(kind, document);
    await this.#write({ kind, owner, name }, hidesFile ? { mediaType: '', text: null } : undefined);
    return true;
  }

  /** The file that would come back if one of the operator's documents were deleted. */
  fileUnder(kind: DocumentKind, document: Document): Document | undefined {
    const file = this.#fileOf(kind, document.name, OPERATOR);
    return file && !isSame(file, document) ? file : undefined;
  }

  /** The shipped files and those of the operator's folder, and what has become of each. */
  async originals(kind: DocumentKind): Promise<Original[]> {
    const present = new Map((await this.list(kind)).map((document) => [document.name, document]));
    return this.#filesOf(kind).map((file) => {
      const document = present.get(file.name);
      if (!document) return { ...file, state: 'deleted' };
      return { name: file.name, state: isSame(file, document) ? 'used' : 'replaced' };
    });
  }

  #fileOf(kind: DocumentKind, name: string, owner: string): Document | undefined {
    return owner === OPERATOR ? this.#filesOf(kind).find((file) => file.name === name) : undefined;
  }

  #write(
    key: { kind: DocumentKind; owner: string; name: string },
    content: { mediaType: string; text: string | null } | undefined,
  ): Promise<void> {
    return this.parts.log.commit(async (commit) => {
      await commit.noteDocumentChange(key.kind);
      await commit.transaction
        .deleteFrom('documents')
        .where((row) => row.and(key))
        .execute();
      if (content) {
        await commit.transaction
          .insertInto('documents')
          .values({ ...key, ...content })
          .execute();
      }
    });
  }

  /** Folders are read once, at first use. */
  #filesOf(kind: DocumentKind): Document[] {
    if (!this.#files.has(kind)) this.#files.set(kind, documentFiles(kind, this.parts.settings));
    return this.#files.get(kind)!;
  }
}

function isSame(one: Document, other: Document): boolean {
  return one.text === other.text && one.mediaType === other.mediaType;
}
