import { describe, expect, test } from 'vitest';
import { checkRecords } from '../../cli/kat/check.ts';
import { parseKatFile } from '../../cli/kat/parse.ts';
import { formatKatFile, formatRecord, standardSeeds } from '../../cli/kat/records.ts';
import { loadSubjects } from '../../cli/kat/subjects.ts';
import { digest, withBitFlipped } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { cli, cliJson, write } from './support.ts';

const subjects = await loadSubjects();
const named = (name: string) => subjects.find((subject) => subject.name === name);
const recordsOf = (subject, count: number) =>
  standardSeeds(count).map((seed, i) => subject.record(seed, i));

describe('published hashes', () => {
  // SHA-256 of record 0, from liboqs 0.16.0, 0.7.2 and 0.4.0.
  test.each([
    ['BIKE-v5.1-L1', '404a5504e7a13f18fa55a28fe6707329892f6e50201e6e965d9b724158026a34'],
    ['BIKE-v5.1-L3', 'b393f15a2ba851fa55caaa1792b844d7ee7d7b358e7c450973df680c01c4db9a'],
    ['BIKE-v5.1-L5', '885fbb436472d61c4eaac3a616272ebee29accc0cf60dc7205bee06477d13905'],
    ['BIKE-v4.1-L1', '4522828b3948f55b25768950644837dc3903a384e4d25c29296d6daef2f4f038'],
    ['BIKE-v4.1-L3', '5cdb64e60c05d3c5873b78f485c2563d451220452671ae307a443d6c828ae1fa'],
    ['BIKE1-L1-CPA', '596d1fd7e592a69288214505a9b2f443b8a8f3b465dbc174aab5129869f9eb00'],
    ['BIKE1-L3-CPA', '7d3572fc1085fca3e113635a07bbc6dde071e91154e8abb2266ad47a7023fe7a'],
    ['BIKE1-L1-FO', 'ad3afc61446ad32b4e2d0dad0d789cb5649578cf1847c5eed3cc272718dcd33f'],
    ['BIKE1-L3-FO', '9c2719c8d948142d2983480bb26b1b4c294e4a75b9bf30fdd1ea8cc055b28844'],
  ])('record 0 of %s', (name, hash) => {
    expect(digest('sha256', formatRecord(recordsOf(named(name), 1)[0]))).toBe(hash);
  });

  // SHA-256 of the whole files of awslabs/bike-kem.
  test.each([
    ['BIKE-v4.2-L1', '4dff99636b039e48f62c54777054b75dd7b8c126a8cdbf11163f6e1cba2ee1d8'],
    ['BIKE-v4.2-L3', '7c830acc16ebc05e3f7873803f33ad1e196887923e179a623d1edc616a0ec802'],
    ['BIKE-v4.2-L5', 'c564f5e35712d282006cb6b462fd11d4c69e2f3f74f85b8c37fe8bf6812e579f'],
    ['BIKE-v4.1-L1', '9a0c3835ceb8749f4b562a528a2df48942f3c8c25b308dcf1111b180e7d0e8ee'],
    ['BIKE-v4.1-L3', 'ed48706d0e9b4913356a83f384582e17e7e4a2c1df909e2b1262285bee60ee01'],
    ['BIKE-v4.1-L5', '46a609b54f4e8e52259b789b69535ad0f4c69c4a80a13cb90076a932234958eb'],
  ])('the file of %s', (name, hash) => {
    expect(digest('sha256', formatKatFile(recordsOf(named(name), 100)))).toBe(hash);
  });

  // The shared secret, which hashes the ciphertext, of count 0 in awslabs/bike-kem's
  // tests/kats/round3/BIKE_L1_binding.kat and tests/kats/BIKE_L1_binding_sha3.kat.
  test.each([
    ['4.1', '9e54f44f038610d900c2b953ef292381e2a148597f19c061d962a42ac94fa230'],
    ['4.2', '15720395fa074efa79e0c398d5d8dd795472f8eeb7c4d8f6cb06b979a8e74403'],
  ])('record 0 of version %s with public-key binding', async (version, secret) => {
    const name = `BIKE-v${version}-L1 with public-key binding`;
    const records = recordsOf(named(name), 1);
    expect(Buffer.from(records[0].ss).toString('hex')).toBe(secret);
    expect((await cli('kat -', formatKatFile(records))).stdout).toContain(`matches ${name} (`);
  });

  test('the command writes the file of version 5.1 at level 1 by default', async () => {
    const hash = 'b87120db2b3d9a5e03633d92e2a3e59a7a9ea51ff71342a85d4be02a5e057f93';
    expect(digest('sha256', (await cli('kat')).stdout)).toBe(hash);
  });
});

test('each subject is told from all others by its records', () => {
  const tried = subjects.filter(({ level }) => effort(level === 1, true));
  for (const subject of tried) {
    const verdict = checkRecords(tried, recordsOf(subject, 1));
    expect(verdict.subject).toBe(subject);
    expect(verdict.difference).toBeUndefined();
  }
});

test("the reference layout is liboqs's without its lists and public key", async () => {
  const [short] = parseKatFile((await cli('kat --layout reference --count 1')).stdout);
  const { sk } = recordsOf(named('BIKE-v5.1-L1'), 1)[0];
  expect(short.sk).toEqual(Buffer.concat([sk.subarray(568, 3650), sk.subarray(5191)]));
});

const RECORDS = recordsOf(named('BIKE-v4.2-L1'), 4);
const CLEAN = formatKatFile(RECORDS);

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['lower case', CLEAN.toLowerCase()],
  ['upper case', CLEAN.toUpperCase()],
  ['no header, blank lines or last line feed', CLEAN.slice(8).replaceAll('\n\n', '\n').trim()],
  ['a title and comments', `Known answers\n[BIKE-L1]\n${CLEAN.replaceAll('\nct', ' # ok\n\nct')}`],
  ['other spacing', CLEAN.replaceAll(' = ', '=').replaceAll('\n', ' \n\t')],
  [
    'one record typed with colons',
    CLEAN.replace(/count = 1.*?ss =/s, (text) => text.replaceAll(' =', ':')),
  ],
  ['wrapped hex, double-spaced', CLEAN.replace(/[0-9A-F]{70}/g, '$&\n\n')],
  ['wrapped hex', CLEAN.replace(/[0-9A-F]{70}/g, '$&\n')],
])('a file with %s reads the same', (_, text) => {
  expect(formatKatFile(parseKatFile(text))).toBe(CLEAN);
});

test.each([
  ['', /no line such as "count = 0"/],
  [CLEAN.replace(/^pk = .*/m, 'pk ='), /line 5: pk is empty, as in a request/],
  [CLEAN.replace('ct = ', 'ct = G'), /line 7: ct is not hexadecimal/],
  [CLEAN.replace('seed = ', 'seed = 00'), /line 4: seed must be 48 bytes, got 49/],
  [CLEAN.replace('count = 1', 'cuont = 1'), /line 11: count 0 has a second seed/],
  [CLEAN.replace(/count = 1.*?ss =/s, (text) => text.replaceAll('=', '->')), /line 10: expected a/],
  [
    CLEAN.replace(/count = 0.*?ss =/s, (text) => text.replaceAll('\n', ' ').replace(/^/, 'x ')),
    /line 3: expected a/,
  ],
  [`${CLEAN}ss2 = ${'AB'.repeat(32)}`, /line 31: expected a field/],
  [CLEAN.slice(0, -3), /line 29: ss has an odd number of digits/],
  [CLEAN.slice(0, -71), /line 24: count 3 has no ss/],
])('broken text %# is refused by line', (text, message) => {
  expect(() => parseKatFile(text)).toThrow(message);
});

test.concurrent.each(['utf8', 'utf16le'])(
  'the command recognizes a file in %s with a byte order mark',
  async (encoding) => {
    write(`${encoding}.rsp`, Buffer.from(`\ufeff${CLEAN.slice(8)}`, encoding));
    expect(await cliJson(`kat ${encoding}.rsp`)).toMatchObject({
      matches: true,
      records: 4,
      version: '4.2',
      level: 1,
      layout: 'liboqs',
    });
  },
);

test.concurrent.each([
  [3, 'ct', /holds BIKE-v4.2-L1 .* but count 3 differs in ct, from byte 12\n/],
  [0, 'sk', /holds BIKE-v4.2-L1 .* but count 0 differs in sk, from byte 12\n/],
  [0, 'seed', /holds BIKE-v4.2-L1 .* but count 0 differs in pk/],
])('a wrong bit in count %i, %s, is found', async (count, field, message) => {
  const damaged = { ...RECORDS[count], [field]: withBitFlipped(RECORDS[count][field], 100) };
  const { status, stdout } = await cli('kat -', formatKatFile(RECORDS.with(count, damaged)));
  expect([status, stdout]).toEqual([1, expect.stringMatching(message)]);
});

test('a file of another version than the one asked for fails', async () => {
  const { status, stdout } = await cli('kat - --version 5.1', CLEAN);
  expect([status, stdout]).toEqual([1, '-: no scheme matches any of its first 3 records\n']);
});

// s2n's BIKE-1 file of round 1 (bike1_l1.kat) has other keys and ciphertexts than liboqs's.
test('an equal shared secret or secret key names no scheme', async () => {
  const [record] = recordsOf(named('BIKE1-L1'), 1);
  const other = { ...record, pk: withBitFlipped(record.pk, 0), ct: withBitFlipped(record.ct, 0) };
  const { status, stdout } = await cli('kat - --json', formatKatFile([other]));
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    { matches: false, records: 1, recognized: false },
  ]);
});

test('a variant with known keys is not called a damaged file of their scheme', async () => {
  const variant = RECORDS.map((record, i) => ({
    ...RECORDS.at(i - 1),
    count: i,
    seed: record.seed,
    pk: record.pk,
    sk: record.sk,
  }));
  const { status, stdout } = await cli('kat - --level 1', formatKatFile(variant));
  const message =
    /^-: no scheme matches .* Count 0 has the pk and sk of BIKE-v4.2-L1, but differs in ct/;
  expect([status, stdout]).toEqual([1, expect.stringMatching(message)]);
});
