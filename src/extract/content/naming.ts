/** Reads what an element's tag, classes, id and ARIA attributes say about its purpose. */

import type { Element } from 'domhandler';
import { BoundedMap } from '../../collections/bounded-map.js';
import { mix, plainHash } from '../../text/hashing.js';
import { isMarkedHidden } from '../page-model/visibility.js';

/** Conventional names, matched against a tag as `<tag>` and against each class as `words-with-dashes`. */
const PURPOSE_PATTERNS = {
  bar: /^<(?:nav|footer)>|^(?:site-|page-|main-|top-)?(?:nav(?:igation|-?bar|-?header|-?footer)?|footer|contentinfo)$/,
  sidebar: /^(?:<aside>|side-?bar|complementary)$/,
  commentSection: /^comments?-?(?:list|area|section|wrap|wrapper|container)$|^comments$/,
  navigation:
    /<nav>|nav(?!y)|menu|breadcrumb|pagina|pager|toolbar|\btoc\b|table-of-contents|\bskip|\b(?:prev|next)\b/,
  header: /<header>|header|masthead|banner|top-?bar/,
  footer: /<footer>|footer|contentinfo|copyright|colophon|legal|disclaim|disclosure|\bfoot\b/,
  aside: /<aside>|side-?bar|aside|complementary|widget(?!-container)|\brail\b|secondary/,
  main: /<main>|^main$|main-?(?:content|col|area|body)|content-main|^content$|^primary$/,
  article: /<article>|^(?:h?entry|post|article|story)$/,
  body: /(?:article|entry|post|story|blog|news|message|page)-*(?:body|content|text)|rich-?text|prose|markdown|wysiwyg|\brte\b|body-?(?:text|copy)/,
  comment: /comment|kommentar|disqus|respond|\brepl(?:y|ies)/,
  review: /review|testimonial|rating/,
  related:
    /related|recommend|similar|popular|trending|latest|recent|more-|-more|teaser|upsell|cross-?sell|also/,
  sharing: /shar(?:e|ing)|social|follow|\blikes?\b|reaction|print/,
  advert: /\bads?\b|advert|sponsor|promo|\bcta\b|newsletter|subscri|sign-?up|donat|paywall/,
  overlay: /<dialog>|dialog|modal|popup|popover|cookie|consent|gdpr|overlay|drawer|tooltip|dropdown/,
  byline:
    /<time>|<address>|author|byline|\bmeta|\bdate|\btime|\btags?\b|categor|\bbio\b|user-?(?:info|name)|profile|signature/,
  caption: /<figure>|<figcaption>|caption|credit|gallery/,
  form: /<form>|<label>|<button>|\bform\b|search|login|filter|facet|\bbtn|button|\bcart/,
  card: /\bcard|\btile|\bitem\b|excerpt|carousel|slide|swiper/,
  product: /product|price/,
  details: /<details>|descri|accordion|faq|\bspec|detail|tabpanel|feature/,
  quotation: /<blockquote>|quote|tweet|embed/,
  table: /<table>/,
  fallback: /<noscript>/,
  hidden: /hidden|\bhide\b|sr-only|screen-?reader|d-none|invisible|mobile/,
} as const;

export type Purpose = keyof typeof PURPOSE_PATTERNS;
export const PURPOSES = Object.keys(PURPOSE_PATTERNS) as readonly Purpose[];

const PATTERNS = Object.values(PURPOSE_PATTERNS);
/** Most names have no purpose, which one test tells faster than all. */
const ANY_PURPOSE = new RegExp(PATTERNS.map(({ source }) => source).join('|'));

export function purposeBits(...purposes: Purpose[]): number {
  return purposes.reduce((bits, purpose) => bits | (1 << PURPOSES.indexOf(purpose)), 0);
}

export interface Naming {
  /** Hashes of the names, of the words in them and of their purposes. */
  readonly cues: readonly number[];
  /** A bit for each of `PURPOSES`. */
  readonly purposes: number;
  /** Equal for elements that a template made alike: the tag and the first class, digits aside. */
  readonly shape: number;
}

const NAMING_ATTRIBUTES = new Set(['class', 'id', 'role', 'itemprop', 'data-testid']);
/** Utility-class frameworks put dozens of names on an element, and the telling ones come first. */
const MOST_NAMES = 8;
const LONGEST_NAME = 80;
/** Names recur from page to page. */
const MEMO_SIZE = 50_000;

const memo = new BoundedMap<string, Naming>(MEMO_SIZE);

/** Elements that are named alike share one naming, so that it is read and scored once a page. */
export function namingsOf(elements: readonly Element[]): Naming[] {
  const start: Step = { naming: { cues: [], purposes: 0, shape: 0 } };
  return elements.map((element) => {
    const { name, attribs } = element;
    // A custom element's tag is a name like any class.
    let step = follow(start, name.includes('-') ? name : `<${name}>`, true);
    for (const key in attribs) {
      if (NAMING_ATTRIBUTES.has(key)) step = follow(step, attribs[key]!, key === 'class');
    }
    if (isMarkedHidden(element) || attribs['aria-hidden'] === 'true') step = follow(step, 'hidden', false);
    return step.naming;
  });
}

interface Step {
  readonly naming: Naming;
  next?: Map<string, Step>;
}

function follow(step: Step, names: string, addsShape: boolean): Step {
  step.next ??= new Map();
  let next = step.next.get(names);
  if (!next) {
    next = { naming: extend(step.naming, names, addsShape) };
    step.next.set(names, next);
  }
  return next;
}

function extend(naming: Naming, names: string, addsShape: boolean): Naming {
  const added = names.trim().split(/\s+/, MOST_NAMES).map(namingOfName);
  const cues = [...naming.cues];
  let { purposes } = naming;
  for (const name of added) {
    for (const cue of name.cues) cues.push(cue);
    purposes |= name.purposes;
  }
  return { cues, purposes, shape: addsShape ? mix(naming.shape, added[0]!.shape) : naming.shape };
}

/** What one class, or one `<tag>`, says. */
export function namingOfName(name: string): Naming {
  if (name.length > LONGEST_NAME) return namingOfName(name.slice(0, LONGEST_NAME));
  let naming = memo.get(name);
  if (!naming) {
    naming = readName(name);
    // A slice of the page's source would keep all of it in memory.
    memo.set(Buffer.from(name).toString(), naming);
  }
  return naming;
}

function readName(name: string): Naming {
  const words =
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
      .toLowerCase()
      .match(/[a-z<>]+/g) ?? [];
  const spelling = words.join('-');
  const cues = [...new Set([spelling, ...words])].map((cue) => plainHash(cue));
  let purposes = 0;
  if (ANY_PURPOSE.test(spelling)) {
    PATTERNS.forEach((pattern, bit) => {
      if (!pattern.test(spelling)) return;
      purposes |= 1 << bit;
      cues.push(1 << bit);
    });
  }
  return { cues, purposes, shape: cues[0]! };
}
