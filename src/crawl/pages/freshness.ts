/**
 * Tells which of a page's stored output is still current, so that a new wrapper or topic model runs only the
 * extractors that it concerns. A page notes a digest of each extractor's inputs: its recipe and its models.
 */

import type { Notes, Profile, SiteModels } from '../../extract/pipeline/jobs.js';
import { diagnosticsIn } from '../../store/crawls.js';
import type { Database } from '../../store/database.js';
import { digestOf } from '../../store/digest.js';
import type { PageRow } from '../../store/pages.js';
import { readReading } from '../../store/readings.js';

/** 60 bits each. */
const DIGEST_LENGTH = 10;

/** What a page notes as `extractedWith`. */
export function extractionDigestOf(profile: Profile, models: SiteModels): string {
  return [profile.fingerprint.slice(0, DIGEST_LENGTH), ...inputDigestsOf(profile, models).values()].join(' ');
}

/** By extractor: what was stored beside its graph, if the same body would give the same again. */
export async function currentNotesOf(
  database: Database,
  page: PageRow,
  profile: Profile,
  models: SiteModels,
): Promise<Record<string, Notes>> {
  const isWhole = page.factCount > 0 && !page.incomplete && page.aliasOf === null;
  const noted = new Set(isWhole ? page.extractedWith?.split(' ') : []);
  const current = [...inputDigestsOf(profile, models)].flatMap(([name, digest]) =>
    noted.has(digest) ? name : [],
  );
  const reading = current.length > 0 ? await readReading(database, page) : undefined;
  // Only the first text is stored, so another extractor's cannot take its place.
  if (!reading || (reading.textBy && !current.includes(reading.textBy))) return {};

  const diagnostics = diagnosticsIn(page.extractionDiagnostics);
  const notesOf = (name: string): Notes => ({
    diagnostics: diagnostics.filter(({ extractor }) => extractor === name),
    text: reading.textBy === name ? reading.text : undefined,
    view: JSON.stringify(reading.views[name]),
  });
  return Object.fromEntries(current.map((name) => [name, notesOf(name)]));
}

function inputDigestsOf({ recipes }: Profile, models: SiteModels): Map<string, string> {
  const modelDigests = new Map(
    Object.entries(models).map(([name, model]) => [name, digestOf([JSON.stringify(model)])]),
  );
  return new Map(
    recipes.map(({ name, digest, steps }) => [
      name,
      digestOf([digest, ...steps.map((step) => modelDigests.get(step) ?? '')]).slice(0, DIGEST_LENGTH),
    ]),
  );
}
