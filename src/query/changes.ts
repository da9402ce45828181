/** What changed, by thing. Reads the history that crawls write, and shows each reader what they may see. */

import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { PropertyChange, ThingChange, ThingChanges } from '../api/changes.js';
import { CHANGE_KINDS, ChangesQuery } from '../api/changes.js';
import { validate } from '../api/validate.js';
import { getOrInsert } from '../collections/get-or-insert.js';
import { DEFAULT_GRAPH_MARKS } from '../graph/marks.js';
import type { Snapshot } from '../graph/snapshot.js';
import { ProviderFacts } from '../knowledge/history/provider-facts.js';
import { publicPartOf } from '../knowledge/history/public-part.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { Problem } from '../problems/problem.js';
import { parseLayers } from '../rdf/layers.js';
import { plainNameOf } from '../rdf/plain-words.js';
import { requireIri } from '../rdf/read-iri.js';
import type { Iri, Term } from '../rdf/term.js';
import { isIri, valueOf } from '../rdf/term.js';
import { rdf } from '../rdf/vocabulary.js';
import type { Settings } from '../settings/settings.js';
import type { Database } from '../store/database.js';
import { requireProvider } from '../store/providers.js';
import type { ChangeLayer, ChangeList, IdRange, RecordedChange } from '../store/thing-changes.js';
import { idAt, readChanges, startOfHistory } from '../store/thing-changes.js';
import { valueFor } from './search/description.js';
import { readLabels } from './search/labels.js';

/** The operator sees all, a provider all of its own, and everybody what the sites still say. */
export type ChangeReader = 'operator' | 'public' | { readonly providerId: string };

/** Who reads, and what they ask for beside the time. */
interface Sight {
  readonly reader: ChangeReader;
  readonly type: Iri | undefined;
  readonly layers: readonly ChangeLayer[];
}

const DAY_MS = 86_400_000;
/** Times are compared as text, which takes years of four digits. */
const LAST_TIME_MS = Date.UTC(9999, 11, 31);

export class Changes {
  constructor(private readonly parts: { database: Database; knowledge: Knowledge; settings: Settings }) {}

  /** The newest first. A thing has one entry for each crawl that found it new, changed or gone. */
  async list(query: ChangesQuery = {}, reader: ChangeReader = 'operator'): Promise<ThingChanges> {
    const { database, settings } = this.parts;
    const { provider, change, after, limit, ...wanted } = validate(ChangesQuery, query, 'The query');
    const type = wanted.class === undefined ? undefined : requireIri(wanted.class);
    const layers = parseLayers(wanted.layers).filter((layer) => layer !== 'inferred');
    const [since, until] = [wanted.since, wanted.until].map((time) => time && timeOf(Date.parse(time)));
    if (since && until && since > until) {
      throw new Problem('invalid', '`since` must not be later than `until`.');
    }
    if (provider !== undefined) await requireProvider(database, provider);

    const started = await startOfHistory(database, provider);
    const keptFrom = timeOf(Date.now() - settings.historyDays * DAY_MS);
    const historyFrom = started ? latestOf(started, keptFrom) : null;
    const startsBeforeHistory = [since, until].some((time) => time && (!historyFrom || time < historyFrom));

    const lists = (change ? [change] : CHANGE_KINDS).flatMap((kind) =>
      layers.flatMap((layer) => listsFor(reader, { change: kind, layer, type, providerId: provider })),
    );
    const end = until ? idAt(until) : undefined;
    const below = after && (!end || after < end) ? after : end;
    const range = { from: idAt(latestOf(since ?? keptFrom, keptFrom)), below };
    const found = await this.#find(lists, range, limit + 1, { reader, type, layers });
    const changes = found.slice(0, limit);
    return {
      changes,
      next: found.length > limit ? changes.at(-1)!.id : null,
      historyFrom,
      startsBeforeHistory,
    };
  }

  /** Reads on past the changes that were withdrawn since the last crawl ended, so that no short page tells of them. */
  async #find(
    lists: readonly ChangeList[],
    range: IdRange,
    count: number,
    sight: Sight,
  ): Promise<ThingChange[]> {
    const { database, knowledge } = this.parts;
    const found: ThingChange[] = [];
    for (let { below } = range; found.length < count; await letOthersRun()) {
      const batch = await readChanges(database, lists, { ...range, below }, count);
      if (batch.length === 0) break;
      const { snapshot, release } = await knowledge.pin();
      try {
        const shown = visibleAmong(batch, sight, snapshot);
        found.push(...shown.map((recorded) => viewOf(recorded, snapshot)));
      } finally {
        release();
      }
      if (batch.length < count) break;
      below = batch.at(-1)!.id;
    }
    return found;
  }
}

function mayReadAll(reader: ChangeReader, providerId: string | undefined): boolean {
  return reader === 'operator' || (reader !== 'public' && reader.providerId === providerId);
}

function listsFor(reader: ChangeReader, wanted: Omit<ChangeList, 'isPublic'>): ChangeList[] {
  const providerId = wanted.providerId ?? (typeof reader === 'object' ? reader.providerId : undefined);
  const own = mayReadAll(reader, providerId) ? [{ ...wanted, providerId, isPublic: 0 }] : [];
  return [{ ...wanted, isPublic: 1 }, ...own];
}

function visibleAmong(
  changes: readonly RecordedChange[],
  { reader, type, layers }: Sight,
  snapshot: Snapshot,
): RecordedChange[] {
  const byProvider = new Map<string, ProviderFacts>();
  return changes.flatMap((whole) => {
    const recorded = inLayers(whole, layers);
    const { providerId } = recorded;
    if (mayReadAll(reader, providerId)) return recorded;
    const facts = getOrInsert(byProvider, providerId, () => new ProviderFacts(snapshot, providerId));
    const part = publicPartOf(recorded, facts);
    // That a thing was once of a class may have been withdrawn too.
    return part && (!type || part.classes.some((each) => facts.above(each.type).has(type))) ? part : [];
  });
}

function inLayers(recorded: RecordedChange, layers: readonly ChangeLayer[]): RecordedChange {
  const isWanted = ({ layer }: { layer: ChangeLayer }): boolean => layers.includes(layer);
  const { classes, added, removed } = recorded;
  return {
    ...recorded,
    classes: layers.includes('mined') ? classes : classes.filter(isWanted),
    added: { ...added, values: added.values.filter(isWanted) },
    removed: { ...removed, values: removed.values.filter(isWanted) },
  };
}

function viewOf(recorded: RecordedChange, snapshot: Snapshot): ThingChange {
  const { id, at, change, providerId, thing, label, classes } = recorded;
  const nameOf = (term: Iri): string =>
    plainNameOf(term, readLabels(snapshot, [term], DEFAULT_GRAPH_MARKS).get(term));
  const properties = new Map<string, PropertyChange>();
  for (const side of ['added', 'removed'] as const) {
    for (const { path, term, label: given, layer } of recorded[side].values) {
      const property = getOrInsert(properties, path.join(''), () => ({
        path: path.map(valueOf),
        label: path.map(nameOf).join(' › '),
        added: [],
        removed: [],
      }));
      const name = path.at(-1) === rdf('type') && isIri(term) ? nameOf(term) : given;
      const labels = new Map<Term, string>(name ? [[term, name]] : []);
      property[side].push({ ...valueFor(term, labels), isGuess: layer === 'mined' });
    }
  }
  return {
    id,
    at,
    change,
    provider: providerId,
    thing: { iri: valueOf(thing), label: label ?? valueOf(thing) },
    classes: classes.map(({ type }) => ({ iri: valueOf(type), label: nameOf(type) })),
    properties: [...properties.values()],
    isCut: recorded.added.isCut || recorded.removed.isCut,
  };
}

function timeOf(milliseconds: number): string {
  return new Date(Math.min(Math.max(milliseconds, 0), LAST_TIME_MS)).toISOString();
}

function latestOf(one: string, other: string): string {
  return one > other ? one : other;
}
