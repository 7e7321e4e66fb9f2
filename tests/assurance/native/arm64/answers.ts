// Usage: answers.ts BACKEND ROUNDS [files]. Prints the hashes that arm64.check.ts compares.
import { type Backend, loadBike } from '../../../../bindings/index.ts';
import { formatKatFile, katRecord, standardSeeds } from '../../../../cli/kat/records.ts';
import { accumulate } from '../../../support/accumulated.ts';
import { digest } from '../../../support/bytes.ts';
import { SETS } from '../../../support/sets.ts';

const [backend, rounds] = [process.argv[2] as Backend, Number(process.argv[3])];
const kems = await Promise.all(SETS.map((set) => loadBike({ ...set, backend })));
const files = (process.argv[4] ? kems : []).map((kem) => {
  const records = standardSeeds().map((seed, i) => katRecord(kem, seed, i));
  return digest('sha256', formatKatFile(records));
});
console.log(JSON.stringify({ arch: process.arch, files, accumulated: accumulate(kems, rounds) }));
