/** The schemes, by the equations of their specifications. */
import type { Member } from '../../work/family.ts';

interface Description {
  name: string;
  story: string;
  publicKey: string;
  ciphertext: string;
  syndrome: string;
}

const MODERN = {
  publicKey: '$h = h_1 / h_0$',
  ciphertext: '$(e_0 + e_1 h, m + L(e))$',
  syndrome: '$c_0 h_0$',
};

export const MEMBERS: Record<Member, Description> = {
  BIKE1: {
    name: 'BIKE-1',
    story:
      'BIKE-1, after McEliece, hides the key behind a random factor $g$. That needs no inversion, but key and ciphertext are two polynomials each.',
    publicKey: '$(f_0, f_1) = (g h_1, g h_0)$',
    ciphertext: '$(m f_0 + e_0, m f_1 + e_1)$',
    syndrome: '$c_0 h_0 + c_1 h_1$',
  },
  BIKE2: {
    name: 'BIKE-2',
    story:
      'BIKE-2, after Niederreiter, pays for one inversion and halves both sizes. The empty halves below are constants that this early code still sent.',
    publicKey: '$(1, h) = (1, h_1 / h_0)$',
    ciphertext: '$(e_0 + e_1 h, 0)$',
    syndrome: '$c_0 h_0$',
  },
  BIKE3: {
    name: 'BIKE-3',
    story:
      'BIKE-3, after Ouroboros, rests on a plainer assumption and needs no inversion. Its syndrome carries extra noise $n$, so it needs a larger $r$.',
    publicKey: '$(f_0, f_1) = (h_1 + g h_0, g)$',
    ciphertext: '$(n + e_1 f_0, e_0 + e_1 f_1)$',
    syndrome: '$c_0 + c_1 h_0$',
  },
  '5.1': {
    name: 'BIKE 5.1',
    story:
      'Once inversion was fast, BIKE-2 won. Today’s BIKE adds the check against tampering from chapter 1, and a larger $r$ to make failures rare.',
    ...MODERN,
  },
  '5.2': {
    name: 'BIKE 5.2',
    story:
      'Version 5.2 keeps the sizes. It ties the error to the public key, samples keys without bias, and decodes with BIKE-Flip.',
    ...MODERN,
  },
};

/** From the oldest on. */
export const MEMBER_IDS = Object.keys(MEMBERS) as Member[];
