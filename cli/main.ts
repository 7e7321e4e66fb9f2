#!/usr/bin/env node
/** The `bike-wasm` command. */
import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { BikeError } from 'bike-wasm';
import { Command, CommanderError } from 'commander';
import { description, version } from '../package.json';
import { addBench } from './commands/bench.ts';
import { addDfr } from './commands/dfr.ts';
import { addExchange } from './commands/exchange.ts';
import { addKat } from './commands/kat.ts';
import { addMerge } from './commands/merge.ts';
import { addPlot } from './commands/plot.ts';
import { cannot, Failure, REFUSED, WRONG_CALL } from './support/failure.ts';
import { print, stdout, warn } from './support/print.ts';

const program = new Command('bike-wasm')
  .description(description)
  .version(version)
  // After a command, --version is BIKE's.
  .enablePositionalOptions()
  .showHelpAfterError('(add --help for the options)')
  .configureOutput({ writeOut: print })
  .exitOverride();
for (const add of [addExchange, addKat, addBench, addDfr, addMerge, addPlot]) add(program);

function fail({ message, status }: Failure): void {
  warn(message);
  process.exitCode = status;
}

// A reader that has seen enough, such as `head`, is no failure.
stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(cannot('write', 'standard output', error));
});
// Nor is it one that nobody reads the progress any more.
process.stderr.on('error', () => {});
// With this, a write past `ulimit -f` is an error to report, and does not kill the process.
process.on('SIGXFSZ', () => {});
// Node 20 aborts as it exits if it cannot reset a terminal, unless the descriptor is closed. This
// can go when closing the window of a running `dfr` gives status 129 without it.
const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
process.on('exit', () => {
  for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0) process.exitCode = WRONG_CALL;
  } else if (error instanceof BikeError) {
    fail(new Failure(error.code === 'INVALID_PARAMETER' ? WRONG_CALL : REFUSED, error.message));
  } else if (error instanceof Failure) fail(error);
  else throw error;
}
