/**
 * `workers`: how much faster two workers harvest than one, where the sites' latency is the limit.
 * `size [QUADS]`: the time and memory of each part for a knowledge base of that many stated quads.
 */

import { measureSize } from './size.js';
import { measureWorkers } from './workers.js';

const [part = 'workers', quads = '250000'] = process.argv.slice(2);
if (part === 'workers') await measureWorkers();
else if (part === 'size' && Number(quads) > 0) await measureSize(Number(quads));
else {
  console.error('Usage: npm run bench -- cluster [workers | size [QUADS]]');
  process.exitCode = 2;
}
