// The NIST known-answer text, generated from the standard seeds, against published hashes.
import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { formatKatFile, formatRecord, katRecord, standardSeeds } from '../../cli/kat/records.ts';
import { digest } from '../support/bytes.ts';
import { BUILDS } from '../support/sets.ts';

// SHA-256 of records 0 to 99, as liboqs 0.16.0 publishes it for version 5.1.
const LIBOQS = {
  1: 'c1021bcf36875170f5102b3d3e31282ef2176c9306d4992ffd43bb1b09de48d1',
  3: '2b331fa24654efcd91b58df082e91f62835a378bd5fd92af5e0811445abbb8ca',
  5: 'a94692ee958a57c0de7f098a5b7d982abb590a9e613d221836558df0e9e36e2a',
};

// SHA-256 of whole files. For 5.1 they are those of awslabs/bike-kem. For 5.2 they come from a
// separate Python model, which was spot-checked against a copy of the official files.
const FILES = {
  '5.1': {
    1: 'b87120db2b3d9a5e03633d92e2a3e59a7a9ea51ff71342a85d4be02a5e057f93',
    3: '5595ca0cf2d56125ea22ad2ce2c90e72dddb4c32af63f2ba6887b75a47a71028',
    5: '8c3a6e9fae8134c8ffed9d5c06f6dbe24ee16d3b28f467dc907a251d0d13b386',
  },
  '5.2': {
    1: '44a2dfa61eef9121fbb17f1254a2e92c28f013e566908972840d749944f7f465',
    3: 'b4e20a841a486642ac02700d16fc4e56e8e6d640571978ba1c30707c0ec9b041',
    5: '8c4fa524a7d57ce14a548690c3c67d552d14e4babce2860175643d79f89dab8e',
  },
};

describe.each(BUILDS)('$version level $level on $backend', (build) => {
  test('writes the 100 standard records', async () => {
    const kem = await loadBike(build);
    expect(kem.backend).toBe(build.backend);
    const records = standardSeeds().map((seed, i) => katRecord(kem, seed, i));

    expect(digest('sha256', formatKatFile(records))).toBe(FILES[build.version][build.level]);
    if (build.version === '5.1') {
      expect(digest('sha256', records.map(formatRecord).join('\n'))).toBe(LIBOQS[build.level]);
    }
  });
});
