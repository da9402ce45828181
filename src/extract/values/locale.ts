/** A page's locale, and the conventions that follow from it according to the CLDR data in `Intl`. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { LRUCache } from 'lru-cache';
import type { Page } from '../page.js';
import type { Conventions } from './reading.js';

/** The locale that a page declares: its `lang`, or a `meta` tag where that says more. */
export function localeOf(page: Pick<Page, 'root'>): string | undefined {
  const top = page.root.children.find(isTag);
  const head = top?.children.filter(isTag).find((child) => child.name === 'head');
  const metas = head?.children.filter(isTag).filter(isLocaleMeta) ?? [];
  const declared = [top?.attribs.lang, top?.attribs['xml:lang'], ...metas.map((meta) => meta.attribs.content)]
    .map((tag) => conventionsOf(tag).locale)
    .filter((tag) => tag !== undefined);
  return declared.find((tag) => tag.startsWith(`${declared[0]}-`)) ?? declared[0];
}

function isLocaleMeta({ name, attribs }: Element): boolean {
  return (
    name === 'meta' &&
    /^(?:content-language|og:locale)$/i.test(attribs['http-equiv'] ?? attribs.property ?? '')
  );
}

const conventionsByTag = new LRUCache<string, Conventions>({ max: 200, memoMethod: lookUp });

/** Nothing is known of a missing, malformed or unknown language tag. */
export function conventionsOf(tag: string | undefined): Conventions {
  return tag ? conventionsByTag.memo(tag) : {};
}

function lookUp(tag: string): Conventions {
  const locale = supportedLocale(tag.trim().replaceAll('_', '-'));
  if (!locale) return {};
  const decimalMark = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).format(0.5).includes(',')
    ? ','
    : '.';
  const order = new Intl.DateTimeFormat(locale).formatToParts(0).map((part) => part.type);
  // English without a region is written in both orders; a year-first locale says nothing about 01/02/2024.
  if (locale === 'en' || order[0] === 'year') return { locale, decimalMark };
  return { locale, decimalMark, dayFirst: order.indexOf('day') < order.indexOf('month') };
}

function supportedLocale(tag: string): string | undefined {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(tag)[0];
  } catch {
    return undefined;
  }
}
