/** Alice's side again, piece by piece: the lab decodes, and js-sha3 recomputes L and K. */
import type { Lab } from 'bike-wasm/lab';
import { sha3_384 } from 'js-sha3';
import { count, plural } from '../../ui/format.ts';
import { type Exchange, SECRET_BYTES } from './run.ts';

/** L and K are both the start of SHA3-384 of two strings. */
const hash = (first: Uint8Array, second: Uint8Array) =>
  new Uint8Array(sha3_384.create().update(first).update(second).arrayBuffer(), 0, SECRET_BYTES);

const xor = (a: Uint8Array, b: Uint8Array) => a.map((byte, i) => byte ^ (b[i] ?? 0));

export function retrace(lab: Lab, exchange: Exchange) {
  const { code, h0, h1, c0, c1, m, sigma, sent, received } = exchange;
  const { r } = code;
  const syndrome = lab.multiply({ r, a: c0, b: h0 });
  const { error } = lab.decode({ r, h0, h1, syndrome });
  const e0 = lab.encode({ r, polynomial: error.filter((p) => p < r) });
  const e1 = lab.encode({ r, polynomial: error.filter((p) => p >= r).map((p) => p - r) });
  const mask = hash(e0, e1);
  const unmasked = xor(c1, mask);
  const genuine = unmasked.join() === m.join();
  return {
    ...{ syndrome, e0, e1, mask, unmasked, genuine, found: error.length },
    isBobsMask: mask.join() === xor(sent.subarray(-SECRET_BYTES), m).join(),
    secret: hash(genuine ? unmasked : sigma, received),
  };
}

export type Retraced = ReturnType<typeof retrace>;

/** A sentence for each step, and in `moral` what this ciphertext shows about tampering. */
export function describe({ code: { r, t }, flip }: Exchange, trace: Retraced) {
  const { found, isBobsMask, genuine } = trace;
  const flipped =
    flip === undefined ? '' : flip < r ? `Bit ${flip} of $c_0$` : `Bit ${flip - r} of $c_1$`;
  const extra = found - t;
  const difference = `${plural(Math.abs(extra), 'error')} ${extra > 0 ? 'more' : 'fewer'}`;
  const sentences = [
    'Alice’s whole computation, from the ciphertext to her secret. Step forward to follow it.',
    `Bob sent $c_0 = e_0 + e_1 h$, made from the halves of his error, and $c_1$, which is $m$ under a mask.${flipped && ` ${flipped} was flipped on the way.`}`,
    'Multiplying by $h_0$ cancels the division in $h$. What is left, $s = e_0 h_0 + e_1 h_1$, is made of sparse parts alone.',
    `From $s$ and her key, the decoder finds ${count(found)} errors, ${extra ? `where Bob made ${t}` : 'just as Bob made them'}.`,
    isBobsMask
      ? 'The hash $L$ of the error is the mask that Bob put on $m$.'
      : 'This is not the error that Bob hashed, so its hash $L$ has nothing in common with his mask.',
    genuine
      ? 'Taking the mask off $c_1$ gives $m$ back. Alice checks that this $m$ would choose the very error she found. It does.'
      : `Taking the mask off $c_1$ gives ${isBobsMask ? 'Bob’s $m$ with one bit wrong' : 'garbage'}. That value would choose a quite different error, so Alice rejects it.`,
    genuine
      ? 'The hash $K$ of $m$ and the ciphertext is the shared secret.'
      : 'So she feeds $K$ her private value $σ$ instead. The result looks like any other secret, but only she can compute it.',
  ];
  const moral = genuine
    ? 'Nobody has tampered with this ciphertext. Flip a bit of either part, and see where it is caught.'
    : isBobsMask
      ? 'The flipped bit is in $c_1$, which the decoder never sees, so the error and the mask are right. But $m$ is off by one bit, and no longer chooses that error.'
      : `The flipped bit is in $c_0$, and the decoder shrugs: it simply finds ${difference}. But the hash of that error is another mask, so $m$ comes out as garbage.`;
  return { sentences, moral };
}
