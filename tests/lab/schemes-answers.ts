// Outside answers of the earlier schemes, for the first ten of NIST's standard seeds.
import { fingerprint } from '../support/vectors.ts';

/** Of the keys, and of the encapsulations. Long fields enter as their SHA3-256 digests. */
export const fingerprintsOf = (records) => [
  fingerprint(records.map((record) => [record.pk_sha3_256, record.sk_sha3_256])),
  fingerprint(records.map((record) => [record.ct_sha3_256, record.ss])),
];

export const KNOWN_ANSWERS = {
  // liboqs 0.2.0, commit e01d14ee.
  'BIKE1-L1': ['7e1ba4c94a9082c85922df7fa4821b0b', 'ddf143b3902057ae6b4c6ed9fb6c9e83'],
  'BIKE1-L3': ['b733fa3e202822e88944e1b1ae8e7812', '21434a4db7c16f8c0e84e7565ea31335'],
  'BIKE1-L5': ['bf40cd14a732e9d9942e77d2e516c0de', '613fdd5300987c97828cf8fec5491933'],
  'BIKE2-L1': ['8b6024a72639aac32949a27f96284c9c', 'aecdb512148f3b819fe6c713dacc5e5e'],
  'BIKE2-L3': ['b890044b7a0fcecacbc023b25ad037cb', '2c4aa968b9ba1a8b03af61f28a05fa42'],
  'BIKE2-L5': ['648f2c2ba11e00167564e4a7eabe9889', 'eb4103ee55515e0ed2c38789eb990a5c'],
  'BIKE3-L1': ['85bbe948a0f754c9be1481adb2cadd18', '5c959395c393c5b305ecf3ed5f56ad7c'],
  'BIKE3-L3': ['af84338a0c382e6d9760315865808800', '007cd6d7bd1ac658dc57252d234a7570'],
  'BIKE3-L5': ['f54ccc5f7c812e29e517057e0671115f', 'fac8d4f23cccb3f85a09dc6a93647518'],
  // liboqs 0.4.0, commit 02fddd93.
  'BIKE1-L1-CPA': ['5aa91f60744edfe9b43a4581d2aa290f', '0dd18289b6b781cfc1cf2790b3a50860'],
  'BIKE1-L3-CPA': ['15284c081654fdaacbf8a38d1b6880a0', '6092533dd5141733d52170ed6d471966'],
  'BIKE1-L1-FO': ['f1e3b850771e4bde66e7da0b089d9e0f', '4cee38851897589a27bce94ab52910cb'],
  'BIKE1-L3-FO': ['5fdb4388aa40a6eb6947d16014e32b5a', '9bef52955c6e60da489f2ac7db8d9cb1'],
  // The round-3 known-answer files of github.com/awslabs/bike-kem, commit f150a1c5.
  'BIKE-v4.1-L1': ['eecb3f90da89fa51c0ca792a4824d586', 'da10ffb60972e72ba8e307834118480c'],
  'BIKE-v4.1-L3': ['3258bd873935389da56b90489b073a13', '63faaf00ca4c2775e07cfa0fc2ba27f3'],
  'BIKE-v4.1-L5': ['109e38d9e3c6bb849db9bd3ff16b83b9', '7139fa5d8de2a93e040c6a5affed78dc'],
  'BIKE-v4.2-L1': ['1939737bb563f6974df3331fd2785c2e', '920f5e1bfee6a5e1534370308746c511'],
  'BIKE-v4.2-L3': ['28c0c598165be6eef8a79aacb36f191a', '97913260a827aee0a3c37c6cd10228c8'],
  'BIKE-v4.2-L5': ['eaed4806b207a19161cb43c080811e12', 'cf9049d3296559d6841e5f9597e45245'],
  // Put together from two of the above. Round 2 left BIKE-2's keys and ciphertext as in liboqs
  // 0.2.0, and it draws and hashes the error as liboqs 0.4.0's BIKE-1-CPA does, at the same r and t.
  'BIKE2-L1-CPA': ['8b6024a72639aac32949a27f96284c9c', '067e81808253af1d4ce951875e1a6b14'],
  'BIKE2-L3-CPA': ['b890044b7a0fcecacbc023b25ad037cb', '5624428f312b7c65b206c80380072274'],
};

/** What liboqs makes of the first ciphertext with its first bit flipped. null is an error. */
export const FORGERY_ANSWERS = {
  'BIKE1-L1': null,
  'BIKE1-L3': null,
  'BIKE1-L5': null,
  'BIKE2-L1': null,
  'BIKE2-L3': null,
  'BIKE2-L5': null,
  'BIKE3-L1': null,
  'BIKE3-L3': null,
  'BIKE3-L5': null,
  'BIKE1-L1-CPA': null,
  'BIKE1-L3-CPA': null,
  'BIKE1-L1-FO': '251cf5289d17e14d311d9f276bb69c1213d4e3a7be5df99907be3ec52535d8cf',
  'BIKE1-L3-FO': 'b832bcaea01e2bd0e27c1f106be1079dc9f4f4cd469033e09093fee98ccbdad3',
};
