// What must hold in every host. It uses only the installed package and what all hosts share.
import { BikeError, LEVELS, loadBike, VERSIONS } from 'bike-wasm';
import { initiate, respond } from 'bike-wasm/channel';
import { loadHybrid } from 'bike-wasm/hybrid';
import { loadLab } from 'bike-wasm/lab';
import expected from './expected.js';
import { checkKnownAnswers, KNOWN_INPUTS } from './known-answers.js';

function same(actual, wanted) {
  const [got, want] = [actual, wanted].map((value) => `${value}`);
  if (got !== want) throw new Error(`expected ${want.slice(0, 200)}, got ${got.slice(0, 200)}`);
}

async function codeOf(call) {
  try {
    await call();
  } catch (error) {
    return error instanceof BikeError ? error.code : error;
  }
}

async function exchange(kem) {
  const { publicKey, secretKey } = await kem.keygen();
  const { ciphertext, sharedSecret } = await kem.encapsulate(publicKey);
  same(await kem.decapsulate(ciphertext, secretKey), sharedSecret);
  return [publicKey, ciphertext, sharedSecret];
}

/** The level-1 known exchange, with every input passed through `disguise`. */
async function exchangeWithInputsAs(disguise) {
  const kem = await loadBike();
  const { publicKey, secretKey } = kem.keygen({ seed: disguise(KNOWN_INPUTS.seed) });
  const { ciphertext } = kem.encapsulateForTesting(disguise(publicKey), disguise(KNOWN_INPUTS.m));
  const imported = kem.importSecretKey(disguise(secretKey.export()));
  same(kem.decapsulate(disguise(ciphertext), imported), expected.sharedSecret);
}

/** Loads the package for the first time, and catches the memory that it hides. */
async function loadAndFindMemory() {
  const { Instance } = WebAssembly;
  let instance;
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, [module]) => (instance = new Instance(module)),
  });
  await loadBike();
  WebAssembly.Instance = Instance;
  return instance.exports.memory;
}

const CHECKS = {
  async 'gives known answers and rejection secrets, cold and warm, on both binaries'() {
    same((await loadBike()).backend, 'simd128');
    for (const backend of ['simd128', 'scalar']) {
      same((await checkKnownAnswers({ backend })).length, LEVELS.length * VERSIONS.length);
      const kem = await loadBike({ backend });
      same(kem.backend, backend);
      for (let i = 0; i < expected.warmUps; i++) await exchange(kem);
      await checkKnownAnswers({ backend });
    }
  },

  async "reads views at offsets 1 to 15, buffers, and the host's own kinds of bytes"({
    disguises,
  }) {
    for (let offset = 1; offset <= 15; offset++) {
      await exchangeWithInputsAs((bytes) =>
        Uint8Array.from([...Array(offset).fill(255), ...bytes, 255]).subarray(offset, -1),
      );
    }
    await exchangeWithInputsAs((bytes) => bytes.slice().buffer);
    for (const disguise of disguises) await exchangeWithInputsAs(disguise);
  },

  async 'refuses wrong types of the right length'() {
    const kem = await loadBike();
    const { publicKey, secretKey } = kem.keygen();
    const calls = [
      [64, (seed) => kem.keygen({ seed })],
      [64, (seed) => kem.keygenBatch(1, { seeds: [seed] })],
      [1541, (key) => kem.encapsulate(key)],
      [32, (m) => kem.encapsulateForTesting(publicKey, m)],
      [1573, (ciphertext) => kem.decapsulate(ciphertext, secretKey)],
      [5223, (key) => kem.decapsulate(new Uint8Array(1573), key)],
      [5223, (key) => kem.importSecretKey(key)],
    ];
    for (const [length, call] of calls) {
      const wrong = ['a'.repeat(length), Array(length).fill(1), { length }, null];
      for (const value of [...wrong, new Uint16Array(length), new Int8Array(length)]) {
        same(await codeOf(() => call(value)), 'INVALID_TYPE');
      }
    }
  },

  async 'keeps its memory fixed, and earlier outputs unchanged'({ memory }) {
    const { buffer } = memory;
    const outputs = await exchange(await loadBike());
    const before = `${outputs}`;
    for (const level of [3, 5]) await exchange(await loadBike({ level }));
    (await loadBike({ level: 5 })).keygenBatch(33);
    same(outputs, before);
    same([memory.buffer === buffer, buffer.byteLength <= 2 ** 20], [true, true]);
  },

  async 'leaves memory identical after different secrets'({ memory }) {
    const digests = [];
    for (let run = 0; run < 2; run++) {
      await exchange(await loadBike());
      digests.push(new Uint8Array(await crypto.subtle.digest('SHA-256', memory.buffer.slice())));
    }
    same(digests[0], digests[1]);
  },

  async 'runs the hybrid, whose keys work once'() {
    const kem = await loadHybrid();
    const [stored, ciphertext] = [expected.hybrid.stored, expected.hybrid.ciphertext].map((bytes) =>
      Uint8Array.from(bytes),
    );
    const secretKey = await kem.importSecretKey(stored);
    const lowOrder = ciphertext.slice().fill(0, 0, 32);
    same(await codeOf(() => kem.decapsulate(lowOrder, secretKey)), 'INVALID_ENCODING');
    const [first, second] = [0, 1].map(() => kem.decapsulate(ciphertext, secretKey));
    same(await codeOf(() => second), 'KEY_USED');
    same(await first, expected.hybrid.sharedSecret);

    async function keygen() {
      const { publicKey, secretKey } = await kem.keygen();
      return { publicKey, secretKey: await kem.importSecretKey(await secretKey.export()) };
    }
    await exchange(kem);
    for (let i = 0; i < expected.warmUps; i++) await exchange({ ...kem, keygen });
  },

  async 'opens a channel in each suite, whose messages open once'() {
    const psk = new Uint8Array(32).fill(7);
    for (const options of [{}, { suite: 'x25519', psk }]) {
      const { hello, finish } = await initiate(options);
      const { reply, channel: server } = await respond(hello, options);
      const client = await finish(reply);
      same(client.id, server.id);
      const sealed = await client.seal(Uint8Array.of(255, 0, 1));
      same(await server.open(sealed), [255, 0, 1]);
      same(await codeOf(() => server.open(sealed)), 'MESSAGE_REJECTED');
      same(await client.open(await server.seal(Uint8Array.of(2).buffer)), [2]);
    }
  },

  async 'runs the lab, and a simulation'() {
    const lab = await loadLab();
    const { inverse } = lab.invert({ r: 13, polynomial: [0, 1, 4], method: 'sac' });
    same(inverse, expected.inverse);
    // A code this short cannot correct 134 errors.
    const { points } = await lab.failureRates({ r: 1019, trials: 20, seed: 1, jobs: 2 });
    same([points[0].trials, points[0].failures], [20, 20]);
  },
};

/**
 * Resolves to each check's name with "ok" or its error. `disguises` turn bytes into the kinds that
 * only some hosts have.
 */
export async function runChecks(disguises = []) {
  const memory = await loadAndFindMemory();
  const outcomes = {};
  for (const [name, check] of Object.entries(CHECKS)) {
    outcomes[name] = await check({ memory, disguises }).then(
      () => 'ok',
      (error) => `${error}`,
    );
  }
  return outcomes;
}
