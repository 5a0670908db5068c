#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../model/diagnostic.ts';
import { createProgram } from './program.ts';
import { EXIT, printError } from './terminal.ts';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') printError(`Cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? (process.exitCode ?? EXIT.ok) : EXIT.usage);
});

// Not awaited, since each command's code imports this file's chunk and would wait for it.
createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof InputError) printError(error.message);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  });
