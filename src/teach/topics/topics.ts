/** The operator's topic models: training, keeping and deleting them. */

import type { TopicExample, TopicModelView, TrainedTopics } from '../../api/topics.js';
import { TopicTraining } from '../../api/topics.js';
import { validate } from '../../api/validate.js';
import type { Evaluation } from '../../language/topics/evaluation.js';
import type { Example } from '../../language/topics/training.js';
import { Problem } from '../../problems/problem.js';
import type { Database } from '../../store/database.js';
import type { Document, Documents } from '../../store/documents.js';
import { inThread } from '../../workers/threads.js';
import type { Refresher } from '../refresh.js';
import { refreshAll } from '../refresh.js';
import type { Course, trainOn } from './course.js';

interface Parts {
  readonly database: Database;
  readonly documents: Documents;
  readonly crawler: Refresher;
  readonly crawls: {
    preview(request: { url?: string; html?: string; extractors: string[] }): Promise<{ text: string }>;
  };
}

const KIND = 'lessons/topics';
const NAME = /^[a-z\d][a-z\d_.-]{0,63}$/;

export class Topics {
  constructor(private readonly parts: Parts) {}

  /** Replaces any model of that name, and classifies the kept pages again. */
  async train(name: string, training: TopicTraining): Promise<TrainedTopics> {
    const { examples, dictionary = [], dryRun } = validate(TopicTraining, training, 'The training request');
    const { PAGE_TYPES } = await import('../../extract/topics/page-type.js');
    const { courseOf } = await import('./course.js');
    if (!NAME.test(name) || name === PAGE_TYPES) {
      const rule = `Use up to 64 small letters, digits, "-", "_" and "."; "${PAGE_TYPES}" is taken.`;
      throw new Problem('invalid', `${JSON.stringify(name)} cannot name a topic model. ${rule}`);
    }
    const { read, skipped } = await this.#read(examples);
    const course = explainingSkips(skipped, () => courseOf(read, dictionary));
    const text = await inThread<typeof trainOn>('dist/teach/topics/course.js', 'trainOn', course);
    const document = { name, mediaType: 'application/json', text };
    if (!dryRun) {
      await this.parts.documents.put(KIND, document);
      await refreshAll(this.parts);
    }
    return { ...viewOf(document), skipped };
  }

  async list(): Promise<TopicModelView[]> {
    return (await this.parts.documents.list(KIND)).map(viewOf);
  }

  async get(name: string): Promise<TopicModelView> {
    const document = await this.parts.documents.find(KIND, name);
    if (!document) throw noModel(name);
    return viewOf(document);
  }

  async delete(name: string): Promise<void> {
    if (!(await this.parts.documents.delete(KIND, name))) throw noModel(name);
    await refreshAll(this.parts);
  }

  /** Pages are cleaned as in a crawl, so that the model learns from the kind of text it will be given. */
  async #read(
    examples: readonly TopicExample[],
  ): Promise<{ read: Example[]; skipped: TrainedTopics['skipped'] }> {
    const read: Example[] = [];
    const skipped: TrainedTopics['skipped'] = [];
    for (const [example, { label, url, html, text: given }] of examples.entries()) {
      try {
        const text = given ?? (await this.parts.crawls.preview({ url, html, extractors: ['content'] })).text;
        if (text.trim() === '') skipped.push({ example, reason: 'It has no text.' });
        else read.push({ label, text });
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        skipped.push({ example, reason: error.message });
      }
    }
    return { read, skipped };
  }
}

/** Too few examples may be the result of those that could not be read. */
function explainingSkips(skipped: TrainedTopics['skipped'], check: () => Course): Course {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Problem) || !skipped[0]) throw error;
    const message = `${error.message} ${skipped.length} could not be used, the first for this reason: ${skipped[0].reason}`;
    throw new Problem(error.kind, message, { skipped });
  }
}

function viewOf({ name, text }: Document): TopicModelView {
  return { name, ...(JSON.parse(text) as { evaluation: Evaluation }).evaluation };
}

function noModel(name: string): Problem {
  return new Problem('not-found', `There is no topic model named ${JSON.stringify(name)}.`);
}
