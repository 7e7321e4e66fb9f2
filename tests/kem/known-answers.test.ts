// The NIST known-answer text, generated from the standard seeds, against published hashes.
import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { formatKatFile, formatRecord, katRecord, standardSeeds } from '../../cli/kat/records.ts';
import { digest } from '../support/bytes.ts';
import { KAT_FILES } from '../support/known-answers.ts';
import { BUILDS } from '../support/sets.ts';

// SHA-256 of records 0 to 99, as liboqs 0.16.0 publishes it for version 5.1.
const LIBOQS = {
  1: 'c1021bcf36875170f5102b3d3e31282ef2176c9306d4992ffd43bb1b09de48d1',
  3: '2b331fa24654efcd91b58df082e91f62835a378bd5fd92af5e0811445abbb8ca',
  5: 'a94692ee958a57c0de7f098a5b7d982abb590a9e613d221836558df0e9e36e2a',
};

describe.each(BUILDS)('$version level $level on $backend', (build) => {
  test('writes the 100 standard records', async () => {
    const kem = await loadBike(build);
    expect(kem.backend).toBe(build.backend);
    const records = standardSeeds().map((seed, i) => katRecord(kem, seed, i));

    expect(digest('sha256', formatKatFile(records))).toBe(KAT_FILES[build.version][build.level]);
    if (build.version === '5.1') {
      expect(digest('sha256', records.map(formatRecord).join('\n'))).toBe(LIBOQS[build.level]);
    }
  });
});
