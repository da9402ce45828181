/** Keeps the sources of a merged graph equal to what SQL holds, by reading the change log. */

import { toLine } from '../../rdf/lines.js';
import { unpackLines, unpackTriples } from '../../rdf/packed-graph.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { fromFLogic } from '../../reason/operator-rules.js';
import type { Settings } from '../../settings/settings.js';
import type { ChangeLog, GraphChange } from '../../store/change-log.js';
import type { Database, Transaction } from '../../store/database.js';
import { Documents } from '../../store/documents.js';
import type { GraphInfo } from '../../store/graph-info.js';
import { allGraphs } from '../../store/graphs.js';
import { CorrectionsInForce } from '../corrections/in-force.js';
import { readFormerIris } from '../identity/former-iris.js';
import { showsThings } from '../identity/sightings.js';
import { outlineOf, parseOntologies, parseRuleDocuments } from '../installed-ontologies.js';
import { Intake } from './intake.js';
import { MergedGraph } from './merged-graph.js';

export interface StoreParts {
  readonly database: Database;
  readonly log: ChangeLog;
  readonly settings: Settings;
}

interface Difference {
  readonly added: readonly Triple[];
  readonly removed: ReadonlySet<string>;
}

const COMMITS_PER_READ = 200;

/** A step takes no further commit once it has this many quads, so that queries wait little for it. */
const QUADS_PER_STEP = 20_000;

export class LogReader {
  readonly merged: MergedGraph;
  readonly intake: Intake;
  /** The number of the last commit that was read. */
  version = 0;
  /** Whether the table of former IRIs had rows at the start. Later ones are those that this reader has found itself. */
  #hasFormerIris = false;

  constructor(private readonly parts: StoreParts) {
    this.merged = new MergedGraph({
      ...parts.settings,
      onEquality: (found) => this.intake.noteEquality(found),
    });
    this.intake = new Intake(this.merged);
  }

  /** Reads everything as it stands, whatever was read before. */
  async readAll(): Promise<void> {
    await this.#inSnapshot(async (transaction, documents, head) => {
      await this.#readOntologies(documents);
      await this.#readCorrections(transaction);
      await this.#readGraphs(transaction);
      this.version = head;
    });
    this.intake.infer();
  }

  /** Reads some whole commits, and tells whether there were any. */
  async readSome(): Promise<boolean> {
    const entries = await this.parts.log.readAfter(this.version, COMMITS_PER_READ);
    if (entries === 'pruned') {
      await this.readAll();
      return true;
    }
    const changedKinds = new Set<string | null>();
    let quadCount = 0;
    for (const { number, documentKind, changes } of entries) {
      for (const change of changes) {
        const difference = unpackDifference(change);
        if (!difference) return this.readAll().then(() => true);
        this.#applyChange(change, difference);
        quadCount += change.addedCount + change.removedCount;
      }
      changedKinds.add(documentKind);
      this.version = number;
      if (quadCount >= QUADS_PER_STEP) break;
    }
    if (changedKinds.has('ontology') || changedKinds.has('rules')) {
      await this.#inSnapshot((_transaction, documents) => this.#readOntologies(documents));
    }
    if (changedKinds.has('corrections')) {
      await this.#inSnapshot((transaction) => this.#readCorrections(transaction));
    }
    if (entries.length === 0) return false;
    const vanished = this.intake.settle();
    if (this.#hasFormerIris && vanished.length > 0) {
      await this.#recall(this.parts.database, vanished);
      this.intake.settle();
    }
    this.intake.infer();
    return true;
  }

  /** Goes over the graphs twice, so that each enters once, with the representatives that all of them lead to. */
  async #readGraphs(transaction: Transaction): Promise<void> {
    const { intake } = this;
    const gone = new Map<Iri, GraphInfo>();
    for (const { name, info } of this.merged.graphs()) {
      if (info && !intake.isAdded(name)) gone.set(name, info);
    }
    for await (const stored of allGraphs(transaction)) {
      gone.delete(stored.graph);
      if (showsThings(stored)) intake.sight(stored, unpackTriples(stored));
    }
    for (const info of gone.values()) intake.stage(info, []);
    await this.#recall(transaction, (iri) => {
      this.#hasFormerIris = true;
      return !intake.identity.isMentioned(iri);
    });
    intake.settle();
    for await (const stored of allGraphs(transaction)) intake.enter(stored, unpackTriples(stored));
  }

  async #recall(database: Database, wanted: Parameters<typeof readFormerIris>[1]): Promise<void> {
    const { identity, kinds } = this.intake;
    for (const anchor of await readFormerIris(database, wanted, kinds)) identity.remember(anchor);
  }

  #inSnapshot<Result>(
    read: (transaction: Transaction, documents: Documents, head: number) => Promise<Result>,
  ): Promise<Result> {
    return this.parts.log.snapshot((database, head) =>
      read(database, new Documents({ ...this.parts, database }), head),
    );
  }

  #applyChange(change: GraphChange, { added, removed }: Difference): void {
    const stored = change.effect === 'changed' ? this.intake.storedAt(change.graph) : [];
    const kept = stored.filter((triple) => !removed.has(toLine(triple)));
    this.intake.stage(change, [...kept, ...added]);
  }

  async #readOntologies(documents: Documents): Promise<void> {
    const ontologies = await parseOntologies(await documents.list('ontology'));
    const rules = parseRuleDocuments(await documents.list('rules'), ontologies.map(outlineOf));
    this.intake.setOntologies(ontologies, rules.flatMap(fromFLogic));
  }

  /** Corrections from before identity have no names and keys of their own, and take those of their IRIs. */
  async #readCorrections(transaction: Transaction): Promise<void> {
    const corrections = await CorrectionsInForce.read(transaction);
    const anchors = await readFormerIris(transaction, corrections.unanchoredIris(), this.intake.kinds);
    this.intake.setCorrections(corrections.withAnchors(anchors));
  }
}

/** Nothing if the entry is damaged. The graphs themselves then tell what it did. */
function unpackDifference({ effect, added, removed }: GraphChange): Difference | undefined {
  try {
    return {
      added: added ? unpackTriples({ triples: added }) : [],
      removed: new Set(effect === 'changed' && removed ? unpackLines(removed) : []),
    };
  } catch {
    return undefined;
  }
}
