import { expect, test } from 'vitest';
import { cli, cliJson } from './support.ts';

test('exchange gives the sizes of its level, and a fresh secret', async () => {
  const { sizes, sharedSecret, milliseconds } = await cliJson('exchange --level 3 --version 5.2');
  expect(sizes).toEqual({ publicKey: 3083, secretKey: 6230, ciphertext: 3115, sharedSecret: 32 });
  expect(Object.keys(milliseconds)).toEqual(['keygen', 'encapsulate', 'decapsulate']);
  const { stdout } = await cli('exchange');
  expect(stdout).toMatch(/BIKE 5.1, level 1.*1541 bytes.*both sides agree\n {2}[0-9a-f]{64}\n$/s);
  expect(stdout).not.toContain(sharedSecret);
});

test('bench times each level, or the one asked for', async () => {
  const { levels, backend } = await cliJson('bench --seconds 0 --level 1 --backend scalar');
  const [{ level, microseconds: times }] = levels;
  expect([levels.length, level, backend]).toEqual([1, 1, 'scalar']);
  expect(times.exchange).toBeCloseTo(times.keygen + times.encapsulate + times.decapsulate);
  expect((await cli('bench --seconds 0')).stdout.match(/^ +[135]( +\d+\.\d){5}$/gm)).toHaveLength(
    3,
  );
});

test.concurrent.each(['exchange', 'kat', 'bench', 'dfr', 'merge', 'plot'])(
  '%s --help',
  async (name) => {
    const stdout = expect.stringContaining(`Usage: bike-wasm ${name}`);
    expect(await cli(`${name} --help`)).toEqual({ status: 0, stdout, stderr: '' });
  },
);

test.concurrent.each([
  ['', /Usage/],
  ['exchnage', /Did you mean exchange/],
  ['exchange --level 2', /level must be one of 1, 3, 5, got 2/],
  ['bench --seconds soon', /must be a number/],
  ['kat --version 5.2 --layout liboqs', /5.2 has no liboqs layout/],
  ['kat absent.rsp', /cannot read absent.rsp \(ENOENT/],
  ['dfr', /required option '--r/],
  ['dfr --r 9800', /r must be a prime/],
  ['dfr --r 587 593 --trials 10,500', /ambiguous: write 10500 for one number/],
  ['dfr --r 587 --trials 1,000,000', /ambiguous: write 1000000 for one number/],
  ['dfr --r 587 593 --trials 1,000,2,000', /To group digits/],
  ['dfr --r 587 --trials 10.000', /ambiguous: write 10000/],
  ['dfr --r 13,109', /ambiguous: write 13109/],
  ['dfr --r 587 --shard 0/4', /from 1 to 4, got 0/],
  ['dfr --r 587 --json --csv', /cannot be used with/],
  ['dfr --r 587 --trials 1e12 --plot x.png', /--plot must name a .svg file/],
  ['dfr --r 587 --trials 1e12 --plot absent/x.svg', /cannot write absent\/x.svg/],
  ['dfr --r 587 --trials 1e12 --out absent/x.json', /cannot write absent\/x.json/],
  ['merge a.json --confidence 95', /from 0.5 to/],
  ['merge', /missing required argument/],
])('"%s" is a wrong call', async (line, message) => {
  expect(await cli(line)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
