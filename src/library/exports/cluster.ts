export { type Move, moveFolder } from '../move.js';
export { type RunningWorker, startWorker } from '../worker.js';
