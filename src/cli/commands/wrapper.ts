import type { Command } from 'commander';

export function addWrapperCommands(_program: Command): void {}
