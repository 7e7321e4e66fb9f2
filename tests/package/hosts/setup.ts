// Packs the package once, and installs it beside the scripts of ./app in an empty folder.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'rolldown';
import { KNOWN_INPUTS } from '../../../bench/suite/known-answers.ts';
import { installDependencies } from '../../../scripts/dependencies.js';
import { modelHybrid } from '../../model/hybrid.ts';
import { modelKem } from '../../model/kem.ts';
import { encode, fromPositions, invert } from '../../model/ring.ts';
import { seedFor } from '../../support/bytes.ts';
import { effort } from '../../support/effort.ts';
import { install, pack, ROOT } from '../../support/package.ts';

/** What the model says that the checks must find. */
function expectedValues() {
  const bike = modelKem(1);
  const { publicKey } = bike.keygen(KNOWN_INPUTS.seed);
  // WebKitGTK cannot import such a key as it is.
  const scalar = seedFor('first byte zero', 32).fill(0, 0, 1);
  const hybrid = modelHybrid({ level: 1, version: '5.1' }, scalar);
  const values = {
    warmUps: effort(40, 1000),
    sharedSecret: bike.encapsulate(publicKey, KNOWN_INPUTS.m).sharedSecret,
    hybrid: { stored: hybrid.stored(), ...hybrid.encapsulate(hybrid.publicKey) },
    inverse: encode(13, invert(13, fromPositions([0, 1, 4]))),
  };
  return JSON.stringify(values, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value));
}

export default async function setup({ provide }) {
  installDependencies(join(ROOT, 'tests/package/hosts/tools'));
  const folder = mkdtempSync(join(tmpdir(), 'bike-wasm-hosts-'));
  const tarball = pack(folder);
  const app = install(folder, tarball);
  cpSync(join(ROOT, 'tests/package/hosts/app'), app, { recursive: true });
  writeFileSync(join(app, 'expected.js'), `export default ${expectedValues()};`);
  await build({
    input: join(ROOT, 'bench/suite/known-answers.ts'),
    external: 'bike-wasm',
    output: { file: join(app, 'known-answers.js') },
  });
  provide('tarball', tarball);
  provide('app', app);
  return () => rmSync(folder, { recursive: true });
}
