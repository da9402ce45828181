/** Finds the things of one page by the site's plans. Items nest, so of two that claim the same lines one gives way. */

import { givenNameFirst } from '../../language/people/index.js';
import type { Phrase, Setting } from './cues.js';
import { phraseOf } from './cues.js';
import type { Fields } from './entries.js';
import { fieldsOfItem, fieldsOfPage } from './entries.js';
import type { Source, Survey } from './groups.js';
import { listedIn } from './groups.js';
import { nameFrom } from './naming.js';
import type { Item, Line, PageName } from './outline.js';
import type { PageThing, Plan, Plans } from './plans.js';

export interface Found {
  readonly plan: Plan;
  readonly name: string;
  readonly fields: Fields;
  /** Nothing for the thing that the page is about. */
  readonly item?: Item;
  readonly setting?: Setting;
  /** The link on its name. */
  readonly href?: string | undefined;
  /** Where it has a page of its own, be it this one or the one that it links to. */
  readonly own?: PageThing | undefined;
}

interface Claim extends Found {
  readonly item: Item;
  readonly nameAt: number;
  /** Of the heading that it opens with, if that stands above the name. */
  readonly heading: Phrase | undefined;
}

export function thingsOn(
  source: Source,
  survey: Survey,
  plans: Plans,
  lists: ReadonlySet<string> = plans.lists,
): Found[] {
  const own = plans.thingOn(survey.pageWith(source.url));
  const pagePlan = own && plans.byGroup.get(own.page.group);
  const title = source.outline.names[pagePlan?.nameRank ?? 0];
  const titleAt = title?.line ?? -1;
  const claims: Claim[] = [];
  for (const { key, item, setting } of listedIn(source, lists)) {
    const plan = plans.byGroup.get(key);
    if (!plan?.group.kind) continue;
    const fields = fieldsOfItem(source.outline, item);
    const cell = fields.get(plan.nameKey)?.[0];
    if (!cell) continue;
    const holdsTitle = item.start <= titleAt && titleAt < item.end;
    if (holdsTitle && (own || plan.group.size === 1 || phraseOf(cell.text).names.length > 0)) continue;
    const linked = plans.thingOn(survey.pageAt(cell.href, source));
    const isSame = linked?.kind === plan.group.kind;
    const name = isSame ? linked.name : nameFrom(cell.text, plan.group.kind);
    if (name === undefined || (plan.needsLink && !isSame) || (linked && !isSame && linked.name === name)) {
      continue;
    }
    // The parts of a thing's page have the fields of its kind.
    const isIntroduced = !setting.isOfPage && setting.kinds.includes(plan.group.kind);
    if (own?.kind === plan.group.kind && !isIntroduced && (!isSame || linked === own)) continue;
    const first = source.outline.lines[item.start]!;
    claims.push({
      plan,
      name: !isSame && plan.turned.has(plan.nameKey) ? givenNameFirst(name) : name,
      fields,
      item,
      setting,
      href: cell.href,
      own: isSame ? linked : undefined,
      nameAt: cell.line,
      heading: cell.line > item.start && first.level ? phraseOf(first.text) : undefined,
    });
  }
  const listed = settled(claims);
  if (!pagePlan || !title) return listed;
  const fields = ownFields(source, title, pagePlan, listed, survey);
  return [{ plan: pagePlan, name: own.name, fields, own }, ...listed];
}

/** The addresses on the cards of a paper's authors are not its own. That on a job's one contact card is. */
function ownFields(
  { outline }: Source,
  title: PageName,
  plan: Plan,
  listed: readonly Claim[],
  survey: Survey,
): Fields {
  const counts = new Map<Plan, number>();
  for (const claim of listed) counts.set(claim.plan, (counts.get(claim.plan) ?? 0) + 1);
  const linesOf = (claims: readonly Claim[]): Set<Line> =>
    new Set(claims.flatMap(({ item, nameAt }) => outline.lines.slice(nameAt + 1, item.end)));
  const [ofAny, ofSeveral] = [listed, listed.filter((claim) => counts.get(claim.plan)! > 1)].map(linesOf);
  const fields = new Map(
    fieldsOfPage(outline, title, (line) => ofSeveral!.has(line) || survey.isTemplate(line)),
  );
  for (const [{ isOwn }, key] of plan.keys) {
    if (isOwn && fields.get(key)?.every(({ line }) => ofAny!.has(outline.lines[line]!))) fields.delete(key);
  }
  return fields;
}

/** Claims come outer first. A section full of things is none, nor is a field of a thing, nor the same name twice. */
function settled(claims: readonly Claim[]): Claim[] {
  const beaten = new Set<Claim>();
  const cores = new Set<Claim>();
  const open: Claim[] = [];
  const inner = new Map<Claim, Claim[]>(claims.map((claim) => [claim, []]));
  for (const claim of claims) {
    while (open.length > 0 && open.at(-1)!.item.end <= claim.item.start) open.pop();
    for (const outer of open) inner.get(outer)!.push(claim);
    open.push(claim);
  }
  for (const outer of claims.toReversed()) {
    const held = inner.get(outer)!.filter((claim) => !beaten.has(claim));
    const rivals = held.filter(
      ({ plan, nameAt }) => nameAt === outer.nameAt || plan.group.kind === outer.plan.group.kind,
    );
    const others = rivals.filter(({ nameAt }) => nameAt !== outer.nameAt);
    const isSection = others.some(
      ({ plan, item }) => plan.score >= outer.plan.score || (others.length > 1 && item.end - item.start > 1),
    );
    const isOutdone = rivals.some(({ plan }) => plan.score > outer.plan.score);
    // "Graduate students" and "2019" open sections, however few entries they have.
    const isHeaded = outer.heading?.names.includes(outer.plan.group.kind!)
      ? rivals.length > 0
      : outer.heading?.isNeutral && others.length > 0;
    if (isSection || isOutdone || isHeaded) beaten.add(outer);
    else {
      for (const rival of rivals) beaten.add(rival);
      for (const rival of rivals) if (isCoreOf(rival, outer)) cores.add(rival);
    }
  }
  // What is mostly a part of other things is no thing where those happen to be missed.
  const balance = new Map<Plan, number>();
  for (const claim of claims) {
    balance.set(
      claim.plan,
      (balance.get(claim.plan) ?? 0) + (beaten.has(claim) && !cores.has(claim) ? -1 : 1),
    );
  }
  const standing = claims.filter((claim) => balance.get(claim.plan)! >= 0);
  // A claim that falls so has beaten nothing.
  const hasLostWinner = claims.some((claim) => !beaten.has(claim) && balance.get(claim.plan)! < 0);
  return hasLostWinner ? settled(standing) : standing.filter((claim) => !beaten.has(claim));
}

/** A card's text is the same thing as the card with its picture, and stands for it where the picture is missing. */
function isCoreOf(inner: Claim, outer: Claim): boolean {
  const sizeOf = ({ item }: Claim): number => item.end - item.start;
  const isSame = inner.nameAt === outer.nameAt && inner.plan.group.kind === outer.plan.group.kind;
  return isSame && sizeOf(inner) * 2 > sizeOf(outer);
}
