/** Reads identifiers, addresses and contacts as marks, so that two spellings of one compare. */

import { withoutLanguage } from '../../language/language-in-address.js';
import { fold } from './names.js';

/** A GTIN has 8 to 14 digits, and may have lost a leading zero. */
const GTIN_DIGITS = { least: 7, most: 14 };

const REGISTERS: readonly (readonly [scheme: string, pattern: RegExp])[] = [
  ['orcid', /(?:orcid\.org\/|^orcid:? ?|^(?=000[09]-))(\d{4}-\d{4}-\d{4}-\d{3}[\dx])\/?$/],
  ['doi', /(?:doi\.org\/|^doi: ?|^)(10\.\d{4,9}\/\S+)$/],
  ['ror', /ror\.org\/(0[a-z\d]{8})\/?$/],
  ['wikidata', /wikidata\.org\/(?:wiki|entity)\/(q\d+)$/],
];

/** The mark of an ORCID, DOI, ROR or Wikidata item, bare or as a link. */
export function registeredKey(text: string): string | undefined {
  const plain = text.trim().toLowerCase().replaceAll('%2f', '/');
  for (const [scheme, pattern] of REGISTERS) {
    const value = pattern.exec(plain)?.[1];
    if (value && !/^[0-]+$/.test(value)) return `${scheme} ${value}`;
  }
  return undefined;
}

/** Without its prefix and check digit, which are all that the ten and the thirteen digits differ in. */
export function isbnKey(text: string): string | undefined {
  const digits = /^(?:978)?(\d{9})[\dx]$|^(979\d{9})\d$/.exec(text.toLowerCase().replace(/[^\dx]/g, ''));
  return digits ? `isbn ${digits[1] ?? digits[2]}` : undefined;
}

export function gtinKey(text: string): string | undefined {
  const digits = text.replace(/\D/g, '').replace(/^0+/, '');
  return digits.length >= GTIN_DIGITS.least && digits.length <= GTIN_DIGITS.most
    ? `gtin ${digits}`
    : undefined;
}

/** These reach an office, whoever is named beside them. */
const OFFICE =
  /^(?:info|contact|kontakt|office|admin|mail|hello|help|support|sales|press|team|staff|enquiries|webmaster|no-?reply|se[ck]retar\w*)@/;

export function emailKey(text: string, isPerson: boolean): string | undefined {
  const address = /^(?:mailto:)?([^\s@:]+@[^\s@?]+)/.exec(text.trim().toLowerCase())?.[1];
  if (!address) return undefined;
  if (!isPerson) return `contact ${address}`;
  return OFFICE.test(address) ? undefined : `email ${address}`;
}

/** What is left of a number without its country's code and a leading zero. */
const PHONE_DIGITS = 9;
const MIN_PHONE_DIGITS = 7;

export function phoneMark(text: string): string | undefined {
  const digits = text
    .replace(/\p{L}{2,}.*$/u, (rest, at: number) => (at === 0 ? rest : ''))
    .replace(/\D/g, '');
  return digits.length >= MIN_PHONE_DIGITS ? `phone ${digits.slice(-PHONE_DIGITS)}` : undefined;
}

const IN_ANY_STREET = /^(?:\p{L}{1,2}|north|south|east|west|rue|via|calle|avenue|avenida)$/u;
const STREET_START_LENGTH = 4;

/** The house's number and the start of the street's name, which are what people do not abbreviate. */
export function streetMark(text: string): string | undefined {
  const words = fold(text).split(' ');
  const number = words.find((word) => /^\d/.test(word));
  const name = words.find((word) => word !== number && !IN_ANY_STREET.test(word));
  return number && name ? `street ${number} ${name.slice(0, STREET_START_LENGTH)}` : undefined;
}

export interface Address {
  readonly host: string;
  /** With the host. Copies and translations of a page have the same. */
  readonly page: string;
  readonly isRoot: boolean;
  /** Empty if it only stands for "the thing of this page". */
  readonly anchor: string;
}

const NO_PARAMETER = /^(?:utm_\w+|lang|language|locale|hl|ref|from|via|source|print)=|^$/;
const THE_THING =
  /^(?:me|i|id|it|this|main|identity|person|author|org|organi[sz]ation|article|product|event)$/i;

export function addressOf(url: string): Address | undefined {
  const parts = /^https?:\/\/(?:www\.)?([^/?#\s]+)([^?#\s]*)(?:\?([^#\s]*))?(?:#(\S*))?$/i.exec(url);
  if (!parts) return undefined;
  const host = parts[1]!.toLowerCase();
  const path = withoutLanguage(parts[2]!).replace(/(?:\/index\.\w+|\.html?|\/)$/, '');
  const query = parts[3]?.split('&').filter((parameter) => !NO_PARAMETER.test(parameter)) ?? [];
  const page = host + path + (query.length > 0 ? `?${query.join('&')}` : '');
  const anchor = parts[4] ?? '';
  return { host, page, isRoot: page === host, anchor: THE_THING.test(anchor) ? '' : anchor };
}
