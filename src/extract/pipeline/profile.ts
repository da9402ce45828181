import { hash } from 'node:crypto';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import type { ExtractorDescription, Profile } from './jobs.js';

/** Raise it when parsing, repair or the page's own facts change: kept pages are then extracted again. */
const PIPELINE_VERSION = 2;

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
  const running = withNeeds(chosen, installed);
  const extractors = chosen.map(({ name }) => name);
  const homeOntology = choice.homeOntology ?? DEFAULT_ONTOLOGY;
  const lessons = Object.fromEntries(running.map(({ name }) => [name, choice.lessons?.[name] ?? []]));
  const { ontologies, shapes = '' } = choice;

  const shared = digestOf([PIPELINE_VERSION, extractors]);
  const vocabulary = digestOf([homeOntology, ontologies.map(outlineDigest)]);
  const recipes = running.map((extractor) => {
    const steps = withNeeds([extractor], installed);
    const digest = digestOf([
      shared,
      steps.map(({ name, version, readsOntology }) => [
        name,
        version,
        lessons[name],
        readsOntology && vocabulary,
      ]),
    ]);
    return { name: extractor.name, steps: steps.map(({ name }) => name), digest };
  });
  const fingerprint = digestOf([shared, vocabulary, recipes, shapes]);
  const sitePassDigest = digestOf([shared, recipes.filter((_, index) => running[index]!.hasSitePass)]);
  return { fingerprint, sitePassDigest, extractors, recipes, ontologies, homeOntology, lessons, shapes };
}

function withNeeds(
  some: readonly ExtractorDescription[],
  installed: readonly ExtractorDescription[],
): ExtractorDescription[] {
  const all = new Set(some);
  for (const { needs } of all) {
    for (const need of installed.filter(({ name }) => needs.includes(name))) all.add(need);
  }
  return [...all];
}

function outlineDigest(outline: OntologyOutline): string {
  if (!outlineDigests.has(outline)) outlineDigests.set(outline, digestOf(outline));
  return outlineDigests.get(outline)!;
}

function digestOf(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url');
}
