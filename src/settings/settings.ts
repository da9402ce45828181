/** Gathers the settings: defaults, then the settings file, then the environment, then the caller's own. */

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { messageOf, Problem } from '../problems/problem.js';
import { CLUSTER_SETTINGS } from './cluster.js';
import { CRAWL_SETTINGS } from './crawl.js';
import { EXTRACT_SETTINGS } from './extract.js';
import { MAIL_SETTINGS } from './mail.js';
import { QUERY_SETTINGS } from './query.js';
import { REASON_SETTINGS } from './reason.js';
import { RENDER_SETTINGS } from './render.js';
import { SERVER_SETTINGS } from './server.js';
import type { Setting } from './setting.js';

export const SETTING_GROUPS = {
  Server: SERVER_SETTINGS,
  Crawling: CRAWL_SETTINGS,
  Extraction: EXTRACT_SETTINGS,
  Rendering: RENDER_SETTINGS,
  Reasoning: REASON_SETTINGS,
  Queries: QUERY_SETTINGS,
  Mail: MAIL_SETTINGS,
  'Several machines': CLUSTER_SETTINGS,
};

type Definitions = typeof SERVER_SETTINGS &
  typeof CRAWL_SETTINGS &
  typeof EXTRACT_SETTINGS &
  typeof RENDER_SETTINGS &
  typeof REASON_SETTINGS &
  typeof QUERY_SETTINGS &
  typeof MAIL_SETTINGS &
  typeof CLUSTER_SETTINGS;

/** Plain data, so that it can travel to workers and threads. */
export type Settings = { readonly [Key in keyof Definitions]: Definitions[Key]['default'] };

export interface Options extends Partial<Settings> {
  /** A YAML settings file. By default `ontoloom.yaml` in the data folder, if it is there. */
  readonly config?: string;
}

export const SETTINGS_FILE = 'ontoloom.yaml';

const DEFINITIONS = new Map<string, Setting<unknown>>(Object.values(SETTING_GROUPS).flatMap(Object.entries));

export function environmentNameOf(key: string): string {
  return `ONTOLOOM_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

export async function loadSettings(options: Options = {}, environment = process.env): Promise<Settings> {
  const { config, ...given } = options;
  const fromEnvironment = [...DEFINITIONS.keys()].map(
    (key) => [key, environment[environmentNameOf(key)] || undefined] as const,
  );
  const chosen = {
    ...readValues(fromEnvironment, '.', environmentNameOf),
    ...readValues(Object.entries(given), '.', (key) => `The setting ${key}`),
  };
  const defaults = Object.fromEntries(
    [...DEFINITIONS].map(([key, setting]) => [key, setting.default]),
  ) as Settings;
  const usualFile = join(chosen.data ?? defaults.data, SETTINGS_FILE);
  const file = config ?? (existsSync(usualFile) ? usualFile : undefined);
  const settings = { ...defaults, ...(file && (await readSettingsFile(file))), ...chosen };
  if (settings.smtpUrl && !settings.mailFrom) {
    throw new Problem('invalid', 'With smtpUrl, set mailFrom too: the address that the mail comes from.');
  }
  return { ...settings, data: resolve(settings.data) };
}

async function readSettingsFile(file: string): Promise<Partial<Settings>> {
  const [{ parse }, { decodeText }] = await Promise.all([import('yaml'), import('../text/decode-text.js')]);
  let written: unknown;
  try {
    // Every scalar stays text, as in the environment, so that YAML guesses no types of its own.
    written = parse(decodeText(readFileSync(file)).replace(/\r(?!\n)/g, '\n'), { schema: 'failsafe' }) || {};
  } catch (error) {
    throw new Problem(
      'invalid',
      `Cannot read the settings file ${file}: ${withoutPassword(messageOf(error))}`,
    );
  }
  if (typeof written !== 'object' || Array.isArray(written)) {
    throw new Problem('invalid', `The settings file ${file} must hold lines of the form "key: value".`);
  }
  const entries = Object.entries(written as object).filter(([, value]) => value !== '');
  return readValues(entries, dirname(file), (key) => `${key} in ${file}`);
}

function readValues(
  entries: readonly (readonly [string, unknown])[],
  folder: string,
  placeOf: (key: string) => string,
): Partial<Settings> {
  const values: Record<string, unknown> = {};
  for (const [writtenKey, written] of entries) {
    if (written === undefined) continue;
    const definition = [...DEFINITIONS].find(([key]) => fold(key) === fold(writtenKey));
    if (!definition) {
      const nearest = closest(writtenKey, [...DEFINITIONS.keys()]);
      throw new Problem('invalid', `${placeOf(writtenKey)} is not known. Did you mean ${nearest}?`);
    }
    const [key, setting] = definition;
    if (key in values) throw new Problem('invalid', `${placeOf(writtenKey)} is set twice. Keep one.`);
    values[key] = setting.read(written, folder);
    if (values[key] === undefined) {
      throw new Problem(
        'invalid',
        `${placeOf(writtenKey)} must be ${setting.expects}, not ${withoutPassword(JSON.stringify(written))}.`,
      );
    }
  }
  return values;
}

/** `crawl_delay_ms`, `Crawl-Delay-Ms` and `crawlDelayMs` are one key. */
function fold(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '');
}

/** A mistyped URL is shown in an error, and so in logs. YAML's errors cut a long line short, before its `@`. */
function withoutPassword(text: string): string {
  return text.replace(/(?<=:\/\/[^\s:/]*:).*(?=…$)|(?<=\w:\/*[^\s:/]+:|"[^\s:/]+:(?![^@]*:)).*(?=@)/gm, '…');
}
