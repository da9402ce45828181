#!/usr/bin/env node
import { CommanderError } from 'commander';
import { Problem } from '../problems/problem.js';
import { EXIT_CODES, printError } from './output.js';
import { createProgram } from './program.js';

// A reader such as `head` may leave before all is written.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(EXIT_CODES.success);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT_CODES.success : EXIT_CODES.badInput;
  } else {
    printError(error, process.argv.includes('--json'));
    process.exitCode =
      error instanceof Problem && error.kind === 'invalid' ? EXIT_CODES.badInput : EXIT_CODES.failure;
  }
}
