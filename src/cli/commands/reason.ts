import type { Command } from 'commander';

export function addReasonCommands(_program: Command): void {}
