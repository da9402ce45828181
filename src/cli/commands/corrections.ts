import type { Command } from 'commander';

export function addCorrectionsCommands(_program: Command): void {}
