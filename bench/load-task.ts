import { readdirSync } from 'node:fs';

/** The default export of the file in `folder` that the command line names, or else the usage and an exit. */
export async function loadTask<Task>(folder: URL, name: string, usage: string): Promise<Task> {
  const names = readdirSync(folder).map((file) => file.replace(/\.ts$/, ''));
  if (!names.includes(name)) {
    console.error(`Usage: ${usage}\nTasks: ${names.join(', ')}`);
    process.exit(2);
  }
  return (await import(new URL(`${name}.ts`, folder).href)).default;
}
