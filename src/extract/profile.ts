import { hash } from 'node:crypto';
import type { OntologyOutline } from '../rdf/ontology-terms.js';
import type { ExtractorDescription, Profile } from './jobs.js';

/** Raise it when parsing, repair or the page's own facts change: kept pages are then extracted again. */
const PIPELINE_VERSION = 1;

export const DEFAULT_ONTOLOGY = 'ka';

export interface ProfileChoice extends Partial<Pick<Profile, 'lessons' | 'shapes'>> {
  /** All of them by default. */
  readonly extractors?: readonly string[] | null;
  readonly ontologies: readonly OntologyOutline[];
  readonly homeOntology?: string | null;
}

/** Outlines are large and seldom change, so each is hashed once. */
const outlineDigests = new WeakMap<OntologyOutline, string>();

/** A chosen extractor that is no longer installed is left out. */
export function buildProfile(choice: ProfileChoice, installed: readonly ExtractorDescription[]): Profile {
  const chosen = installed.filter(({ name }) => choice.extractors?.includes(name) ?? true);
  const running = new Set(chosen);
  for (const { needs } of running) {
    for (const need of installed.filter(({ name }) => needs.includes(name))) running.add(need);
  }
  const settled = {
    extractors: chosen.map(({ name }) => name),
    homeOntology: choice.homeOntology ?? DEFAULT_ONTOLOGY,
    lessons: Object.fromEntries([...running].map(({ name }) => [name, choice.lessons?.[name] ?? []])),
    shapes: choice.shapes ?? '',
  };
  const versions = [PIPELINE_VERSION, ...[...running].map(({ version }) => version)];
  const fingerprint = digestOf([settled, versions, choice.ontologies.map(outlineDigest)]);
  return { ...settled, ontologies: choice.ontologies, fingerprint };
}

function outlineDigest(outline: OntologyOutline): string {
  if (!outlineDigests.has(outline)) outlineDigests.set(outline, digestOf(outline));
  return outlineDigests.get(outline)!;
}

function digestOf(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url');
}
