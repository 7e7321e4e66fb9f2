// The half of the timing test that runs in each engine. Every call is timed alone, with an input
// drawn from one of two classes, which differ only in their secrets.
import { loadBike } from '../../../bindings/index.ts';

const POOL = 128;
const BATCH = 200;

const random = (length: number) => crypto.getRandomValues(new Uint8Array(length));
const anyOf = <T>(items: T[]) => items[Math.floor(Math.random() * items.length)];

/** The leak that the control plants: a comparison that stops at the first difference. */
function commonPrefix(a: Uint8Array, b: Uint8Array) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Each subject takes whether the class is the fixed one, and prepares a call. */
async function subjectsFor(options) {
  const kem = await loadBike(options);
  function exchangeFrom(seed: Uint8Array, m: Uint8Array) {
    const { publicKey, secretKey } = kem.keygen({ seed });
    const { ciphertext } = kem.encapsulateForTesting(publicKey, m);
    const forged = ciphertext.map((byte, i) => (i < 256 ? random(1)[0] : byte));
    return { seed, m, publicKey, stored: secretKey.export(), ciphertext, forged };
  }
  const fixed = exchangeFrom(new Uint8Array(64).fill(1, 0, 1), new Uint8Array(32));
  const pool = Array.from({ length: POOL }, () => exchangeFrom(random(64), random(32)));
  const pick = (isFixed: boolean) => (isFixed ? fixed : anyOf(pool));

  // Both classes get fresh copies, or the fixed input would be the one in the cache.
  function decapsulation(stored: Uint8Array, ciphertext: Uint8Array) {
    const [key, copy] = [kem.importSecretKey(stored), ciphertext.slice()];
    return () => kem.decapsulate(copy, key);
  }

  return {
    keygen(isFixed) {
      const seed = pick(isFixed).seed.slice();
      return () => kem.keygen({ seed });
    },
    encapsulate(isFixed) {
      const m = pick(isFixed).m.slice();
      return () => kem.encapsulateForTesting(fixed.publicKey, m);
    },
    decapsulate(isFixed) {
      const { stored, ciphertext } = pick(isFixed);
      return decapsulation(stored, ciphertext);
    },
    'honest or forged'(isFixed) {
      const { stored, ciphertext, forged } = anyOf(pool);
      return decapsulation(stored, isFixed ? ciphertext : forged);
    },
    import(isFixed) {
      const stored = pick(isFixed).stored.slice();
      return () => kem.importSecretKey(stored);
    },
    control(isFixed) {
      const { stored, ciphertext } = pick(isFixed);
      const [decapsulate, copy] = [decapsulation(stored, ciphertext), stored.slice()];
      return () => [decapsulate(), commonPrefix(copy, fixed.stored)];
    },
  };
}

let subjects;

/** Loads the KEM, and returns the names of the subjects. */
export async function prepare(options) {
  subjects = await subjectsFor(options);
  return Object.keys(subjects);
}

/** At least `calls` times in microseconds: those of the fixed class, and those of the other. */
export function sample(subject: string, calls: number) {
  const times = [[], []];
  for (let done = 0; done < calls; done += BATCH) {
    const classes = random(BATCH).map((byte) => byte % 2);
    const batch = Array.from(classes, (which) => subjects[subject](which === 0));
    const clock = new Float64Array(BATCH + 1);
    clock[0] = performance.now();
    for (let i = 0; i < BATCH; i++) {
      batch[i]();
      clock[i + 1] = performance.now();
    }
    for (const [i, which] of classes.entries()) times[which].push(1000 * (clock[i + 1] - clock[i]));
  }
  return times;
}
