/** Names a field that has no label, from its markup or else from its values. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { lookUp } from '../../language/models/lexicon.js';
import { capitalized, DESCRIPTION, likelyNameOf, sureNameOf } from '../grids/column-names.js';
import { meanOf } from '../grids/grid.js';
import type { Field } from './alignment.js';
import { isAnchor } from './anchors.js';
import { classesOf } from './parts.js';

/** Words in class names that say how a text looks or where it stands, and not what it is. */
const STYLING_WORDS = new Set(
  `col row cell text txt font item field value content inner wrap wrapper container block inline flex left right center
  small large bold muted link btn js ng css sc is has sm md lg xs mt mb ml mr mx my pt pb pl pr px py odd even first
  last clearfix leading tight none uppercase relative absolute column button grid card box tile slide panel icon white
  black gray grey medium nowrap truncate visuallyhidden hide pre`.split(/\s+/),
);
/** An element with more is styled by utility classes. */
const MAX_TELLING_CLASSES = 3;
/** A shorter word that the lexicon lacks is an abbreviation. A longer one may be of another language. */
const MIN_UNKNOWN_LENGTH = 5;
/** A paragraph of this length is prose. */
const MIN_PARAGRAPH_LENGTH = 32;

/** `texts` is a sample of its values. */
export function fieldNameOf(field: Field, texts: readonly string[]): string {
  const { element } = field;
  const parent = element.parent && isTag(element.parent) ? element.parent : undefined;
  const wrapper = parent?.children.filter(isTag).length === 1 ? parent : undefined;
  const name =
    element.attribs['data-label'] ??
    nameInMarkup(element) ??
    sureNameOf(texts) ??
    (wrapper && nameInMarkup(wrapper));
  if (name) return name;
  if (isAnchor(field)) return 'Date';
  const isParagraph = element.name === 'p' && meanOf(texts, ({ length }) => length) > MIN_PARAGRAPH_LENGTH;
  return isParagraph ? DESCRIPTION : likelyNameOf(texts);
}

/** `product-card__sale-price` gives "Sale price". */
function nameInMarkup(element: Element): string | undefined {
  const { itemprop } = element.attribs;
  if (itemprop) return capitalized(wordsOf(itemprop).join(' '));
  const classes = classesOf(element);
  if (classes.length > MAX_TELLING_CLASSES) return undefined;
  for (const name of classes.filter((other) => !/^(?:text|font|col|bg)-/.test(other))) {
    const own = wordsOf(name.split('__').at(-1)!.split('--')[0]!);
    const words = own.filter((word) => word.length > 1 && !STYLING_WORDS.has(word));
    // Generated names have digits, or words without a vowel.
    const isReadable = words.every((word) => /^[a-z]*[aeiouy][a-z]*$/.test(word));
    if (isReadable && words.length > 0 && mayBeNoun(words.at(-1)!)) {
      return capitalized(words.slice(-2).join(' '));
    }
  }
  return undefined;
}

function wordsOf(name: string): string[] {
  return name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[ _-]+/);
}

function mayBeNoun(word: string): boolean {
  if (/^(?:id|tel|fax|sku|isbn|url|desc|bio|published|updated|posted)$/.test(word)) return true;
  const { lowerCaseTags } = lookUp(word);
  return lowerCaseTags === '' ? word.length >= MIN_UNKNOWN_LENGTH : lowerCaseTags.includes('NN');
}
