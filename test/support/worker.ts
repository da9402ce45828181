import { spawnCommand } from './command.js';

/** Runs `ontoloom worker` until it takes jobs. */
export async function spawnWorker(env: Record<string, string>) {
  const { child, output, ended } = spawnCommand(['worker', '--allow-host', '127.0.0.1'], { env });
  await new Promise((resolve, reject) => {
    child.stdout.once('data', resolve);
    ended.then(({ stderr }) => reject(new Error(`The worker ended: ${stderr}`)), reject);
  });
  return {
    child,
    output,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}
