import type { Command } from 'commander';

export function addExtractCommands(_program: Command): void {}
