import type { Command } from 'commander';

export function addTopicsCommands(_program: Command): void {}
