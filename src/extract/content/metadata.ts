/** Finds a page's title, author, date and language: in what it declares, else in what it shows. */

import { findDates } from '../../language/dates/index.js';
import { textOf } from '../page-model/text.js';
import type { Page } from '../page.js';
import { collapseSpace } from '../tree.js';
import { conventionsOf, localeOf } from '../values/index.js';
import type { Metadata } from './content.js';
import { languageOf } from './language.js';
import type { Survey } from './survey.js';

const AUTHOR_TAGS = [
  'author',
  'article:author',
  'citation_author',
  'dc.creator',
  'dcterms.creator',
  'parsely-author',
];
const DATE_TAGS = [
  'article:published_time',
  'datepublished',
  'citation_publication_date',
  'dc.date.issued',
  'dcterms.issued',
  'dc.date',
  'dcterms.created',
  'pubdate',
  'publish-date',
  'date',
];
const LINKED_AUTHOR =
  /"author"\s*:\s*(?:\[\s*)?(?:\{[^{}]{0,2000}?"name"\s*:\s*)?("(?:[^"\\\p{Cc}]|\\["\\/]|\\u[\da-fA-F]{4}){2,200}")/u;
const LINKED_DATE = /"datePublished"\s*:\s*"([^"]{6,60})"/;
const DATE_IN_ADDRESS = /\/((?:19|20)\d\d)[/-](\d\d)[/-](\d\d)\b/;
const DAY = /^\d{4}-\d\d-\d\d/;
const TITLE_SEPARATOR = /\s(?:[|·•»–—-]|::)\s|\s?｜\s?/;
const BYLINE_OPENING =
  /^(?:(?:written |posted |post author )?by|von|par|por|di|door|autor|author|auteur)\b:?\s+/i;
/** A byline stands within this many blocks of the headline, and is short. */
const BYLINE = { before: 3, after: 8, words: 20 };
const MOST_AUTHOR_WORDS = 8;

export function metadataOf(page: Page, survey: Survey, text: string): Metadata {
  const language = languageOf(localeOf(page), text);
  return {
    title: titleOf(survey),
    author: authorOf(survey),
    date: dateOf(survey, language),
    language: language?.toLowerCase(),
  };
}

/** The headline, unless the declared title is the fuller form of it, or the headline is the site's name. */
function titleOf(survey: Survey): string | undefined {
  const { blocks, headline } = survey;
  const { titles, meta } = survey.declarations;
  const site = meta.get('og:site_name');
  const parts = titles[0]?.split(TITLE_SEPARATOR).filter((part) => part !== site) ?? [];
  const longest = parts.toSorted((one, other) => other.length - one.length)[0] ?? titles[0];
  const own = parts.length > 1 ? ownPartOf(parts, survey) : undefined;
  if (own) return own;
  const block = blocks[headline];
  if (!block) return longest;
  const shown = collapseSpace(block.text);
  if (!longest) return shown;
  if (shown === site) return longest;
  const isDeclared = titles.some((title) => title.includes(shown));
  if (isDeclared) return titles[0]!.startsWith(shown) || shown.length >= longest.length ? shown : longest;
  return meta.has('og:title') || block.links > 0 ? longest : shown;
}

/**
 * Of "Harbour Museum :: Visit", the part that is the page's own heading. An `h1` may be the site's
 * name, unless the site's template is known and has ruled that out.
 */
function ownPartOf(parts: readonly string[], { blocks, vetoes, headline }: Survey): string | undefined {
  const heading =
    blocks[headline] ??
    blocks.find(({ kind, links }, row) => kind === 'heading' && links === 0 && !vetoes[row]);
  const mayBeLogo =
    !heading || heading.links > 0 || (heading.element.name === 'h1' && !vetoes.includes('template'));
  return mayBeLogo ? undefined : parts.find((part) => part === heading.text);
}

function authorOf(survey: Survey): string | undefined {
  const { meta, linkedData } = survey.declarations;
  const quoted = LINKED_AUTHOR.exec(linkedData.join())?.[1];
  const declared = [quoted && (JSON.parse(quoted) as string), ...AUTHOR_TAGS.map((tag) => meta.get(tag))];
  return firstName(declared) ?? firstName(shownAuthors(survey));
}

function shownAuthors(survey: Survey): string[] {
  const { first, end } = bylineRange(survey);
  const marked = survey.regions.filter((region) => {
    const { attribs } = region.element;
    const isNear = region.first >= first && region.end <= end && region.end - region.first === 1;
    const isShort = survey.words.within(region) <= BYLINE.words;
    return isNear && isShort && /author|byline/i.test(`${attribs.rel} ${attribs.itemprop} ${attribs.class}`);
  });
  const signed = bylinesOf(survey).filter((line) => BYLINE_OPENING.test(line));
  // The innermost of the marked elements come last, and hold the name alone.
  return [...marked.map((region) => textOf(region.element)).reverse(), ...signed];
}

function firstName(candidates: readonly (string | undefined)[]): string | undefined {
  return candidates
    .map((text = '') =>
      collapseSpace(text)
        .replace(BYLINE_OPENING, '')
        .replace(/,?\s(?:[|·•–—-]|on|am|le)\s.*|,?\s\d.*/, ''),
    )
    .find(
      (name) =>
        /^[\p{Lu}\p{Lo}][^/@:]{1,79}$/u.test(name) &&
        name.split(' ').length <= MOST_AUTHOR_WORDS &&
        !BYLINE_OPENING.test(`${name} `),
    );
}

function dateOf(survey: Survey, locale: string | undefined): string | undefined {
  const { meta, linkedData } = survey.declarations;
  const { first, end } = bylineRange(survey);
  const times = survey.regions.filter(
    (region) => region.element.name === 'time' && region.first >= first && region.end <= end,
  );
  const candidates = [
    LINKED_DATE.exec(linkedData.join())?.[1],
    ...DATE_TAGS.map((tag) => meta.get(tag)),
    ...times.map((time) => time.element.attribs.datetime),
    DATE_IN_ADDRESS.exec(survey.url.pathname)?.slice(1).join('-'),
    ...bylinesOf(survey),
  ];
  for (const candidate of candidates) {
    const date = findDates(candidate ?? '', conventionsOf(locale)).find((found) => 'start' in found);
    const day = date && DAY.exec(date.start)?.[0];
    if (day) return day;
  }
  return undefined;
}

function bylineRange(survey: Survey): { first: number; end: number } {
  const { headline } = survey;
  if (headline < 0) return { first: 0, end: 0 };
  let end = headline + 1;
  while (end <= headline + BYLINE.after && !opensItem(survey, end)) end++;
  return { first: Math.max(0, headline - BYLINE.before), end };
}

/** A date or name under one of several like headings is that item's, as in a list of news. */
function opensItem({ blocks, paths }: Survey, row: number): boolean {
  const heading = blocks[row];
  if (heading?.kind !== 'heading') return false;
  const slot = paths[heading.region.index];
  return blocks.some(
    (other) =>
      other !== heading && other.element.name === heading.element.name && paths[other.region.index] === slot,
  );
}

/** The short lines after the headline that are no sentences and no table's data. */
function bylinesOf(survey: Survey): string[] {
  const { blocks, wordings, vetoes, headline } = survey;
  return blocks
    .slice(headline + 1, bylineRange(survey).end)
    .filter(
      ({ kind, text, element }, offset) =>
        vetoes[headline + 1 + offset] !== 'template' &&
        (kind !== 'cell' || element.name === 'p') &&
        kind !== 'code' &&
        !text.endsWith('.') &&
        wordings[headline + 1 + offset]!.words <= BYLINE.words,
    )
    .map((block) => block.text);
}
