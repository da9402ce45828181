/** An extraction thread. It keeps the profiles that it has met, and asks the pool for anything else. */
import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { MessageChannel } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import type { Diagnostic } from '../diagnostic.js';
import type { ProblemKind } from '../problem.js';
import { Problem } from '../problem.js';
import { Catalogue } from './catalogue.js';
import type { LoadedDocument } from './extractor.js';
import type { ExtractorDescription, LearnJob, PageJob, Profile, SiteJob } from './jobs.js';
import type { PageLimits, Supervisor } from './pipeline.js';
import { Pipeline } from './pipeline.js';

export interface WorkerSettings extends PageLimits {
  readonly extractorModules: readonly string[];
}

export type Pass =
  | { readonly pass: 'learn'; readonly job: LearnJob }
  | { readonly pass: 'page'; readonly job: PageJob }
  | { readonly pass: 'site'; readonly job: SiteJob };

export type Task = Pass & {
  readonly settings: WorkerSettings;
  readonly fingerprint: string;
  readonly stopped: Readonly<Record<string, Diagnostic>>;
  readonly port: MessagePort;
};

/** A step that begins, or a question: for the document at `url`, or else for the profile. */
export type Message = { readonly step: string } | { readonly url?: string; readonly replyTo: MessagePort };

/** Errors lose their class between threads, so a problem travels as data. */
export type Reply<Value> =
  | { readonly value: Value }
  | { readonly kind: ProblemKind; readonly message: string };

/** Providers crawled at one time mostly share a profile; each holds its own copy of the ontologies. */
const PROFILES_KEPT = 16;

const pipelines = new LRUCache<string, Pipeline>({ max: PROFILES_KEPT });
let catalogue: Catalogue | undefined;

export async function describe(settings: WorkerSettings): Promise<Reply<ExtractorDescription[]>> {
  try {
    catalogue ??= await Catalogue.open(settings.extractorModules);
    const { names } = catalogue;
    const extractors = await catalogue.inOrder(names);
    const value = extractors
      .sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name))
      .map((extractor) => ({
        name: extractor.name,
        version: extractor.version,
        needs: extractor.needs ?? [],
        learns: extractor.learn !== undefined,
        hasSitePass: extractor.site !== undefined,
      }));
    return { value };
  } catch (error) {
    if (error instanceof Problem) return { kind: error.kind, message: error.message };
    throw error;
  }
}

export async function run(task: Task): Promise<unknown> {
  const { port, stopped } = task;
  const pipeline = pipelines.get(task.fingerprint) ?? (await openPipeline(task));
  const supervisor: Supervisor = {
    stopped,
    begin: (step) => port.postMessage({ step } satisfies Message),
    loadDocument: (url) => ask<LoadedDocument>(port, url),
  };
  if (task.pass === 'learn') return pipeline.learn(task.job, supervisor);
  return task.pass === 'page' ? pipeline.page(task.job, supervisor) : pipeline.site(task.job, supervisor);
}

async function openPipeline({ port, settings }: Task): Promise<Pipeline> {
  catalogue ??= await Catalogue.open(settings.extractorModules);
  const profile = await ask<Profile>(port);
  const pipeline = new Pipeline(profile, await catalogue.inOrder(profile.extractors), settings);
  pipelines.set(profile.fingerprint, pipeline);
  return pipeline;
}

async function ask<Value>(port: MessagePort, url?: string): Promise<Value> {
  const { port1: answers, port2: replyTo } = new MessageChannel();
  port.postMessage({ url, replyTo } satisfies Message, [replyTo]);
  const [reply] = (await once(answers, 'message')) as [Reply<Value>];
  answers.close();
  if ('value' in reply) return reply.value;
  throw new Problem(reply.kind, reply.message);
}
