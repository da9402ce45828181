/** An extraction worker. It keeps the profiles that it has met, and asks the pool for anything else. */

import { Worker } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { channelToServer } from '../../workers/processes.js';
import { callExport } from '../../workers/threads.js';
import type { Supervisor } from '../pipeline/attempt.js';
import { Catalogue } from '../pipeline/catalogue.js';
import type { ExtractorDescription } from '../pipeline/jobs.js';
import { passPage } from '../pipeline/page-pass.js';
import { Pipeline } from '../pipeline/pipeline.js';
import { learnSite, passSite } from '../pipeline/site-passes.js';
import type { PoolCalls, Task, WorkerCalls, WorkerSettings } from './worker-process.js';

/** Providers crawled at one time mostly share a profile; each holds its own copy of the ontologies. */
const PROFILES_KEPT = 16;

const settings = JSON.parse(process.argv[2]!) as WorkerSettings;
const pipelines = new LRUCache<string, Pipeline>({ max: PROFILES_KEPT });
let catalogue: Catalogue | undefined;

new Worker(new URL('worker-sentinel.js', import.meta.url), {
  workerData: settings.extractionMemoryMb,
}).unref();

const pool = channelToServer<PoolCalls, WorkerCalls>({ perform });

async function perform(task: Task): Promise<unknown> {
  if (task.pass === 'call') return callExport(task);
  catalogue ??= await Catalogue.open(settings.extractorModules);
  if (task.pass === 'describe') return describe(catalogue);
  const pipeline = pipelines.get(task.fingerprint) ?? (await openPipeline(catalogue));
  const supervisor: Supervisor = {
    stopped: task.stopped,
    begin: (step) => pool.tell('begin', step),
    loadDocument: (url) => pool.call('loadDocument', url),
  };
  if (task.pass === 'learn') return learnSite(pipeline, task.job, supervisor);
  return task.pass === 'page'
    ? passPage(pipeline, task.job, supervisor)
    : passSite(pipeline, task.job, supervisor);
}

async function describe(installed: Catalogue): Promise<ExtractorDescription[]> {
  return (await installed.inOrder(installed.names)).map((extractor) => ({
    name: extractor.name,
    version: extractor.version,
    needs: extractor.needs ?? [],
    learns: extractor.learn !== undefined,
    hasSitePass: extractor.site !== undefined,
    readsOntology: !extractor.ignoresOntology,
  }));
}

async function openPipeline(installed: Catalogue): Promise<Pipeline> {
  const profile = await pool.call('profile');
  const pipeline = new Pipeline(profile, await installed.inOrder(profile.extractors), settings);
  pipelines.set(profile.fingerprint, pipeline);
  return pipeline;
}
