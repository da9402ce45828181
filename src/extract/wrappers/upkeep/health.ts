/** What the crawls have found out about one wrapper on one site. It is the extractor's model, so it changes seldom. */

import { hash } from 'node:crypto';
import type { Iri } from '../../../rdf/term.js';
import { iri } from '../../../rdf/term.js';
import type { Fields, Wrapper } from '../definition/wrapper.js';
import { fromParts, partsOf } from '../definition/wrapper.js';

/** 96 bits. */
const DIGEST_LENGTH = 16;

export interface Health {
  /** Of the wrapper's text. An edit starts afresh. */
  readonly digest: string;
  /** Whether the sample has enough of the wrapper's pages to speak for the others. */
  readonly watched: boolean;
  /** A few values of each field, for a crawl that meets none of the pages it knows. */
  readonly specimens: Readonly<Record<string, readonly string[]>>;
  /** By part: the rules that stand in for the written ones. */
  readonly repairs: Fields;
  /** By part: what is wrong with it. */
  readonly broken: Readonly<Record<string, string>>;
  /** The pages no longer have what `pages.has` asks for. */
  readonly landmarkLost?: true;
  /** Why the wrapper is not run at all. */
  readonly halted?: string;
}

/** By wrapper. */
export type SiteHealth = Readonly<Record<string, Health>>;

export function freshHealth(digest: string): Health {
  return { digest, watched: false, specimens: {}, repairs: {}, broken: {} };
}

/** Nothing if the wrapper has been edited since. */
export function healthIn(site: SiteHealth | undefined, name: string, digest: string): Health | undefined {
  return site?.[name]?.digest === digest ? site[name] : undefined;
}

/** What a wrapper's stamp calls it, on the site of a URL. */
export function wrapperIriOf(name: string, url: string): Iri {
  return iri(new URL(`/#wrapper:${name}`, url).href);
}

export function digestOf(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, DIGEST_LENGTH);
}

/** The wrapper with its repairs in place. */
export function repairedWrapper(
  wrapper: Wrapper,
  { repairs, landmarkLost }: Pick<Health, 'repairs' | 'landmarkLost'>,
): Wrapper {
  const parts = { ...partsOf(wrapper), ...repairs };
  // Without its landmark, a page shows that it fits by having most of the fields.
  const minFields = Math.max(
    wrapper.pages?.minFields ?? 1,
    Math.floor(Object.keys(wrapper.fields).length / 2) + 1,
  );
  return fromParts(
    landmarkLost ? { ...wrapper, pages: { url: wrapper.pages?.url, minFields } } : wrapper,
    parts,
  );
}

/** The wrapper without its broken fields; nothing if none works. */
export function workingWrapper(wrapper: Wrapper, health: Health): Wrapper | undefined {
  const repaired = repairedWrapper(wrapper, health);
  const parts = Object.entries(partsOf(repaired));
  const working = parts.filter(([name]) => !Object.hasOwn(health.broken, name));
  if (working.length === 0) return undefined;
  const minFields = Math.ceil(((repaired.pages?.minFields ?? 1) * working.length) / parts.length);
  return fromParts({ ...repaired, pages: { ...repaired.pages, minFields } }, Object.fromEntries(working));
}
