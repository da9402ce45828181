import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { ADMIN_TOKEN, apiAt } from './server.js';
import { SHORT_LIVED } from './v8-flags.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const ENVIRONMENT = {
  ONTOLOOM_OFFLINE: 'true',
  ONTOLOOM_ADMIN_TOKEN: ADMIN_TOKEN,
  ONTOLOOM_CRAWL_DELAY_MS: '0',
  ONTOLOOM_RATE_LIMIT_PER_MINUTE: '0',
  ONTOLOOM_QUERY_TIMEOUT_MS: '60000',
};

/** The benchmarks start their servers here too, and must measure what an operator runs. */
const IS_BENCHMARK = !process.env.VITEST;

const ONE_OF_EACH = { ONTOLOOM_REPLICAS: '1', ONTOLOOM_EXTRACTION_WORKERS: '1' };

interface CommandOptions {
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  /** With the threads, workers and V8 settings that an operator gets, which cost more to start. */
  isAsDeployed?: boolean;
}

export function spawnCommand(
  words: string[],
  { env, cwd, input, isAsDeployed = IS_BENCHMARK }: CommandOptions = {},
) {
  const child = spawn(process.execPath, [...(isAsDeployed ? [] : SHORT_LIVED), MAIN, ...words], {
    cwd,
    env: { ...process.env, ...ENVIRONMENT, ...(!isAsDeployed && ONE_OF_EACH), ...env },
  });
  child.stdin.end(input);
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  return { child, output, ended };
}

/** Runs `ontoloom` to its end. */
export function runCommand(words: string[], options?: CommandOptions) {
  return spawnCommand(words, options).ended;
}

/** Runs `ontoloom serve`, or another command that serves, until it has printed its address. */
export async function spawnServer(words: string[], options?: CommandOptions) {
  const { child, output, ended } = spawnCommand([...words, '--port', '0'], options);
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const address = /listening on (\S+)\s/.exec(output.stdout)?.[1];
      if (address) resolve(address);
    });
    ended.then(({ stderr }) => reject(new Error(`The server ended: ${stderr}`)), reject);
  });
  return {
    ...apiAt(url),
    child,
    output,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}
