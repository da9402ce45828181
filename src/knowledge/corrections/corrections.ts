/** Corrections, made one by one or by editing an export. Each method takes a provider's id, or none for the operator. */

import type { Correction, ImportResult, MadeCorrection } from '../../api/corrections.js';
import { CorrectionsRequest } from '../../api/corrections.js';
import { validate } from '../../api/validate.js';
import { Problem } from '../../problems/problem.js';
import type { RdfMediaType } from '../../rdf/formats.js';
import { guessMediaType, RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import type { Layer } from '../../rdf/layers.js';
import { readRdf } from '../../rdf/read.js';
import { repairTriples } from '../../rdf/repair.js';
import { siteNamespace } from '../../rdf/site-terms.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { iri, isIri, valueOf } from '../../rdf/term.js';
import { writeRdf } from '../../rdf/write.js';
import type { Settings } from '../../settings/settings.js';
import type { ChangeLog } from '../../store/change-log.js';
import type { Database } from '../../store/database.js';
import { OPERATOR } from '../../store/documents.js';
import { requireProvider } from '../../store/providers.js';
import { sitesOf } from '../../store/sites.js';
import type { Knowledge } from '../knowledge.js';
import type { Ontologies } from '../ontologies.js';
import { isReserved } from '../provenance.js';
import { anchored } from './anchoring.js';
import type { Author, Known } from './checks.js';
import { checkEffect, isMined, objectionTo } from './checks.js';
import { inWords, respelt, tripleOf } from './correction.js';
import { editsIn } from './edits.js';
import { CorrectionsInForce } from './in-force.js';
import { PackedTexts } from './packed-texts.js';
import { siteOntologyOf } from './site-ontology.js';
import { deleteCorrections, newBatch, readCorrections, writeCorrections } from './stored.js';

interface Parts {
  readonly database: Database;
  readonly log: ChangeLog;
  readonly settings: Settings;
  readonly knowledge: Knowledge;
  readonly ontologies: Ontologies;
  readonly links: { update(providerId?: string): Promise<void> };
  readonly sparql: { ask(query: string): Promise<boolean> };
  readonly labelsOf: (iris: readonly Iri[]) => Promise<ReadonlyMap<Term, string>>;
}

export interface SiteOntologyOptions {
  readonly providerId?: string;
  readonly layers?: readonly Layer[];
  /** Turtle by default. */
  readonly mediaType?: RdfMediaType;
}

export interface ImportOptions extends Omit<SiteOntologyOptions, 'layers'> {
  readonly preview?: boolean;
}

const HARVESTED_LAYERS: readonly Layer[] = ['stated', 'mined'];
/** Names the export of everything. An editor makes new terms under its ontology's name. */
const WHOLE_ONTOLOGY = 'urn:ontoloom:site:/';

export class Corrections {
  readonly #exports = new PackedTexts();

  constructor(private readonly parts: Parts) {}

  /** The oldest first. */
  async list(providerId?: string): Promise<MadeCorrection[]> {
    const { owner } = await this.#author(providerId);
    const made = ((await readCorrections(this.parts.database, owner)).get(owner) ?? []).map(asShown);
    const minedIn = ({ correction }: MadeCorrection): Iri[] => tripleOf(correction).filter(isMined) as Iri[];
    const gone = await this.#goneAmong([...new Set(made.flatMap(minedIn))], providerId);
    return made.map((one) => {
      const waitsFor = minedIn(one)
        .filter((term) => gone.has(term))
        .map(valueOf);
      return waitsFor.length > 0 ? { ...one, waitsFor } : one;
    });
  }

  /** An IRI that a thing had earlier still finds it. */
  async #goneAmong(terms: readonly Iri[], providerId: string | undefined): Promise<Set<Term>> {
    const { knowledge } = this.parts;
    if (terms.length === 0) return new Set();
    const absent = (await knowledge.absentAmong(terms)) as Iri[];
    const representatives = await knowledge.identity('representativesOf', absent, providerId);
    return new Set(absent.filter((term, index) => representatives[index] === term));
  }

  /** Makes all or none. When it resolves, every query sees them. */
  async add(input: Correction | readonly Correction[], providerId?: string): Promise<MadeCorrection[]> {
    const { ontologies, sparql } = this.parts;
    const author = await this.#author(providerId);
    const corrections = validate(CorrectionsRequest, input, 'The correction').map(respelt);
    const known: Known = {
      outlines: await ontologies.outlines(),
      declared: new Set(corrections.filter(({ kind }) => kind === 'add').map((added) => tripleOf(added)[0])),
      ask: (query) => sparql.ask(query),
      resolve: (iris) => this.parts.knowledge.identity('representativesOf', iris, providerId),
    };
    for (const correction of corrections) {
      const objection = objectionTo(correction, author);
      if (objection) throw new Problem('forbidden', objection);
      await checkEffect(correction, author, known);
    }
    return this.#store(author, newBatch(corrections));
  }

  /** Takes the id of a correction or of a batch. */
  async undo(id: string, providerId?: string): Promise<void> {
    const { owner } = await this.#author(providerId);
    if (!(await deleteCorrections(this.parts.log, owner, id))) {
      throw new Problem('not-found', `There is no correction ${id}. List them to see their ids.`);
    }
    await this.#takeEffect(providerId);
  }

  /** The corrected facts as an OWL 2 DL ontology that can be edited and imported, piece by piece. */
  async export({ providerId, layers, mediaType }: SiteOntologyOptions = {}): Promise<AsyncIterable<string>> {
    const [origin] = (await this.#author(providerId)).origins;
    const name = iri(origin ? siteNamespace(origin) : WHOLE_ONTOLOGY);
    const key = JSON.stringify([await this.parts.log.head(), name, providerId, layers, mediaType]);
    return this.#exports.read(key, async () => {
      const facts = await this.#facts(providerId, layers);
      return writeRdf(siteOntologyOf(name, facts), mediaType ?? RDF_MEDIA_TYPES.turtle);
    });
  }

  /** Makes a correction of each edit in an exported file. */
  async import(text: string, { providerId, mediaType, preview }: ImportOptions = {}): Promise<ImportResult> {
    const author = await this.#author(providerId);
    const syntax = mediaType ?? guessMediaType(text);
    const file = repairTriples((await readRdf(text, syntax, 'https://ontoloom.invalid/')).triples);
    const edits = editsIn(file.triples, await this.#facts(providerId));
    const skipped = [...file.diagnostics.map(({ message }) => message), ...edits.skipped];
    const corrector = (await CorrectionsInForce.read(this.parts.database)).correctorFor(author.owner);

    const merges = edits.corrections.filter(({ kind }) => kind === 'merge');
    const ends = merges.flatMap((merge) => [tripleOf(merge)[0], tripleOf(merge)[2]] as Iri[]);
    const representatives = await this.parts.knowledge.identity('representativesOf', ends, providerId);
    const joined = new Set(
      merges.filter((_merge, place) => representatives[2 * place] === representatives[2 * place + 1]),
    );

    const corrections = edits.corrections.filter((correction) => {
      const objection = objectionTo(correction, author);
      if (objection) skipped.push(`${inWords(correction)}: ${objection}`);
      const [term, , target] = tripleOf(correction);
      const isJoined = corrector && corrector.successorOf(term) === corrector.successorOf(target);
      return !objection && !isJoined && !joined.has(correction);
    });
    const batch = newBatch(corrections);
    return { corrections: preview ? batch : await this.#store(author, batch), skipped };
  }

  async #store({ owner }: Author, batch: readonly MadeCorrection[]): Promise<MadeCorrection[]> {
    const { knowledge } = this.parts;
    const providerId = owner === OPERATOR ? undefined : owner;
    const stored = [];
    // Now, since a renamed or merged term no longer has the label by which its author knew it.
    const labels = await this.parts.labelsOf(
      batch.flatMap(({ correction }) => tripleOf(correction).filter(isIri)),
    );
    for (const made of batch) {
      stored.push(
        await anchored({ ...made, summary: inWords(made.correction, labels) }, providerId, knowledge),
      );
    }
    if (stored.length > 0) await writeCorrections(this.parts, owner, stored);
    await this.#takeEffect(providerId);
    await this.#requireParted(owner, stored);
    return stored.map(asShown);
  }

  async #takeEffect(providerId: string | undefined): Promise<void> {
    await this.parts.links.update(providerId);
    await this.parts.knowledge.catchUp();
  }

  /** Takes a batch back if two that it is to keep apart are still one. */
  async #requireParted(owner: string, batch: readonly MadeCorrection[]): Promise<void> {
    for (const { correction, batch: id } of batch) {
      if (correction.kind !== 'different') continue;
      const [term, , other] = tripleOf(correction);
      const [one, another] = await this.parts.knowledge.identity('representativesOf', [term, other] as Iri[]);
      if (one !== another) continue;
      await this.undo(id, owner === OPERATOR ? undefined : owner);
      const advice = "List the entity's aliases to see which, and undo it or change the page first.";
      throw new Problem('conflict', `An earlier decision or a shared IRI makes the two one. ${advice}`);
    }
  }

  async #author(providerId: string | undefined): Promise<Author> {
    const { database } = this.parts;
    if (providerId === undefined) return { owner: OPERATOR, origins: [] };
    await requireProvider(database, providerId);
    return { owner: providerId, origins: (await sitesOf(database, providerId)).map((site) => site.origin) };
  }

  /** One provider's facts come with what the operator added about them. */
  async #facts(providerId: string | undefined, layers = HARVESTED_LAYERS): Promise<Triple[]> {
    const providers =
      providerId === undefined
        ? await this.parts.database.selectFrom('providers').select('id').execute()
        : [{ id: providerId }];
    const facts: Triple[] = [];
    for (const { id } of providers) await this.#collect(id, layers, facts, providerId === undefined);

    const added = await this.#collect(OPERATOR, layers, []);
    if (providerId === undefined || added.length === 0) return [...facts, ...added];
    const terms = new Set<Term>(facts.flat());
    const isRelated = ([subject, , object]: Triple): boolean =>
      terms.has(subject) || (isMined(object) && terms.has(object));
    const related = new Set<Term>(added.filter(isRelated).map(([subject]) => subject));
    return [...facts, ...added.filter(([subject]) => related.has(subject))];
  }

  async #collect(
    providerId: string,
    layers: readonly Layer[],
    facts: Triple[],
    isPart = true,
  ): Promise<Triple[]> {
    for await (const batch of this.parts.knowledge.export({ providerId, layers, shape: 'triples' }, isPart)) {
      facts.push(...(batch as Triple[]).filter(([subject]) => !isReserved(subject)));
    }
    return facts;
  }
}

function asShown({ id, batch, madeAt, description, summary, correction }: MadeCorrection): MadeCorrection {
  return { id, batch, madeAt, description, summary, correction };
}
