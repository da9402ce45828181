/**
 * Named texts that steer the system: ontologies, rules, shapes, templates, corrections and lessons.
 * A stored document overrides a file in the operator's folder, which overrides a shipped one.
 */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { decodeText } from '../decode-text.js';
import { packagePath } from '../package-path.js';
import { Problem } from '../problem.js';
import { RDF_MEDIA_TYPES_BY_EXTENSION } from '../rdf/formats.js';
import type { Settings } from '../settings/settings.js';
import type { ChangeLog } from './change-log.js';
import type { Database } from './database.js';

/** An extractor's lessons are of the kind `lessons/NAME`, and its unapproved drafts of `drafts/NAME`. */
export type DocumentKind =
  | 'ontology'
  | 'rules'
  | 'shapes'
  | 'template'
  | 'corrections'
  | `${'lessons' | 'drafts'}/${string}`;

export interface Document {
  readonly name: string;
  readonly mediaType: string;
  readonly text: string;
}

/** The owner of documents that belong to no provider. */
export const OPERATOR = '';

interface FileKind {
  readonly shipped: string;
  readonly setting: 'ontologiesFolder' | 'templatesFolder';
  readonly mediaTypes: Readonly<Record<string, string>>;
}

const BESIDE_ONTOLOGIES = { shipped: 'config/ontologies', setting: 'ontologiesFolder' } as const;
const FILE_KINDS: Partial<Record<DocumentKind, FileKind>> = {
  ontology: { ...BESIDE_ONTOLOGIES, mediaTypes: RDF_MEDIA_TYPES_BY_EXTENSION },
  rules: { ...BESIDE_ONTOLOGIES, mediaTypes: { '.flogic': 'text/plain' } },
  shapes: { ...BESIDE_ONTOLOGIES, mediaTypes: { '.shacl': 'text/turtle' } },
  template: {
    shipped: 'config/templates',
    setting: 'templatesFolder',
    mediaTypes: { '.rq': 'application/sparql-query' },
  },
};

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
    const byName = new Map([...files, ...stored].map((document) => [document.name, document]));
    return [...byName.values()]
      .filter((document): document is Document => document.text !== null)
      .sort((one, other) => (one.name < other.name ? -1 : 1));
  }

  async find(kind: DocumentKind, name: string, owner = OPERATOR): Promise<Document | undefined> {
    return (await this.list(kind, owner)).find((document) => document.name === name);
  }

  async put(kind: DocumentKind, document: Document, owner = OPERATOR): Promise<void> {
    if (document.name.length > MAX_NAME_LENGTH || !NAME.test(document.name)) {
      const rule = `Use up to ${MAX_NAME_LENGTH} letters, digits, "-", "_" and ".", with "/" between parts.`;
      throw new Problem('invalid', `${JSON.stringify(document.name)} cannot be a name. ${rule}`);
    }
    await this.#write(
      { kind, owner, name: document.name },
      { mediaType: document.mediaType, text: document.text },
    );
  }

  /** Tells whether there was such a document. */
  async delete(kind: DocumentKind, name: string, owner = OPERATOR): Promise<boolean> {
    if (!(await this.find(kind, name, owner))) return false;
    const hidesFile = owner === OPERATOR && this.#filesOf(kind).some((file) => file.name === name);
    await this.#write({ kind, owner, name }, hidesFile ? { mediaType: '', text: null } : undefined);
    return true;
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
      if (content)
        await commit.transaction
          .insertInto('documents')
          .values({ ...key, ...content })
          .execute();
    });
  }

  /** Folders are read once, at first use. */
  #filesOf(kind: DocumentKind): Document[] {
    const fileKind = FILE_KINDS[kind];
    if (!fileKind) return [];
    let files = this.#files.get(kind);
    if (!files) {
      const ownFolder = this.parts.settings[fileKind.setting];
      if (ownFolder && !existsSync(ownFolder)) {
        throw new Problem(
          'invalid',
          `The folder ${ownFolder}, which ${fileKind.setting} names, does not exist.`,
        );
      }
      const folders = [packagePath(fileKind.shipped), ownFolder].filter((folder) => existsSync(folder));
      files = folders.flatMap((folder) => readFolder(folder, fileKind));
      this.#files.set(kind, files);
    }
    return files;
  }
}

function readFolder(folder: string, { mediaTypes }: FileKind): Document[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((file) => {
    const extension = extname(file);
    const mediaType = mediaTypes[extension.toLowerCase()];
    const name = file.slice(0, -extension.length).replaceAll(sep, '/');
    const isHidden = /(?:^|\/)\./.test(name);
    return mediaType && !isHidden
      ? [{ name, mediaType, text: decodeText(readFileSync(join(folder, file))) }]
      : [];
  });
}
