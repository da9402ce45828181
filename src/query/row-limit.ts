/** Counts an answer's rows or triples without parsing it, and refuses one that has too many. */

import { GRAPH_MEDIA_TYPES, RESULT_MEDIA_TYPES } from '../api/sparql.js';
import type { Settings } from '../settings/settings.js';
import type { Job } from './engine.js';
import { givesGraph } from './engine.js';
import { tooManyRows } from './limits.js';

/** Each row after the first brings one of these. Text may hold them too, so their count is an upper bound. */
const ROW_MARKS: Readonly<Record<string, readonly string[]>> = {
  [RESULT_MEDIA_TYPES.json]: ['},{', '}, {', '},\n'],
  [RESULT_MEDIA_TYPES.xml]: ['<result>'],
  [GRAPH_MEDIA_TYPES.turtle]: ['\n', ','],
  [GRAPH_MEDIA_TYPES.trig]: ['\n', ','],
  [GRAPH_MEDIA_TYPES.jsonld]: [','],
};

export function mostRowsIn(body: Buffer, mediaType: string): number {
  const marks = ROW_MARKS[mediaType] ?? ['\n'];
  return marks.reduce((sum, mark) => sum + count(body, mark), 1);
}

/** Where the bound is over the limit, the rows are counted in a format that has exactly one on each line. */
export async function runWithinRowLimit(
  job: Job,
  run: (job: Job) => Promise<Buffer>,
  settings: Settings,
): Promise<Buffer> {
  const body = await run(job);
  const limit = settings.maxQueryRows;
  if (body.length <= limit || job.form === 'ask') return body;
  if (mostRowsIn(body, job.mediaType) <= limit) return body;

  const isGraph = givesGraph(job.form);
  const mediaType = isGraph ? GRAPH_MEDIA_TYPES.ntriples : RESULT_MEDIA_TYPES.tsv;
  const lines = count(mediaType === job.mediaType ? body : await run({ ...job, mediaType }), '\n');
  if (lines - (isGraph ? 0 : 1) > limit) throw tooManyRows(settings);
  return body;
}

function count(body: Buffer, mark: string): number {
  const bytes = Buffer.from(mark);
  let total = 0;
  for (let at = body.indexOf(bytes); at >= 0; at = body.indexOf(bytes, at + 1)) total++;
  return total;
}
