// Whatever happens to its files and streams, the command loses nothing and says so in one line.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lab } from '../lab/support.ts';
import { cli, folder, HAS_SHELL, read, shell, write } from './support.ts';

const DFR = 'dfr --r 587 613 653 --d 15 --t 25 --jobs 1';
const SAVED = JSON.stringify(
  await lab.failureRates({ r: [587, 613, 653], d: 15, t: 25, trials: 50, jobs: 0 }),
);
write('saved.json', SAVED);

const at = (name: string) => join(folder, name);
const trialsIn = (name: string) => JSON.parse(read(name)).points[0].trials;
const filesLike = (name: string) => fs.readdirSync(folder).filter((file) => file.includes(name));
const oneLine = (text: string) => expect.stringMatching(new RegExp(`^bike-wasm: ${text}.*\n$`));
const grows = (name: string, from: number) =>
  vi.waitFor(() => expect(trialsIn(name)).toBeGreaterThan(from), { timeout: 60_000 });

/** A run that would never end, once it has saved some trials. */
async function endless(out: string, more = '', before = '') {
  const run = shell(
    `${before} bike ${DFR} --trials 1e12 --checkpoint-seconds 0 --out ${out} ${more}`,
  );
  onTestFinished(() => void run.child.kill('SIGKILL'));
  await grows(out, 0);
  return run;
}

/** The words that make the shell's next command run this code first. */
function preloading(name: string, code: string): string {
  write(`${name}.cjs`, code);
  return `NODE_OPTIONS=--require=./${name}.cjs`;
}

test('of two runs started together on a new file, one is refused', async () => {
  const runs = [1, 2].map((seed) => cli(`${DFR} --trials 1000 --seed ${seed} --out race.json`));
  const statuses = (await Promise.all(runs)).map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([0, 2]);
  expect(JSON.parse(read('race.json')).experiment.seed).toBe(statuses.indexOf(0) + 1);
});

if (HAS_SHELL) {
  test('a suspended run keeps its files from every command and path, and a killed one frees them', async () => {
    const { child, ended } = await endless('held.json', '--plot held.svg');
    child.kill('SIGSTOP');
    fs.symlinkSync('held.json', at('alias.json'));
    // However long it has slept.
    for (const name of filesLike('held')) fs.utimesSync(at(name), 0, 0);
    const rivals = [
      `${DFR} --out held.json`,
      `${DFR} --out alias.json`,
      `${DFR} --plot held.svg`,
      'merge saved.json --out held.json',
      'plot saved.json --out held.svg',
    ];
    const refused = { status: 2, stdout: '', stderr: oneLine('\\S+ is in use by another run') };
    expect(await Promise.all(rivals.map((line) => cli(line)))).toEqual(rivals.map(() => refused));

    child.kill('SIGKILL');
    await ended;
    const trials =
      Math.max(...JSON.parse(read('held.json')).points.map((point) => point.trials)) + 1;
    expect(await cli(`${DFR} --trials ${trials} --out held.json`)).toMatchObject({ status: 0 });
    expect(trialsIn('held.json')).toBe(trials);
    expect(filesLike('.held.json.lock')).toEqual([]);
  });

  test('with no lock to be had, a run goes on, and never overwrites a file that has moved on', async () => {
    const noAddon = preloading('no-addon', "process.dlopen = () => { throw new Error('no'); };");
    const { child, ended } = await endless('moved.json', '', noAddon);
    // The run may be caught within a save, past its check, and then the change is made again.
    await vi.waitFor(
      () => {
        if (child.exitCode === null) write('moved.json', SAVED);
        expect(child.exitCode).toBe(2);
      },
      { timeout: 60_000, interval: 300 },
    );
    expect((await ended).stderr).toMatch(/cannot lock moved.json.*\n.*moved.json was changed by/);
    expect(read('moved.json')).toBe(SAVED);
  });

  test.concurrent.each([
    ['dfr.json', `${DFR} --trials 50 --out`, '"points"'],
    ['merge.json', 'merge saved.json --out', '"points"'],
    ['plot.svg', 'plot saved.json --out', '<svg'],
  ])('%s keeps its link and mode, and outlasts failed renames', async (name, line, text) => {
    const scanner = preloading(
      `scanner-${name}`,
      `const fs = require('node:fs');
    const { renameSync } = fs;
    let calls = 0;
    fs.renameSync = (...paths) => {
      if (++calls <= 2) throw Object.assign(new Error('EPERM'), { code: 'EPERM' });
      renameSync(...paths);
      console.error('renamed');
    };`,
    );
    write(name, '');
    fs.chmodSync(at(name), 0o660);
    fs.symlinkSync(name, at(`link-${name}`));
    const { status, stderr } = await shell(`${scanner} bike ${line} link-${name}`).ended;
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^(renamed\n)+$/)]);
    expect(fs.readlinkSync(at(`link-${name}`))).toBe(name);
    expect(fs.statSync(at(name)).mode & 0o777).toBe(0o660);
    expect(read(name)).toContain(text);
  });

  test('a link to a file that does not exist yet stays a link', async () => {
    fs.symlinkSync('later.json', at('early.json'));
    await cli('merge saved.json --out early.json');
    expect(fs.readlinkSync(at('early.json'))).toBe('later.json');
    expect(trialsIn('later.json')).toBe(50);
  });

  test.concurrent.each([
    ['cut-dfr.json', `${DFR} --trials 1e12 --out`],
    ['cut-merge.json', 'merge saved.json --out'],
    ['cut-plot.svg', 'merge saved.json --plot'],
  ])('a save of %s that is cut short leaves the old text', async (name, line) => {
    write(name, SAVED);
    const outcome = await shell(`ulimit -f 1; bike ${line} ${name}`).ended;
    expect(outcome).toMatchObject({ status: 2, stderr: oneLine(`cannot write ${name} \\(EFBIG`) });
    expect([filesLike(name), read(name)]).toEqual([[name], SAVED]);
  });

  test.concurrent.each([
    'ulimit -f 1; bike kat --count 1 > cut.rsp',
    'ulimit -f 1; bike merge saved.json --json > cut.txt',
    `ulimit -f 0; bike ${DFR} --trials 50 --csv > cut.csv`,
    'ulimit -f 1; bike dfr --help > help.txt',
    // A descriptor that is open only for reading refuses every write, as /dev/full does.
    'bike kat --count 1 1< /dev/null',
    'bike exchange 1< /dev/null',
  ])('"%s" says that its output is lost', async (script) => {
    const stderr = oneLine('cannot write standard output');
    expect(await shell(script).ended).toMatchObject({ status: 2, stderr });
  });

  test('a run outlasts the reader of its progress and, having no terminal, a hang-up', async () => {
    // A log gets a line every 30 seconds, so the clock is made to race.
    const clock =
      'const now = performance.now.bind(performance); performance.now = () => 300 * now();';
    const { child, ended } = await endless('alone.json', '2> >(:)', preloading('clock', clock));
    child.kill('SIGHUP');
    for (let save = 0; save < 4; save++) await grows('alone.json', trialsIn('alone.json'));
    child.kill('SIGTERM');
    expect((await ended).status).toBe(143);
  });
}
