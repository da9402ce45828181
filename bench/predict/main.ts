/**
 * `npm run -s predict -- TASK INPUT...` prints one JSON line per item of a data set, for its scorer.
 * Each task is a file in `tasks/` whose default export takes the arguments and yields the items.
 */

import { readdirSync } from 'node:fs';

const tasks = readdirSync(new URL('tasks', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const [task = '', ...inputs] = process.argv.slice(2);
if (!tasks.includes(task)) {
  console.error(`Usage: npm run -s predict -- TASK INPUT...\nTasks: ${tasks.join(', ')}`);
  process.exit(2);
}

// npm runs a script in the package's folder, but relative paths mean the one where it was called.
process.chdir(process.env.INIT_CWD ?? '.');

const { default: predict } = await import(`./tasks/${task}.ts`);
for await (const item of predict(inputs)) console.log(JSON.stringify(item));
