// Builds and drives native liboqs. The protocol is described in src/main.rs.
import { spawn, spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { hexToBytes as fromHex, bytesToHex as toHex } from '@noble/hashes/utils.js';
import type { ExchangeTimes } from '../timing.ts';

/** The peer cannot be built on this machine. The message says what is missing. */
class PeerUnavailable extends Error {}

function build() {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const target = join(cache, 'bike-wasm/peer');
  const { error, status, stderr } = spawnSync(
    'cargo',
    ['build', '--release', '--locked', '--quiet', '--target-dir', target],
    { cwd: fileURLToPath(new URL('.', import.meta.url)), encoding: 'utf8' },
  );
  if (status === 0) return join(target, 'release/liboqs-peer');
  const reason = error ? 'cargo was not found' : `cargo failed:\n${stderr.trim().slice(-1500)}`;
  throw new PeerUnavailable(`native liboqs needs Rust, cmake and libclang, and ${reason}`);
}

/** The first call on a machine compiles liboqs, in about a minute. Call `close` when done. */
export async function startPeer({ widest = false } = {}) {
  const child = spawn(build(), widest ? ['--widest'] : [], { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  /** No reply has more than three fields, and each caller reads only those of its own. */
  async function ask(...words: (string | number)[]) {
    child.stdin.write(`${words.join(' ')}\n`);
    const { value = 'error the process ended' } = await replies.next();
    const [status, ...fields] = value.split(' ');
    if (status !== 'ok') throw new Error(`liboqs: ${fields.join(' ')}`);
    return fields as [string, string, string];
  }

  const [version, kernels] = await ask('info');
  return {
    /** Such as "liboqs 0.13.0 (AVX2)". */
    name: `liboqs ${version} (${kernels})`,

    async keygen(level: number) {
      const [publicKey, secretKey] = await ask('keygen', level);
      return { publicKey: fromHex(publicKey), secretKey: fromHex(secretKey) };
    },

    async encapsulate(level: number, publicKey: Uint8Array) {
      const [ciphertext, sharedSecret] = await ask('encapsulate', level, toHex(publicKey));
      return { ciphertext: fromHex(ciphertext), sharedSecret: fromHex(sharedSecret) };
    },

    async decapsulate(level: number, ciphertext: Uint8Array, secretKey: Uint8Array) {
      return fromHex((await ask('decapsulate', level, toHex(ciphertext), toHex(secretKey)))[0]);
    },

    /** The native twin of `timeExchanges` in bench/timing.ts. */
    async timeExchanges(level: number, count: number): Promise<ExchangeTimes> {
      const [keygen, encapsulate, decapsulate] = await ask('time', level, count);
      return { keygen: +keygen, encapsulate: +encapsulate, decapsulate: +decapsulate };
    },

    close: () => void child.stdin.end(),
  };
}

export type Peer = Awaited<ReturnType<typeof startPeer>>;

/**
 * A benchmark's yardsticks: liboqs held to AVX2, then liboqs at its widest if that is other code.
 * Where it cannot be built there are none, and the reason is printed.
 */
export async function startPeers(): Promise<Peer[]> {
  try {
    const [held, widest] = [await startPeer(), await startPeer({ widest: true })];
    if (widest.name !== held.name) return [held, widest];
    widest.close();
    return [held];
  } catch (error) {
    if (!(error instanceof PeerUnavailable)) throw error;
    console.error(`No ratios to native: ${error.message}`);
    return [];
  }
}
