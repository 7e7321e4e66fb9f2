// The channel, from its documented format, RFC 9180 and node:crypto. It does not use `hpke`.
import { createCipheriv, createDecipheriv, createHmac } from 'node:crypto';
import { modelHybrid } from './hybrid.ts';
import { concat } from './kem.ts';

const bytes = (...parts) => concat(...parts.map((part) => Buffer.from(part)));
const hmac = (key, ...parts) =>
  createHmac('sha256', key)
    .update(bytes(...parts))
    .digest();

const PREFIX = bytes('HPKE-v1', 'HPKE', [0xb1, 0xce, 0, 1, 0, 2]);

const labeledExtract = (salt, label, ikm) => hmac(salt, PREFIX, label, ikm);

function labeledExpand(prk, label, info, length) {
  const blocks = [];
  while (32 * blocks.length < length) {
    const labeled = bytes([length >> 8, length & 255], PREFIX, label, info);
    blocks.push(hmac(prk, blocks.at(-1) ?? '', labeled, [blocks.length + 1]));
  }
  return concat(...blocks).slice(0, length);
}

function direction(key, baseNonce) {
  let sequence = 0n;
  function next(create, aad) {
    const nonce = Buffer.from(baseNonce);
    nonce.writeBigUInt64BE(nonce.readBigUInt64BE(4) ^ sequence++, 4);
    return create('aes-256-gcm', key, nonce).setAAD(bytes(aad));
  }
  return {
    seal(message, aad = '') {
      const cipher = next(createCipheriv, aad);
      return concat(cipher.update(message), cipher.final(), cipher.getAuthTag());
    },
    open(sealed, aad = '') {
      const cipher = next(createDecipheriv, aad).setAuthTag(sealed.subarray(-16));
      return concat(cipher.update(sealed.subarray(0, -16)), cipher.final());
    },
  };
}

export function modelChannel({ suite = 'x25519-mlkem', level = 1, version = '5.1', psk, info }) {
  const kem = modelHybrid({ suite, level, version });
  const mode = psk ? 1 : 0;
  const header = bytes('BIKE', [1, suite === 'x25519' ? 2 : 1, level, version * 10, mode]);

  function establish(sharedSecret, isResponder) {
    const context = bytes(
      [mode],
      labeledExtract('', 'psk_id_hash', psk ? 'bike-wasm/channel' : ''),
      labeledExtract('', 'info_hash', bytes(header, info ?? '')),
    );
    const secret = labeledExtract(sharedSecret, 'secret', psk ?? '');
    const derive = (label, length) => labeledExpand(secret, label, context, length);
    const exported = (name, length) => labeledExpand(derive('exp', 32), 'sec', name, length);
    const forth = direction(derive('key', 32), derive('base_nonce', 12));
    const back = direction(exported('response key', 32), exported('response nonce', 12));
    return {
      confirmation: exported('confirmation', 32),
      id: exported('channel id', 32),
      seal: (isResponder ? forth : back).seal,
      open: (isResponder ? back : forth).open,
      exportSecret: (label, length) => exported(bytes('application ', label), length),
    };
  }

  return {
    hello: concat(header, kem.publicKey),
    finish: (reply) => establish(kem.decapsulate(reply.subarray(0, -32)), false),
    respond(hello) {
      const { ciphertext, sharedSecret } = kem.encapsulate(hello.subarray(header.length));
      const channel = establish(sharedSecret, true);
      return { reply: concat(ciphertext, channel.confirmation), channel };
    },
  };
}
