/**
 * Learns the rules of one field by sequential covering, as STALKER does: take the best rule, then look for one
 * that finds the example values still missing. A rule is ranked by the examples it gets right and, among the many
 * that do equally well, by how it fares on the unlabelled pages.
 */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import { likenessToPerson } from '../../../language/people/index.js';
import type { Rule, Rules } from '../definition/wrapper.js';
import { ancestorsOf } from '../read/ancestors.js';
import type { Hit } from '../read/rule.js';
import { applyRule, picked } from '../read/rule.js';
import type { Scope } from '../read/scope.js';
import { edgeText } from '../read/text.js';
import { placesFor, rulesFor } from './candidates.js';
import type { ExampleValue } from './example.js';
import { breaksHeading } from './headings.js';
import type { Judge, Sighting } from './judge.js';
import { withNamesSplit } from './name-lists.js';
import { priorOf } from './priors.js';
import { mean, spaced } from './statistics.js';
import { isInNavigation } from './template.js';

/** All of a field's values on one page or record. Two or more clicked values stand for their whole list. */
export interface FieldExample {
  readonly scope: Scope;
  readonly values: readonly ExampleValue[];
}

interface Candidate {
  readonly rule: Rule;
  /** By example. */
  readonly hits: readonly (readonly Hit[])[];
  readonly keys: readonly ReadonlySet<string>[];
}

/** How a candidate fares on all pages, labelled or not. */
interface Outcome {
  readonly quality: number;
  /** By page: the judge's verdict, and the first hit. */
  readonly verdicts: readonly number[];
  readonly firsts: readonly (Hit | undefined)[];
  /** The same for candidates that read the same place of the example. */
  readonly source: unknown;
}

interface Ranked {
  readonly candidate: Candidate;
  readonly role: 'also' | 'otherwise';
  readonly score: number;
}

const MAX_RULES = 5;
/** How many missing values suggest rules in one round. */
const MAX_SEEDS = 3;
/** Beyond this, a position is an accident of the page. */
const MAX_PICK = 12;
const MAX_HITS_SEARCHED = 4 * MAX_PICK;
const MAX_KNOWN_VALUES = 6;
/** Getting the examples right outweighs all but the worst showing on other pages. */
const EXAMPLE_WEIGHT = 2;
/** A rule that gains this much less than the best is not worth trying on the other pages. */
const MAX_GAIN_SHORTFALL = 0.2;
const VARIETY_BONUS = 0.12;
const AGREEMENT_BONUS = 0.06;
/** Half a heading is a false value, so one such page outweighs many on which another rule finds nothing. */
const BROKEN_PHRASE_PENALTY = 0.3;
/** More than variety earns: the first of many unrelated matches varies too. */
const ROAMING_PENALTY = 0.15;
/** A rule that reads the same values in a safer way may do this much worse, since a few odd pages weigh on it. */
const MAX_SHORTFALL = 0.2;
/** Leaves room for an odd page or an odd name. */
const MOST = 0.85;
/** On one page alone, a second value may be an old price or a subtitle. */
const MIN_PAGES_WITH_LISTS = 2;
/** A value behind another label never reaches this. */
const MIN_STAND_IN_VERDICT = 0.61;

export function learnRules(name: string, examples: readonly FieldExample[], judge: Judge): Rules | undefined {
  return new FieldLearner(name, examples, judge).learn();
}

/** Whether a rule counts its way through unrelated parts of a page, where a list or a row would keep its order. */
function roams(rule: Rule, scope: Scope): boolean {
  if (rule.pick === undefined) return false;
  const paths = applyRule({ ...rule, pick: undefined }, scope).map(({ node }) =>
    ancestorsOf(node)
      .map(({ name }) => name)
      .join(),
  );
  return new Set(paths).size > 1;
}

/** On the examples. */
function givesSame(first: Candidate, second: Candidate): boolean {
  return first.keys.every((keys, example) => [...keys].join() === [...second.keys[example]!].join());
}

function bestOf(outcomes: readonly [Candidate, Outcome][]): Candidate | undefined {
  return outcomes.toSorted(([, first], [, second]) => second.quality - first.quality)[0]?.[0];
}

class FieldLearner {
  /** By example: the keys of its values, and of those that the rules chosen so far give. */
  readonly #wanted: readonly ReadonlySet<string>[];
  readonly #given: Set<string>[];
  readonly #tried = new Set<string>();
  readonly #candidates: Candidate[] = [];
  readonly #outcomes = new Map<Candidate, Outcome>();

  constructor(
    private readonly name: string,
    private readonly examples: readonly FieldExample[],
    private readonly judge: Judge,
  ) {
    this.#wanted = examples.map(({ values }) => new Set(values.map(({ text }) => judge.keyOf(text))));
    this.#given = examples.map(() => new Set());
  }

  learn(): Rules | undefined {
    const chosen: Ranked[] = [];
    while (chosen.length < MAX_RULES && this.#propose()) {
      const best = this.#best();
      if (!best) break;
      chosen.push(best);
      for (const [index, given] of this.#given.entries()) {
        if (best.role === 'also' || given.size === 0) {
          best.candidate.keys[index]?.forEach((key) => given.add(key));
        }
      }
    }
    const [first, ...more] = chosen;
    if (!first) return undefined;
    const main = more.length === 0 ? this.#asList(this.#innermost(first.candidate)) : first.candidate;
    const standIn = more.length === 0 ? this.#standInFor(main) : undefined;
    if (standIn) more.push({ candidate: standIn, role: 'otherwise', score: 0 });
    const [also = [], otherwise = []] = ['also', 'otherwise'].map((wanted) =>
      more.filter(({ role }) => role === wanted).map(({ candidate }) => candidate.rule),
    );
    return {
      ...withNamesSplit(main.rule, this.examples, this.judge.census.scopes),
      ...(also.length > 0 && { also }),
      ...(otherwise.length > 0 && { otherwise }),
    };
  }

  /** Adds candidates for some of the missing values, and says whether any are missing. */
  #propose(): boolean {
    const missing = this.examples.flatMap((example, index) =>
      example.values
        .filter(({ text }) => !this.#given[index]?.has(this.judge.keyOf(text)))
        .map((value) => ({ example, value })),
    );
    for (const { example, value } of spaced(missing, MAX_SEEDS)) {
      const companions = example.values.map(({ text }) => text);
      for (const place of placesFor(value, companions, example.scope)) {
        for (const rule of rulesFor(place, value.text, companions, example.scope, this.judge)) {
          this.#add(rule, example, value);
        }
      }
    }
    return missing.length > 0;
  }

  #add(rule: Rule, seed: FieldExample, value: ExampleValue): void {
    const id = JSON.stringify(rule);
    const key = this.judge.keyOf(value.text);
    if (!this.#isNew(id + key)) return;
    const seedHits = applyRule(rule, seed.scope);
    const position = seedHits
      .slice(0, MAX_HITS_SEARCHED)
      .findIndex((hit) => this.judge.keyOf(hit.text) === key);
    if (position < 0) return;

    const picks = [
      ...(seedHits.length <= 2 * seed.values.length || value.clicked ? [undefined] : []),
      ...(position < MAX_PICK ? [position + 1] : []),
      ...(position === seedHits.length - 1 ? [-1] : []),
    ].filter((pick) => this.#isNew(`${id}@${pick}`));
    if (picks.length === 0) return;
    const allHits = this.examples.map(({ scope }) =>
      scope === seed.scope ? seedHits : applyRule(rule, scope),
    );
    for (const pick of picks) {
      const hits = allHits.map((found) => picked(found, pick));
      const keys = hits.map((found) => new Set(found.map((hit) => this.judge.keyOf(hit.text))));
      this.#candidates.push({ rule: pick ? { ...rule, pick } : rule, hits, keys });
    }
  }

  #isNew(id: string): boolean {
    const isNew = !this.#tried.has(id);
    this.#tried.add(id);
    return isNew;
  }

  #best(): Ranked | undefined {
    const total = this.#wanted.reduce((sum, keys) => sum + keys.size, 0);
    const roles = this.#given.some((keys) => keys.size > 0)
      ? (['otherwise', 'also'] as const)
      : (['also'] as const);
    const gains = this.#candidates.flatMap((candidate) =>
      roles.map((role) => ({ candidate, role, gain: this.#gain(candidate, role) / total })),
    );
    const bestGain = gains.reduce((best, { gain }) => Math.max(best, gain), 0);
    const ranked = gains
      .filter(({ gain }) => gain > 0 && gain >= bestGain - MAX_GAIN_SHORTFALL)
      .map(({ candidate, role, gain }) => ({
        candidate,
        role,
        score: EXAMPLE_WEIGHT * gain + this.#outcome(candidate).quality,
      }))
      .sort((first, second) => second.score - first.score);

    // A value that a page shows in several places is more surely right where two of them keep agreeing.
    const bestBySource = new Map<unknown, Ranked>();
    for (const entry of ranked) getOrInsert(bestBySource, this.#outcome(entry.candidate).source, () => entry);
    const leaders = [...bestBySource.values()];
    const confirmed = leaders.map((leader) => {
      const agreements = leaders.map((other) =>
        other === leader ? 0 : this.#agreement(leader.candidate, other.candidate),
      );
      return { ...leader, score: leader.score + AGREEMENT_BONUS * Math.max(...agreements) };
    });
    return confirmed.sort((first, second) => second.score - first.score)[0];
  }

  /** A pattern that searches a whole section will one day match in its prose. A part of it that does as well is safer. */
  #innermost(chosen: Candidate): Candidate {
    if (chosen.rule.match === undefined) return chosen;
    const { firsts, quality } = this.#outcome(chosen);
    const inner = [...this.#outcomes].filter(([candidate, outcome]) => {
      const isInside = (hit: Hit | undefined, page: number): boolean => {
        const other = outcome.firsts[page];
        return hit
          ? other?.text === hit.text &&
              isTag(other.node) &&
              ancestorsOf(other.node).includes(hit.node as Element)
          : !other;
      };
      const { pick, match } = candidate.rule;
      const isPeer =
        pick === chosen.rule.pick && match !== undefined && outcome.quality >= quality - MAX_SHORTFALL;
      return isPeer && givesSame(candidate, chosen) && firsts.every(isInside);
    });
    return bestOf(inner) ?? chosen;
  }

  /** An example with one value cannot show that the field is a list. A rule as right that finds lists elsewhere does. */
  #asList(chosen: Candidate): Candidate {
    const { scopes } = this.judge.census;
    const own = this.#outcome(chosen);
    const arePeople = this.examples.every(({ values }) =>
      values.every(({ text }) => likenessToPerson(text) === 'likely'),
    );
    const wider = [...this.#outcomes].filter(([candidate, outcome]) => {
      const isPeer =
        candidate.rule.pick === undefined &&
        (arePeople || chosen.rule.pick !== undefined || outcome.source === own.source);
      if (!isPeer || !givesSame(candidate, chosen) || outcome.quality < own.quality - MAX_SHORTFALL) {
        return false;
      }
      const pages = scopes.map(
        (scope) => [applyRule(chosen.rule, scope), applyRule(candidate.rule, scope)] as const,
      );
      const longer = pages.filter(([few, many]) => few.length > 0 && many.length > few.length);
      const added = longer.flatMap(([few, many]) =>
        many.filter((hit) => !few.some(({ text }) => text === hit.text)),
      );
      return (
        (!arePeople ||
          mean(added.map(({ text }) => Number(likenessToPerson(text) !== 'unlikely'))) >= MOST) &&
        longer.length >= MIN_PAGES_WITH_LISTS &&
        longer.filter(([, many]) => this.judge.formList(many)).length > longer.length / 2 &&
        mean(
          pages.map(([few, many]) => Number(few.every(({ text }) => many.some((hit) => hit.text === text)))),
        ) >= MOST
      );
    });
    return bestOf(wider) ?? chosen;
  }

  /** A rule that says the same wherever the chosen one speaks, and finds likely values where that one finds none. */
  #standInFor(chosen: Candidate): Candidate | undefined {
    const { firsts } = this.#outcome(chosen);
    const gaps = firsts.flatMap((hit, page) => (hit ? [] : [page]));
    const isNavigational = (hit: Hit | undefined): boolean => hit !== undefined && isInNavigation(hit.node);
    const useful = [...this.#outcomes].filter(([candidate, outcome]) => {
      const filled = gaps.filter((page) => outcome.firsts[page]);
      return (
        filled.length > 0 &&
        // A position would be filled by whatever is left when the value is missing.
        candidate.rule.pick === undefined &&
        // Every page of a site has a head, whatever it is about.
        !outcome.firsts.some((hit, page) => gaps.includes(page) && hit?.attribute === 'content') &&
        (firsts.some(isNavigational) || !outcome.firsts.some(isNavigational)) &&
        filled.every((page) => (outcome.verdicts[page] ?? 0) >= MIN_STAND_IN_VERDICT) &&
        firsts.every((hit, page) => !hit || hit.text === outcome.firsts[page]?.text) &&
        this.#gain(candidate, 'otherwise') >= 0
      );
    });
    return bestOf(useful);
  }

  /** The missing values that a candidate would add, less the wrong ones. */
  #gain({ keys }: Candidate, role: Ranked['role']): number {
    let gain = 0;
    for (const [index, { values }] of this.examples.entries()) {
      const given = this.#given[index];
      if (role === 'otherwise' && given?.size) continue;
      const added = [...(keys[index] ?? [])].filter((key) => !given?.has(key));
      const right = added.filter((key) => this.#wanted[index]?.has(key)).length;
      const isOpenList = right > 1 && values.every((value) => value.clicked);
      gain += isOpenList ? right : 2 * right - added.length;
    }
    return gain;
  }

  #outcome(candidate: Candidate): Outcome {
    return getOrInsert(this.#outcomes, candidate, () => {
      const known: Sighting[] = this.examples.flatMap(({ scope }, index) => {
        const right = candidate.hits[index]?.filter((hit) =>
          this.#wanted[index]?.has(this.judge.keyOf(hit.text)),
        );
        return (right ?? []).slice(0, 2).map((hit) => ({ ...hit, scope }));
      });
      const expectation = {
        known: known.slice(0, MAX_KNOWN_VALUES),
        isList: candidate.keys.some((keys) => keys.size > 1),
        isPicked: candidate.rule.pick !== undefined,
      };
      const { scopes } = this.judge.census;
      const found = scopes.map((scope) => applyRule(candidate.rule, scope));
      const verdicts = scopes.map((scope, index) =>
        this.judge.judgePage(found[index] ?? [], scope, expectation),
      );
      const firsts = found.map((hits) => hits[0]);
      const varies = new Set(firsts.flatMap((hit) => (hit ? [hit.text] : []))).size > 1;
      const node = known[0]?.node;
      const prior = node ? priorOf(candidate.rule, node, this.name, this.judge) : 0;
      const source = node && (candidate.rule.attribute ?? edgeText(node, 'next'));
      const breaksPhrases = !candidate.hits.some(breaksHeading) && found.some(breaksHeading);
      const isRoaming = this.examples.some(({ scope }) => roams(candidate.rule, scope));
      const penalty = (breaksPhrases ? BROKEN_PHRASE_PENALTY : 0) + (isRoaming ? ROAMING_PENALTY : 0);
      const quality = mean(verdicts) + prior + (varies ? VARIETY_BONUS : 0) - penalty;
      return { quality, verdicts, firsts, source };
    });
  }

  #agreement(first: Candidate, second: Candidate): number {
    const others = this.#outcome(second).firsts;
    return mean(
      this.#outcome(first).firsts.map((hit, index) =>
        Number(hit !== undefined && hit.text === others[index]?.text),
      ),
    );
  }
}
