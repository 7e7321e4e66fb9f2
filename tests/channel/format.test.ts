// The wire format: against a second implementation, and against a stored transcript.
import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { nonceOf } from '../../bindings/channel/direction.ts';
import { initiate, respond } from '../../bindings/channel/index.ts';
import { MAX_BLOCKS } from '../../bindings/channel/limits.ts';
import { modelChannel } from '../model/channel.ts';
import { x25519, x25519PrivateKey } from '../model/hybrid.ts';
import { fromHex, seedFor, toHex } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { SETS } from '../support/sets.ts';
import { psk, text } from './support.ts';

afterEach(() => vi.restoreAllMocks());

async function expectAgreement(ours, theirs) {
  expect(ours.id).toEqual(theirs.id);
  // Past 256 messages, the sequence number reaches a second byte of the nonce.
  for (let i = 0; i < 260; i++) {
    const [message, aad] = [seedFor(`${i}`, i % 40), i % 2 ? text(`aad ${i}`) : undefined];
    expect(toHex(theirs.open(await ours.seal(message, aad), aad))).toBe(toHex(message));
    expect(toHex(await ours.open(theirs.seal(message, aad), aad))).toBe(toHex(message));
  }
  for (const [label, length] of [
    ['Grüße 🚲', 1],
    ['', 33],
    ['response key', 32],
    [Uint8Array.of(0, 255), 8160],
  ]) {
    expect(await ours.exportSecret(label, length)).toEqual(theirs.exportSecret(label, length));
  }
}

const SHORT = [
  {},
  { psk, info: text('chat'), level: 5 },
  { suite: 'x25519', psk: seedFor('long', 200), version: '5.2' },
];
const EVERY = SETS.flatMap((set) =>
  ['x25519', 'x25519-mlkem'].flatMap((suite) =>
    [{}, { psk }].map((o) => ({ ...o, ...set, suite })),
  ),
);

describe.each(effort(SHORT, [...SHORT, ...EVERY]))('with options %#', (options) => {
  const model = modelChannel(options);

  test('we initiate, and another implementation responds', async () => {
    const { hello, finish } = await initiate(options);
    expect(hello.subarray(0, 9)).toEqual(model.hello.subarray(0, 9));
    const { reply, channel } = model.respond(hello);
    await expectAgreement(await finish(reply), channel);
  });

  test('another implementation initiates, and we respond', async () => {
    const { reply, channel } = await respond(model.hello, options);
    const theirs = model.finish(reply);
    expect(reply.subarray(-32)).toEqual(theirs.confirmation);
    await expectAgreement(channel, theirs);
  });
});

/** Makes the next key generation or encapsulation draw these. */
async function fixDraws({ bike, mlKem, x25519: scalar }) {
  const file = x25519PrivateKey(fromHex(scalar)).export({ format: 'der', type: 'pkcs8' });
  vi.spyOn(crypto.subtle, 'generateKey').mockResolvedValueOnce({
    privateKey: await crypto.subtle.importKey('pkcs8', file, 'X25519', true, ['deriveBits']),
    publicKey: await crypto.subtle.importKey('raw', x25519(fromHex(scalar)), 'X25519', true, []),
  });
  for (const draw of [bike, mlKem]) {
    vi.spyOn(crypto, 'getRandomValues').mockImplementationOnce((array) => array.set(fromHex(draw)));
  }
}

// The model wrote this file. It pins format 1: a change that fails here needs a new format number.
test('the stored transcript is reproduced byte for byte', async () => {
  const stored = JSON.parse(readFileSync(new URL('transcript.json', import.meta.url), 'utf8'));
  const options = { psk: fromHex(stored.psk), info: fromHex(stored.info) };
  await fixDraws(stored.draws.initiator);
  const { hello, finish } = await initiate(options);
  await fixDraws(stored.draws.responder);
  const { reply, channel } = await respond(hello, options);
  expect([toHex(hello), toHex(reply)]).toEqual([stored.hello, stored.reply]);

  const sides = { initiator: await finish(reply), responder: channel };
  expect(stored.messages).toHaveLength(4);
  for (const { from, message, aad, sealed } of stored.messages) {
    const to = from === 'initiator' ? 'responder' : 'initiator';
    expect(toHex(await sides[from].seal(fromHex(message), fromHex(aad)))).toBe(sealed);
    expect(toHex(await sides[to].open(fromHex(sealed), fromHex(aad)))).toBe(message);
  }
  for (const side of Object.values(sides)) {
    expect(toHex(side.id)).toBe(stored.id);
    expect(toHex(await side.exportSecret(stored.export.label, 48))).toBe(stored.export.secret);
  }
});

// No conversation in a test is long enough to reach the higher bytes of the count.
test('every bit of a message number reaches its nonce, up to the last that a side may seal', () => {
  const base = seedFor('base nonce', 12);
  const asNumber = (bytes: Uint8Array) => BigInt(`0x${toHex(bytes)}`);
  for (let power = 1; power <= MAX_BLOCKS; power *= 2) {
    for (const sequence of [power - 1, power, power + 1]) {
      expect(asNumber(nonceOf(base, sequence))).toBe(asNumber(base) ^ BigInt(sequence));
    }
  }
});
