/** Sets of text patterns: learned from examples as a draft, and handed to the `text` extractor once approved. */

import type { PatternSet } from '../../api/patterns.js';
import { PatternApproval, PatternRequest } from '../../api/patterns.js';
import { validate } from '../../api/validate.js';
import { DEFAULT_ONTOLOGY } from '../../extract/pipeline/profile.js';
import type { PatternLesson, TaughtProperty } from '../../extract/text/lessons.js';
import type { Ontologies } from '../../knowledge/ontologies.js';
import { rounded } from '../../language/confidence.js';
import { Problem } from '../../problems/problem.js';
import { valueOf } from '../../rdf/term.js';
import type { Database } from '../../store/database.js';
import type { Documents } from '../../store/documents.js';
import { requireProvider } from '../../store/providers.js';
import { inThread } from '../../workers/threads.js';
import type { Refresher } from '../refresh.js';
import { refreshAll } from '../refresh.js';
import { readCorpus } from './corpus.js';
import type { learnFromPages } from './learn.js';
import { resolveProperty } from './property.js';
import { DRAFTS } from './quotations.js';

interface Parts {
  readonly database: Database;
  readonly documents: Documents;
  readonly ontologies: Ontologies;
  readonly crawler: Refresher;
}

/** What was learned, whether approved or not. */
interface Draft extends Omit<PatternSet, 'name' | 'property' | 'patterns'> {
  readonly property: TaughtProperty;
  readonly patterns: readonly Omit<PatternSet['patterns'][number], 'approved'>[];
}

const LESSONS = 'lessons/text';
/** More than anyone will read before approving. */
const MOST_SHOWN = 200;
/** For a pattern that the operator wrote. */
const OWN_PATTERN_CONFIDENCE = 0.8;

export class Patterns {
  constructor(private readonly parts: Parts) {}

  /** Searches the harvested text. Nothing that it finds is in force until `approve`. */
  async learn(input: PatternRequest): Promise<PatternSet> {
    const { examples, provider: providerId, ...request } = validate(PatternRequest, input, 'The request');
    const { database, ontologies } = this.parts;
    const provider = providerId === undefined ? undefined : await requireProvider(database, providerId);
    const property = resolveProperty(
      request.property,
      await ontologies.outlines(),
      provider?.ontology ?? DEFAULT_ONTOLOGY,
    );
    const name =
      request.name ?? (property.label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['patterns']).join('-');
    const inForce = await this.#read<PatternLesson>(LESSONS, name);
    if (inForce && textOfProperty(inForce.property) !== textOfProperty(property)) {
      throw new Problem(
        'conflict',
        `The set ${name} has approved patterns for another property. Choose another name.`,
      );
    }

    const { pages, pagesLeftOut } = await readCorpus(database, examples, providerId);
    const learning = await inThread<typeof learnFromPages>('dist/teach/patterns/learn.js', 'learnFromPages', {
      examples,
      pages,
    });
    const { patterns, pairs, unseen, ...signature } = learning;
    if (unseen.length === examples.length) {
      const advice = 'Spell them as the pages do, give other pairs, or crawl first.';
      throw new Problem(
        'invalid',
        `No sentence in ${pages.length} harvested pages has any of these pairs side by side. ${advice}`,
      );
    }
    const shown = <Item extends { confidence: number }>(items: Item[]): Item[] =>
      items.slice(0, MOST_SHOWN).map((item) => ({ ...item, confidence: rounded(item.confidence) }));
    await this.#write(DRAFTS, name, {
      property,
      examples,
      unseenExamples: unseen,
      ...signature,
      pagesRead: pages.length,
      pagesLeftOut,
      patterns: shown(patterns),
      pairs: shown(pairs),
    });
    return this.get(name);
  }

  /** Puts exactly these patterns in force, and has the kept pages extracted again. */
  async approve(name: string, input: PatternApproval): Promise<PatternSet> {
    const texts = new Set(validate(PatternApproval, input, 'The approval').patterns);
    const { property, subjectType, objectType, patterns: learned } = await this.#draft(name);
    const { readPattern } = await import('../../language/patterns/pattern.js');
    const patterns = [...texts].map((text) => {
      if (!readPattern(text)) {
        throw new Problem(
          'invalid',
          `${JSON.stringify(text)} is no pattern. Write {subject} and {object}, in either order, with words between them.`,
        );
      }
      return {
        text,
        confidence: learned.find((pattern) => pattern.text === text)?.confidence ?? OWN_PATTERN_CONFIDENCE,
      };
    });
    if (patterns.length > 0) {
      await this.#write(LESSONS, name, { property, subjectType, objectType, patterns });
    } else {
      await this.parts.documents.delete(LESSONS, name);
    }
    await refreshAll(this.parts);
    return this.get(name);
  }

  async get(name: string): Promise<PatternSet> {
    const draft = await this.#draft(name);
    const approved = (await this.#read<PatternLesson>(LESSONS, name))?.patterns ?? [];
    const others = approved.filter(({ text }) => !draft.patterns.some((pattern) => pattern.text === text));
    const patterns = [...draft.patterns, ...others].map((pattern) => ({
      ...pattern,
      approved: approved.some(({ text }) => text === pattern.text),
    }));
    return { name, ...draft, property: textOfProperty(draft.property), patterns };
  }

  async list(): Promise<PatternSet[]> {
    return Promise.all((await this.parts.documents.list(DRAFTS)).map(({ name }) => this.get(name)));
  }

  /** The facts that its patterns gave go too. */
  async delete(name: string): Promise<void> {
    await this.#draft(name);
    const wasInForce = await this.parts.documents.delete(LESSONS, name);
    await this.parts.documents.delete(DRAFTS, name);
    if (wasInForce) await refreshAll(this.parts);
  }

  async #draft(name: string): Promise<Draft> {
    const draft = await this.#read<Draft>(DRAFTS, name);
    if (!draft) throw new Problem('not-found', `There is no set of patterns named ${name}.`);
    return draft;
  }

  async #read<Content>(kind: typeof DRAFTS | typeof LESSONS, name: string): Promise<Content | undefined> {
    const document = await this.parts.documents.find(kind, name);
    return document && (JSON.parse(document.text) as Content);
  }

  #write(kind: typeof DRAFTS | typeof LESSONS, name: string, content: Draft | PatternLesson): Promise<void> {
    return this.parts.documents.put(kind, {
      name,
      mediaType: 'application/json',
      text: JSON.stringify(content),
    });
  }
}

function textOfProperty({ iri, label }: TaughtProperty): string {
  return iri ? valueOf(iri) : label;
}
