import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';

test('whatever can be deleted can be removed, and whatever can be put or saved can be added', () => {
  const commands = createProgram().commands.flatMap((group) => group.commands);
  for (const names of commands.map((command) => [command.name(), ...command.aliases()])) {
    expect(names.includes('delete'), names[0]).toBe(names.includes('remove'));
    expect(names.includes('add') || !names.some((name) => ['put', 'save'].includes(name)), names[0]).toBe(
      true,
    );
  }
});
