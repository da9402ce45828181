/**
 * `npm run -s predict -- TASK INPUT...` prints one JSON line per item of a data set, and reads none of its answers.
 * Each task is a file in `tasks/` whose default export takes the arguments and yields the items.
 */

import { loadTask } from '../load-task.js';

type Task = (inputs: string[]) => AsyncIterable<object> | Iterable<object>;

const [name = '', ...inputs] = process.argv.slice(2);
const usage = 'npm run -s predict -- TASK INPUT...';
const predict = await loadTask<Task>(new URL('tasks/', import.meta.url), name, usage);

// npm runs a script in the package's folder, but relative paths mean the one where it was called.
process.chdir(process.env.INIT_CWD ?? '.');

for await (const item of predict(inputs)) console.log(JSON.stringify(item));
