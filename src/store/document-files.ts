/** The documents that are files: the shipped ones, and those in the operator's folders. */

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { packagePath } from '../package/package-path.js';
import { Problem } from '../problems/problem.js';
import { RDF_MEDIA_TYPES_BY_EXTENSION } from '../rdf/formats.js';
import type { Settings } from '../settings/settings.js';
import { decodeText } from '../text/decode-text.js';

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

/** In the order of their names. An operator's file overrides a shipped one of its name. */
export function documentFiles(kind: DocumentKind, settings: Settings): Document[] {
  const fileKind = FILE_KINDS[kind];
  if (!fileKind) return [];
  const ownFolder = settings[fileKind.setting];
  if (ownFolder && !existsSync(ownFolder)) {
    throw new Problem('invalid', `The folder ${ownFolder}, which ${fileKind.setting} names, does not exist.`);
  }
  const folders = [packagePath(fileKind.shipped), ownFolder].filter((folder) => existsSync(folder));
  return lastOfEachName(folders.flatMap((folder) => readFolder(folder, fileKind)));
}

export function lastOfEachName<Named extends { name: string }>(documents: readonly Named[]): Named[] {
  const byName = new Map(documents.map((document) => [document.name, document]));
  return [...byName.values()].sort((one, other) => (one.name < other.name ? -1 : 1));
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
