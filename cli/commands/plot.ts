/** `bike-wasm plot`: draws several results side by side. */
import type { Command } from 'commander';
import { claimPlot } from '../support/report.ts';
import { mergeFiles } from './merge.ts';

export function addPlot(program: Command): void {
  program
    .command('plot')
    .summary('draw results side by side')
    .description(
      'Draws the failure rate against r, in one panel for each result, on the same axes.',
    )
    .argument('<files...>', 'what dfr --out or merge --out wrote')
    .requiredOption('--out <file.svg>', 'where to save the picture')
    .action(async (names: string[], { out }: { out: string }) => {
      const draw = await claimPlot('--out', out);
      // A merge of one file checks it, and works its statistics out afresh.
      await draw(names.map((name) => mergeFiles([name], { onMissing() {} })));
    });
}
