import type { Command } from 'commander';
import { Option } from 'commander';
import type { Options, Settings } from '../index.js';

export interface GlobalOptions {
  readonly data?: string;
  readonly config?: string;
  readonly server?: string;
  readonly json?: boolean;
}

export function globalOptionsOf(command: Command): GlobalOptions {
  return command.optsWithGlobals();
}

/** The settings that the command line gives. */
export function libraryOptionsOf(command: Command): Options {
  const { data, config } = globalOptionsOf(command);
  return { data, config };
}

/** All settings, with `--allow-host` and the hosts of any typed URLs added to those that are allowed anyway. */
export async function settingsOf(
  command: Command,
  typedHosts: readonly string[] = [],
): Promise<Settings & Options> {
  const { loadSettings } = await import('../settings/settings.js');
  const { port, host, allowHost = [] } = command.opts<ListenOptions>();
  const options = libraryOptionsOf(command);
  const settings = await loadSettings({ ...options, port, host });
  return { ...options, ...settings, allowHosts: [...settings.allowHosts, ...allowHost, ...typedHosts] };
}

export function layersOption(): Option {
  return new Option('--layers <names>', 'any of stated, mined and inferred, separated by commas');
}

export function allowHostOption(): Option {
  return new Option(
    '--allow-host <host[:port]>',
    'fetch from this host although it is not public (repeatable)',
  ).argParser(collect);
}

/** A provider's `--include` and `--exclude`. An empty pattern clears the list. */
export function addUrlPatternOptions(command: Command): Command {
  const add = (pattern: string, earlier?: string[]): string[] =>
    pattern === '' ? [] : collect(pattern, earlier);
  return command
    .option('--include <pattern>', "only URLs like this, as '/people/*' (repeatable; '' for all)", add)
    .option('--exclude <pattern>', "no URLs like this, as '*?print=*' (repeatable; '' for none)", add);
}

export interface ListenOptions {
  /** As typed: the settings read and check it. */
  readonly port?: number;
  readonly host?: string;
  readonly allowHost?: string[];
}

export function addListenOptions(command: Command, defaultPort: string): Command {
  return command
    .option('--port <number>', `the port; 0 picks a free one (default: ${defaultPort})`)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .addOption(allowHostOption());
}

/** For an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function splitCommas(value: string): string[] {
  return value.match(/[^\s,]+/g) ?? [];
}

/** A command that prints a result logs only its errors, unless another level than the default is asked for. */
export function quietened(settings: Settings): Settings {
  return settings.logLevel === 'info' ? { ...settings, logLevel: 'error' } : settings;
}
