import type { Command } from 'commander';

export function addPatternsCommands(_program: Command): void {}
