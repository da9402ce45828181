/** One walk over a page that finds its lists of links, its breadcrumbs and the links in its main content. */

import type { ChildNode, Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { hashText } from '../../text/hashing.js';
import type { Content } from '../content/index.js';
import { mayBeNavigation } from '../page-model/furniture.js';
import { isBlock } from '../page-model/text.js';
import { isTextless } from '../page-model/visibility.js';
import type { Page } from '../page.js';
import { declaredTrail, shownTrail } from './breadcrumbs.js';
import { isPointer, tidyLabel, withoutNumber } from './labels.js';
import { HEADINGS, labelOf, soleElementIn, standsAlone } from './link-markup.js';
import type { Item } from './list-draft.js';
import { ListDraft } from './list-draft.js';
import type { References } from './references.js';
import type { Link, NavigationSummary, Step } from './summary.js';
import type { Target } from './targets.js';
import { Targets } from './targets.js';

interface Heading extends Item {
  readonly parent: Heading | undefined;
  readonly level: number;
}

/** What surrounds a node. */
interface Scope {
  readonly region?: 'main' | 'menu' | 'contents';
  readonly heading?: Heading;
  /** The innermost list: what its items go under, and the latest of them. */
  readonly level?: { readonly list: ListDraft; readonly parent: Item | undefined; last?: Item };
  readonly item?: Item;
}

const LISTS = new Set(['ul', 'ol', 'dl', 'menu']);
const ITEMS = new Set(['li', 'dt', 'dd']);
const CONTENTS_NAMES =
  /(?<![a-z])(?:toc(?:tree)?|site-?map|table-of-contents|child-?(?:pages|links))(?![a-z])/i;
/** What may stand before the link that an item is about: a number, a date or a title such as "Dr.". */
const LEAD_IN = /^\P{L}*$|^.{0,20}(?:\d\W*|\.\s*)$/su;
const MAX_LEAD_IN_LENGTH = 200;
const MAX_FIELDS = 16;
const MAX_FIELD_LENGTH = 40;

export class PageReader {
  readonly #targets: Targets;
  readonly #own: { path: string; title: string };
  readonly #lists: ListDraft[] = [];
  /** Links that no list holds, by their heading and the markup around them. */
  readonly #cards = new Map<Heading | undefined, Map<string, ListDraft>>();
  readonly #links = new Map<string, Link>();
  #shownTrail: Step[] | undefined;
  #declaredTrail: Step[] | undefined;

  constructor(
    private readonly page: Page,
    private readonly content: Content,
    private readonly references: References,
  ) {
    this.#targets = new Targets(page);
    this.#own = { path: this.#targets.ownPath, title: tidyLabel(content.title ?? '') };
    this.#visitAll(page.root.children, {});
  }

  summary(): NavigationSummary {
    const { blocks, declaredTypes } = this.content;
    const fields = blocks
      .filter(({ isMain, text }) => isMain && text.length <= MAX_FIELD_LENGTH)
      .filter(({ element, text }) => /^(?:h[2-4]|th|dt)$/.test(element.name) || text.includes(':'))
      .map(({ text }) => withoutNumber(text).split(':')[0]!);
    const trails = [this.#shownTrail ?? [], this.#declaredTrail ?? []];
    return {
      title: this.#own.title,
      trail: trails.reduce((longest, trail) => (trail.length > longest.length ? trail : longest)),
      lists: this.#lists.flatMap((list) => list.finish()),
      links: [...this.#links.values()],
      fields: [...new Set([...declaredTypes, ...fields])].slice(0, MAX_FIELDS).map(hashText),
    };
  }

  #visitAll(nodes: readonly ChildNode[], outer: Scope): void {
    let scope = outer;
    let linkedHeading: Heading | undefined;
    for (const node of nodes) {
      if (isText(node) && scope.item) noteText(scope.item, node.data);
      if (!isTag(node)) continue;
      // A linked heading heads a list right below it. Anything else there is its own teaser.
      this.#visit(node, linkedHeading && LISTS.has(node.name) ? { ...scope, heading: linkedHeading } : scope);
      const heading = scope.level ? undefined : this.#headingOf(node, scope.heading);
      linkedHeading = heading?.path ? heading : undefined;
      if (heading && !linkedHeading) scope = { ...scope, heading };
    }
  }

  #visit(element: Element, outer: Scope): void {
    const { name, attribs } = element;
    if (name === 'script' || name === 'link') this.#declaredTrail ??= declaredTrail(element, this.#targets);
    if (isTextless(element) || name === 'svg' || element.children.length === 0) return;
    if (name === 'a' && attribs.href !== undefined) return this.#readLink(element, outer);
    if (name === 'button') {
      if (outer.item?.label === '') noteText(outer.item, labelOf(element));
      return;
    }
    if (!isBlock(element) && !attribs.class?.includes('crumb')) {
      return this.#visitAll(element.children, outer);
    }

    const names = namesOf(element);
    const trail = shownTrail(element, names, this.#targets);
    if (trail?.length) {
      this.#shownTrail ??= trail;
      return;
    }
    const region = this.#regionOf(element, names, outer.region);
    const scope = region === outer.region ? outer : { ...outer, region };
    if (LISTS.has(name)) this.#visitAll(element.children, this.#inList(scope));
    else if (ITEMS.has(name) && scope.level) this.#visitAll(element.children, inItem(name, scope));
    else this.#visitAll(element.children, scope);
  }

  #regionOf(element: Element, names: string, outer: Scope['region']): Scope['region'] {
    const { name, attribs } = element;
    if (name === 'main' || attribs.role === 'main') return 'main';
    if (outer === 'menu' || outer === 'contents' || name === 'body' || name === 'html') return outer;
    if (CONTENTS_NAMES.test(names)) return 'contents';
    const isSuspect = mayBeNavigation(element) || (name === 'header' && outer !== 'main');
    const isMenu = name === 'nav' || (isSuspect && this.content.mainShareOf(element) === 0);
    return isMenu ? 'menu' : outer;
  }

  #inList(scope: Scope): Scope {
    const { region, heading, level, item } = scope;
    if (item) item.isNamed = true;
    if (level) return { region, level: { list: level.list, parent: item ?? level.last ?? level.parent } };
    return { region, level: { list: this.#newList(region, 'list'), parent: heading } };
  }

  #newList(region: Scope['region'], usualKind: 'list' | 'cards'): ListDraft {
    const list = new ListDraft(region === 'menu' || region === 'contents' ? region : usualKind, this.#own);
    this.#lists.push(list);
    return list;
  }

  /** Also one that a wrapper holds alone. */
  #headingOf(element: Element, before: Heading | undefined): Heading | undefined {
    const heading = HEADINGS.has(element.name) ? element : soleElementIn(element);
    if (!heading || !HEADINGS.has(heading.name)) return undefined;
    const level = Number(heading.name[1]);
    let parent = before;
    while (parent && parent.level >= level) parent = parent.parent;
    if (level === 1) return { parent, level, label: '' };
    const path = this.#targets.of(soleElementIn(heading)?.attribs.href ?? '')?.path;
    return { parent, level, label: labelOf(heading), path };
  }

  #readLink(link: Element, scope: Scope): void {
    const { href = '', rel = '', hreflang } = link.attribs;
    const { item, level } = scope;
    const target = this.#targets.of(href);
    const label = labelOf(link);
    if (target && scope.region !== 'menu') this.#noteReference(link, target, label, scope);
    if (isPointer(label) || hreflang !== undefined || /\b(?:next|prev|author|tag)\b/.test(rel)) return;

    const path = target?.path;
    const found = { label, path, isPartOfPage: path !== undefined && /#./.test(href), isNamed: true };
    if (item && level && !item.isNamed && LEAD_IN.test(item.label.trim())) {
      Object.assign(item, found);
      level.list.linkCount++;
      if (path) level.list.enter(item);
    } else if (path && standsAlone(link)) {
      this.#readLoneLink(link, found, scope);
    } else if (item) {
      noteText(item, label);
    }
  }

  /** One that begins no list item: a card's title, a table's cell, or an entry of a drop-down made of `div`s. */
  #readLoneLink(link: Element, found: Omit<Item, 'parent'>, { region, heading, level, item }: Scope): void {
    const box = link.parent as Element;
    if (level && region !== 'menu' && !HEADINGS.has(box.name)) return;
    const list = level?.list ?? this.#cardsLike(box, heading, region);
    const isUnderItem = region === 'menu' && !ITEMS.has(box.name);
    if (item) item.isNamed = true;
    list.linkCount++;
    list.enter({ ...found, parent: level ? ((isUnderItem ? item : undefined) ?? level.parent) : heading });
  }

  #cardsLike(box: Element, heading: Heading | undefined, region: Scope['region']): ListDraft {
    const around = box.parent && isTag(box.parent) ? box.parent : box;
    const column = box.name === 'td' ? around.children.indexOf(box) : '';
    const markup = [region, around.name, box.name, box.attribs.class?.split(' ')[0], column].join(' ');
    const lists = this.#cards.get(heading) ?? new Map<string, ListDraft>();
    const list = lists.get(markup) ?? this.#newList(region, 'cards');
    this.#cards.set(heading, lists.set(markup, list));
    return list;
  }

  #noteReference(link: Element, target: Target, label: string, { region }: Scope): void {
    const { url, path } = target;
    if (url === this.page.url || (region !== 'main' && this.content.mainShareOf(link) === 0)) return;
    this.references.note(link, target, label);
    const isBetterNamed = path && (!this.#links.has(path) || isPointer(this.#links.get(path)![0]));
    // The words of a link to one part of a page name that part.
    if (isBetterNamed) this.#links.set(path, [link.attribs.href!.includes('#') ? '' : label, path]);
  }
}

function namesOf({ attribs: { class: classes = '', id, role } }: Element): string {
  return id === undefined && role === undefined ? classes : `${classes} ${id ?? ''} ${role ?? ''}`;
}

function inItem(name: string, { region, level }: Scope): Scope {
  const item: Item = { parent: name === 'dd' ? (level!.last ?? level!.parent) : level!.parent, label: '' };
  if (name !== 'dd') {
    level!.last = item;
    level!.list.itemCount++;
  }
  return { region, level, item };
}

/** An item without a link is named by its first words. What follows in a menu is mostly for scripts to show. */
function noteText(item: Item, text: string): void {
  if (!item.isNamed && !/\p{L}/u.test(item.label)) {
    item.label = (item.label + text).trimStart().slice(0, MAX_LEAD_IN_LENGTH);
  }
}
