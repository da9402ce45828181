/**
 * Judges a rule by what it finds on pages that nobody labelled. Many rules fit one example; the right one goes
 * on finding values that look like the example, in the same part of the template and behind the same label.
 * Finding nothing is better than finding something unlikely.
 */

import type { AnyNode } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import { isLabel } from '../read/after-label.js';
import { contains, elementsAround } from '../read/ancestors.js';
import type { Hit } from '../read/rule.js';
import type { Scope } from '../read/scope.js';
import { FORMATTING, hasWords, keyOf, textBefore, textOf, wordsOf } from '../read/text.js';
import { headingOf } from './headings.js';
import type { Label, TextCensus } from './labels.js';
import { labelBefore } from './labels.js';
import { stepOf } from './selectors.js';
import type { Shape } from './shape.js';
import { shapeLikeness, shapeOf } from './shape.js';
import { mean } from './statistics.js';

/** A value on one page or record. */
export interface Sighting extends Hit {
  readonly scope: Scope;
}

/** What the examples say of a rule's values. */
export interface Expectation {
  /** Values known to be right. */
  readonly known: readonly Sighting[];
  readonly isList: boolean;
  /** The rule picks by position, so it finds something on any page where its selector matches at all. */
  readonly isPicked: boolean;
}

interface Surroundings {
  /** The enclosing elements' roles, the nearest first. */
  readonly path: readonly string[];
  readonly heading: string | undefined;
  readonly label: Label;
  /** An element of several separate texts, or a text that is only part of a phrase. */
  readonly extent: 'composite' | 'fragment' | 'plain';
}

/** What an empty page is worth, on the scale from 0 to 1 on which values are judged. */
const ABSTENTION = 0.45;
const LIST_BONUS = 0.06;
const SCATTER_PENALTY = 0.2;
/** The part of that penalty that is left where the examples are lists. */
const LIST_SCATTER_SHARE = 0.25;
/** A value that has left the example's heading is worth less than none. */
const OUT_OF_HEADING = 0.45;
const PATH_DEPTH = 6;
const MAX_HITS_JUDGED = 8;

/** What is left of a value's worth when its place differs from the example's in each of these ways. */
const PLACE = { stepShifted: 0.7, otherExtent: 0.85, otherPath: 0.55, samePath: 0.45 };
/** The same for its label. A `rival` stands on one page with the example's label, so it names something else. */
const LABEL = {
  newFirm: 0.85,
  newLoose: 0.97,
  lostLoose: 0.9,
  firmRival: 0.3,
  looseRival: 0.6,
  reworded: 0.8,
  other: 0.6,
};
/** The same for its text. */
const TEXT = { otherShape: 0.4, sameShape: 0.6, boilerplatePenalty: 0.5, cutShort: 0.8 };

export class Judge {
  readonly #surroundings = new Map<AnyNode, Surroundings>();
  readonly #looks = new Map<string, { shape: Shape; key: string }>();

  constructor(readonly census: TextCensus) {}

  labelOf(node: AnyNode): Label {
    return this.#surroundingsOf(node).label;
  }

  keyOf(text: string): string {
    return this.#looksOf(text).key;
  }

  /** How likely it is that a page's hits are the field's values there. */
  judgePage(hits: readonly Hit[], scope: Scope, { known, isList, isPicked }: Expectation): number {
    const [first] = hits;
    if (!first) return ABSTENTION;
    const judged = hits.slice(0, MAX_HITS_JUDGED);
    const setting = Math.max(
      ...known.map((example) => this.#settingLikeness({ ...first, scope }, example, isPicked)),
    );
    const looks = mean(
      judged.map((hit) => Math.max(...known.map((example) => this.#valueLikeness(hit, example)))),
    );
    if (judged.every((hit) => hit.text === first.text)) return setting * looks;
    if (this.formList(judged)) return setting * looks + (isList ? 0 : LIST_BONUS);
    return setting * looks - SCATTER_PENALTY * (isList ? LIST_SCATTER_SHARE : 1);
  }

  #settingLikeness(found: Sighting, example: Sighting, isPicked: boolean): number {
    const here = this.#surroundingsOf(found.node);
    const there = this.#surroundingsOf(example.node);
    // One more or one fewer wrapping element shifts the whole path.
    const path = mean(
      there.path.map((step, index) =>
        step === here.path[index] ? 1 : here.path.includes(step) ? PLACE.stepShifted : 0,
      ),
    );
    const extent = here.extent === there.extent || here.extent === 'plain' ? 1 : PLACE.otherExtent;
    // Only its place speaks for a value that was picked by position.
    const place = isPicked ? path ** 2 : PLACE.otherPath + PLACE.samePath * path;
    const heading = there.heading && here.heading !== there.heading ? OUT_OF_HEADING : 1;
    return place * heading * extent * this.#labelLikeness(found, example);
  }

  #labelLikeness(found: Sighting, example: Sighting): number {
    const here = this.labelOf(found.node);
    const there = this.labelOf(example.node);
    if (here.key === there.key) return 1;
    if (there.bond === 'none') return here.bond === 'firm' ? LABEL.newFirm : LABEL.newLoose;
    if (isLabel(here.text, there.text)) return 1;
    if (there.bond === 'loose') return LABEL.lostLoose;
    // Two labels that meet on one page name two things; otherwise one may be the other reworded.
    const meet = this.census.has(found.scope, there.key) || this.census.has(example.scope, here.key);
    if (meet) return here.bond === 'firm' ? LABEL.firmRival : LABEL.looseRival;
    const words = wordsOf(there.text);
    return wordsOf(here.text).some((word) => words.includes(word)) ? LABEL.reworded : LABEL.other;
  }

  #valueLikeness(found: Hit, example: Hit): number {
    const here = this.#looksOf(found.text);
    const there = this.#looksOf(example.text);
    if (here.key === there.key) return 1;
    const boilerplate = Math.max(this.census.spread(here.key) - this.census.spread(there.key), 0);
    const isCutShort = /(?:\.\.\.|…|:)$/.test(found.text) && found.text.at(-1) !== example.text.at(-1);
    return (
      (TEXT.otherShape + TEXT.sameShape * shapeLikeness(here.shape, there.shape)) *
      (1 - TEXT.boilerplatePenalty * boilerplate ** 2) *
      (isCutShort ? TEXT.cutShort : 1)
    );
  }

  /** Members of a list are marked up alike and follow one another, with at most a remark between them. */
  formList(hits: readonly Hit[]): boolean {
    return hits.every(({ node }, index) => {
      const previous = hits[index - 1]?.node;
      if (!previous || previous === node) return true;
      const { path, label } = this.#surroundingsOf(node);
      const before = textBefore(node);
      const nearby = [before, before && textBefore(before)];
      return (
        path[0] === this.#surroundingsOf(previous).path[0] &&
        nearby.some(
          (text, gap) => text && contains(previous, text) && (gap === 0 || !label.text.endsWith(':')),
        )
      );
    });
  }

  #surroundingsOf(node: AnyNode): Surroundings {
    return getOrInsert(this.#surroundings, node, () => ({
      path: elementsAround(node).slice(0, PATH_DEPTH).map(stepOf),
      heading: headingOf(node),
      label: labelBefore(node, this.census),
      extent: extentOf(node),
    }));
  }

  #looksOf(text: string): { shape: Shape; key: string } {
    return getOrInsert(this.#looks, text, () => ({ shape: shapeOf(text), key: keyOf(text) }));
  }
}

function extentOf(node: AnyNode): Surroundings['extent'] {
  const isFormatting = (other: AnyNode | null): boolean =>
    other !== null && isTag(other) && FORMATTING.has(other.name);
  if (isText(node)) return isFormatting(node.prev) || isFormatting(node.next) ? 'fragment' : 'plain';
  const parts = isTag(node) ? node.children.filter((child) => hasWords(textOf(child))) : [];
  const [only] = parts;
  if (parts.length === 1 && only && isTag(only)) return extentOf(only);
  const isPhrase = parts.some(isFormatting) && parts.every((part) => isText(part) || isFormatting(part));
  return parts.length > 1 && !isPhrase ? 'composite' : 'plain';
}
