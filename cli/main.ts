#!/usr/bin/env node
/** The `bike-wasm` command. */
import { BikeError } from 'bike-wasm';
import { Command, CommanderError } from 'commander';
import { description, version } from '../package.json';
import { addBench } from './commands/bench.ts';
import { addDfr } from './commands/dfr.ts';
import { addExchange } from './commands/exchange.ts';
import { addKat } from './commands/kat.ts';
import { addMerge } from './commands/merge.ts';
import { addPlot } from './commands/plot.ts';
import { Failure, WRONG_CALL } from './support/failure.ts';

const program = new Command('bike-wasm')
  .description(description)
  .version(version)
  // After a command, --version is BIKE's.
  .enablePositionalOptions()
  .showHelpAfterError('(add --help for the options)')
  .exitOverride();
for (const add of [addExchange, addKat, addBench, addDfr, addMerge, addPlot]) add(program);

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
  } else if (error instanceof Failure || error instanceof BikeError) {
    console.error(`bike-wasm: ${error.message}`);
    if (error instanceof Failure) process.exitCode = error.status;
    else process.exitCode = error.code === 'INVALID_PARAMETER' ? WRONG_CALL : 1;
  } else throw error;
}
