/** The hybrid suites, as rows of data. docs/using/hybrid.md gives their formats. */
import type { Level } from '../kem/raw-kem.ts';

export const SUITES = [
  'x25519',
  'x25519-mlkem',
  'x25519_bikel1',
  'p256_bikel1',
  'p384_bikel3',
  'p521_bikel5',
] as const;
export type Suite = (typeof SUITES)[number];

export type Role = 'bike' | 'mlKem' | 'curve';

export interface SuiteRow {
  readonly curve: 'X25519' | 'P-256' | 'P-384' | 'P-521';
  /** The order of the parts in keys and ciphertexts. */
  readonly order: readonly Role[];
  /** The order in which their secrets are hashed. Without it they are joined as in `order`. */
  readonly hashed?: readonly Role[];
  /** What the suite's name leaves no choice of. */
  readonly fixed?: { level: Level; version: '5.1' };
}

const ALL_THREE = ['bike', 'mlKem', 'curve'] as const;

/** A group of OpenSSL's oqs-provider. */
const group = (curve: SuiteRow['curve'], level: Level): SuiteRow => ({
  curve,
  order: ['curve', 'bike'],
  fixed: { level, version: '5.1' },
});

export const ROWS: Record<Suite, SuiteRow> = {
  x25519: { curve: 'X25519', order: ['curve', 'bike'], hashed: ['bike', 'curve'] },
  'x25519-mlkem': { curve: 'X25519', order: ALL_THREE, hashed: ALL_THREE },
  x25519_bikel1: group('X25519', 1),
  p256_bikel1: group('P-256', 1),
  p384_bikel3: group('P-384', 3),
  p521_bikel5: group('P-521', 5),
};
