// The outside cases that no seed rebuilds: weak keys, chosen errors and bad padding.
import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { bikeError } from '../support/errors.ts';
import { forgedCiphertexts, outsideAnswers } from '../support/outside-answers.ts';
import { BUILDS, SETS } from '../support/sets.ts';
import { fingerprint, readExtra, vectorName } from '../support/vectors.ts';

describe.each(BUILDS)('$version level $level on $backend', (build) => {
  test('answers forgeries and weak keys as the peers do, and refuses padding', async () => {
    const kem = await loadBike(build);
    const { keys, cases, encaps_cases = [] } = readExtra(vectorName('decaps', build));
    const imported = new Map(
      keys.map(({ id, sk }) => [id, kem.importSecretKey(fromHex(sk), { reusable: true })]),
    );
    expect(cases.length).toBeGreaterThan(30);
    for (const { name, key, ct, ss } of cases) {
      const decapsulate = () => toHex(kem.decapsulate(fromHex(ct), imported.get(key)));
      if (name.startsWith('padding-'))
        expect(decapsulate, name).toThrow(bikeError('INVALID_ENCODING'));
      else expect(decapsulate(), name).toBe(ss);
    }
    for (const { pk } of encaps_cases) {
      expect(() => kem.encapsulate(fromHex(pk))).toThrow(bikeError('INVALID_ENCODING', 'padding'));
    }
  });
});

test.each(SETS)("the fingerprints of $version level $level are the outside answers'", (set) => {
  const records = readExtra(vectorName('kat', set)).cases.filter(({ count }) =>
    [0, 1, null].includes(count),
  );
  const { cases } = readExtra(vectorName('decaps', set));
  const named = (wanted: string) => cases.find(({ name }) => name === wanted);
  const forgeries = Object.keys(forgedCiphertexts(set, fromHex(named('valid').ct))).map(named);

  expect(outsideAnswers(set)).toMatchObject({
    exchanges: fingerprint(records.map(({ pk, sk, ct, ss }) => [pk, sk, ct, ss])),
    decodings: fingerprint(records.map(({ trace, error }) => [trace, error.sort((a, b) => a - b)])),
    forgeries: fingerprint(forgeries.map(({ ct, ss }) => [ct, ss])),
  });
});
