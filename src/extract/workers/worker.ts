/** An extraction worker. It keeps the profiles that it has met, and asks the pool for anything else. */

import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { packagePath } from '../../package/package-path.js';
import type { LoadedDocument } from '../extractor.js';
import type { Supervisor } from '../pipeline/attempt.js';
import { Catalogue } from '../pipeline/catalogue.js';
import type { ExtractorDescription, Profile } from '../pipeline/jobs.js';
import { passPage } from '../pipeline/page-pass.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { learnSite, passSite } from '../pipeline/site-passes.js';
import type { Call, FromWorker, Reply, Task, ToWorker, WorkerSettings } from './worker-protocol.js';
import { replyFrom, valueIn } from './worker-protocol.js';

/** Providers crawled at one time mostly share a profile; each holds its own copy of the ontologies. */
const PROFILES_KEPT = 16;

const settings = JSON.parse(process.argv[2]!) as WorkerSettings;
const pipelines = new LRUCache<string, Pipeline>({ max: PROFILES_KEPT });
const openQuestions = new Map<number, (answer: Reply) => void>();
let questionCount = 0;
let catalogue: Catalogue | undefined;

new Worker(new URL('worker-sentinel.js', import.meta.url), {
  workerData: settings.extractionMemoryMb,
}).unref();

// A signal to the whole process group is for the server, which ends its workers when it is ready.
process.on('SIGINT', () => undefined).on('SIGTERM', () => undefined);
process.on('disconnect', () => process.exit());
process.on('message', (message: ToWorker) => {
  if ('pass' in message) return void replyFrom(perform(message)).then((result) => send({ result }));
  openQuestions.get(message.question)?.(message.answer);
  openQuestions.delete(message.question);
});

async function perform(task: Task): Promise<unknown> {
  if (task.pass === 'call') return call(task);
  catalogue ??= await Catalogue.open(settings.extractorModules);
  if (task.pass === 'describe') return describe(catalogue);
  const pipeline = pipelines.get(task.fingerprint) ?? (await openPipeline(catalogue));
  const supervisor: Supervisor = {
    stopped: task.stopped,
    begin: (step) => send({ step }),
    loadDocument: (url) => ask(url) as Promise<LoadedDocument>,
  };
  if (task.pass === 'learn') return learnSite(pipeline, task.job, supervisor);
  return task.pass === 'page'
    ? passPage(pipeline, task.job, supervisor)
    : passSite(pipeline, task.job, supervisor);
}

async function call({ module, name, input }: Call): Promise<unknown> {
  const exported = (await import(pathToFileURL(packagePath(module)).href)) as Record<
    string,
    (input: unknown) => unknown
  >;
  return exported[name]!(input);
}

async function describe(installed: Catalogue): Promise<ExtractorDescription[]> {
  return (await installed.inOrder(installed.names)).map((extractor) => ({
    name: extractor.name,
    version: extractor.version,
    needs: extractor.needs ?? [],
    learns: extractor.learn !== undefined,
    hasSitePass: extractor.site !== undefined,
  }));
}

async function openPipeline(installed: Catalogue): Promise<Pipeline> {
  const profile = (await ask()) as Profile;
  const pipeline = new Pipeline(profile, await installed.inOrder(profile.extractors), settings);
  pipelines.set(profile.fingerprint, pipeline);
  return pipeline;
}

async function ask(url?: string): Promise<unknown> {
  const question = questionCount++;
  const answer = new Promise<Reply>((resolve) => openQuestions.set(question, resolve));
  send({ question, url });
  return valueIn(await answer);
}

function send(message: FromWorker): void {
  process.send!(message, (error: Error | null) => error && process.exit());
}
