import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KatSyntaxError, parseKatFile } from '../../cli/kat/parse.ts';
import { formatKatFile, KAT_FIELDS } from '../../cli/kat/records.ts';
import { toHex } from '../support/bytes.ts';
import { holds } from '../support/properties.ts';

const bytes = fc.uint8Array({ minLength: 1, maxLength: 60 });
const seed = fc.uint8Array({ minLength: 48, maxLength: 48 });
const record = fc.record({ count: fc.nat(999), seed, pk: bytes, sk: bytes, ct: bytes, ss: bytes });
const records = fc.array(record, { minLength: 1, maxLength: 3 });

const plain = (records) =>
  records.map((record) => [record.count, ...KAT_FIELDS.map((name) => toHex(record[name]))]);

const habits = fc.record({
  start: fc.constantFrom('', '\ufeff', 'BIKE known answers\n', '\ufeff# A title\n\n'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  equals: fc.constantFrom('=', ': ', ' = ', '\t=  '),
  ending: fc.constantFrom('', ' ', '\t# a note', '\n\n'),
  letters: fc.constantFrom('toLowerCase', 'toUpperCase'),
  width: fc.integer({ min: 7, max: 130 }),
  order: fc.shuffledSubarray([...KAT_FIELDS], { minLength: KAT_FIELDS.length }),
});

test('records read the same however their text was saved', () => {
  const property = fc.property(records, habits, (records, habits) => {
    const { start, newline, equals, ending, letters, width, order } = habits;
    const wrapped = (bytes) =>
      toHex(bytes)
        .match(new RegExp(`.{1,${width}}`, 'g'))
        .join('\n');
    const lines = records.flatMap((record) => [
      `count${equals}${record.count}`,
      ...order.map((name) => `${name}${equals}${wrapped(record[name])}`),
    ]);
    const text = (start + lines.join(`${ending}\n`))[letters]().replaceAll('\n', newline);
    expect(plain(parseKatFile(text))).toEqual(plain(records));
  });
  holds(property, 200);
});

test('damaged text is refused with a reason, or read as sound records', () => {
  const insertion = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('', '\n', '=', '#', 'F', '\ncount = 1\n', '\nseed = 00\n'),
  );
  const outcomes = new Set();
  const property = fc.property(records, fc.nat(), fc.nat(200), insertion, (all, at, cut, added) => {
    const clean = formatKatFile(all);
    const start = at % clean.length;
    let read;
    try {
      read = parseKatFile(clean.slice(0, start) + added + clean.slice(start + cut));
    } catch (error) {
      expect(error).toBeInstanceOf(KatSyntaxError);
      expect(error.message).toMatch(/^line \d+: |has no line/);
    }
    outcomes.add(read ? 'read' : 'refused');
    if (!read) return;
    for (const { seed } of read) expect(seed).toHaveLength(48);
    expect(plain(parseKatFile(formatKatFile(read)))).toEqual(plain(read));
  });
  holds(property, 500);
  expect(outcomes.size).toBe(2);
});
