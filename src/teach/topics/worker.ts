/** Trains one topic model. */

import { parentPort, workerData } from 'node:worker_threads';
import { trainAndEvaluate } from '../../language/topics/evaluation.js';
import type { Course } from './course.js';

const { examples, dictionary } = workerData as Course;
const { model, evaluation } = trainAndEvaluate(examples, { dictionary });
parentPort!.postMessage(JSON.stringify({ ...model, evaluation }));
