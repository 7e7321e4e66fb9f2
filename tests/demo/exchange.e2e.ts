// Chapters 1 and 2. Expected values come from the model.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { counters, syndromeOf } from '../model/decoder.ts';
import { hash, modelKem } from '../model/kem.ts';
import { encode, fromPositions, toPositions } from '../model/ring.ts';
import { open } from './support.ts';

const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
const seeded = (label: string, outputLength: number) =>
  new Uint8Array(createHash('shake256', { outputLength }).update(label).digest());

function modelExchange(level, seed) {
  const kem = modelKem(level);
  const key = kem.keygen(seeded(`Alice ${seed}`, 64));
  const m = seeded(`Bob ${seed}`, 32);
  return { kem, key, m, ...kem.encapsulate(key.publicKey, m) };
}

test('the landing view has run an exchange, at each level', async () => {
  const view = await open('');
  const sizes = { 1: ['1,541', '1,573'], 3: ['3,083', '3,115'], 5: ['5,122', '5,154'] };
  for (const level of [1, 3, 5]) {
    await view.click(`Level ${level}`);
    const secret = hex(modelExchange(level, 1).sharedSecret);
    expect(await view.texts('.hex')).toEqual([secret, secret]);
    expect(await view.texts('.wire .aside')).toEqual(sizes[level].map((size) => `${size} bytes`));
    expect(await view.text('.verdict')).toContain('The secrets are equal');
  }
  expect(await view.summary(/The secret key/)).toContain('81,946 bits with 274 ones');
  await expect.poll(() => view.text('.keygen .aside')).toMatch(/^[\d.]+ (µs|ms)$/);
  expect(await view.text('main')).toContain('for show, not for secrets');
});

test('a typed message reaches Alice as text', async () => {
  const view = await open('exchange');
  const message = '<b>$x^2$</b> & größer 🚲';
  await view.page.getByRole('textbox').fill(message);
  expect(await view.text('output')).toBe(message);
  expect(await view.text('.sealed code')).toHaveLength(2 * (Buffer.byteLength(message) + 16));
});

test('the message shows its limit, and is cut only between characters', async () => {
  const view = await open('exchange?message=');
  const family = '👩‍👩‍👧';
  const field = view.page.getByRole('textbox');
  await field.fill(`${'a'.repeat(79)}${family}${family}`);
  await field.press('Home');
  await field.press('b');
  expect([await field.inputValue(), await view.text('output')]).toEqual(
    Array(2).fill(`${'a'.repeat(79)}${family}`),
  );
  expect(await view.text('.room')).toBe(' 80 / 80');
});

test('a click on the ciphertext flips a bit, and Alice gets K(sigma, c)', async () => {
  const view = await open('exchange?seed=7');
  await view.page.getByRole('img', { name: /The ciphertext/ }).click();
  const bit = Number(/flip=(\d+)/.exec(view.fragment())[1]);
  const { key, ciphertext, sharedSecret } = modelExchange(1, 7);
  ciphertext[bit >> 3] ^= 1 << (bit & 7);

  expect(await view.texts('.hex')).toEqual([hex(sharedSecret), hex(hash(key.sigma, ciphertext))]);
  expect(await view.text('output')).toBe('It does not decrypt.');
  await view.click(`Restore bit ${bit}`);
  expect(await view.text('.verdict')).toContain('The secrets are equal');
});

test('js-sha3 recomputes L and K, for an honest ciphertext and for a forged c1', async () => {
  const { kem, key, m, error, ciphertext, sharedSecret } = modelExchange(1, 1);
  const e1 = error >> BigInt(kem.r);
  const mask = hash(encode(kem.r, BigInt.asUintN(kem.r, error)), encode(kem.r, e1));
  const view = await open('exchange/inside');
  expect(await view.texts('.hex')).toEqual([mask, m, sharedSecret].map(hex));

  await view.go(`exchange/inside?flip=${kem.r}`);
  ciphertext[ciphertext.length - 32] ^= 1;
  expect(await view.text('[data-name=K]')).toBe(hex(hash(key.sigma, ciphertext)));
  expect(await view.text('.verdict')).toMatch(/is Bob’s mask.*not Bob’s m.*WebAssembly agree/);
  expect(await view.summary(/^c1/)).toMatch(/256 bits.*Bit 0 is marked/);
});

const TOY = { r: 13, h0: [0, 1, 4], h1: [0, 2, 7] };

test('clicks on the toy matrix fail checks and raise counters', async () => {
  const view = await open('codes');
  await view.click('Clear the errors');
  for (const position of [2, 3, 20]) await view.click(new RegExp(`^Position ${position} ?,`));

  const syndrome = syndromeOf(TOY, fromPositions([2, 3, 20]));
  expect(await view.summary(/Failing checks/)).toBe(
    `Failing checks: ${toPositions(syndrome).join(', ')}`,
  );
  expect((await view.texts('.counter')).map(Number)).toEqual([...counters(TOY, syndrome)]);
  expect(await view.text('.algebra')).toContain('e0 = x2 + x3e1 = x7');
  expect(await view.text('.algebra .red')).toBe('s = x + x2 + x4 + x6 + x9');
});

test('the reader can decode by hand, and take a move back', async () => {
  const view = await open('codes/puzzle?t=1&seed=3');
  await view.click(/, counter 3$/);
  expect(await view.narration()).toContain('from 3 to 0. Every check passes: you found the error.');
  await view.press('ArrowLeft');
  expect(await view.narration()).toContain('1 bit is wrong, and 3 checks fail');
});
