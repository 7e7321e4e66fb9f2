/** `bike-wasm exchange`: one key exchange, with its sizes and times. */
import { type LoadOptions, loadBike, VERSIONS } from 'bike-wasm';
import type { Command } from 'commander';
import { Failure, REFUSED } from '../support/failure.ts';
import { print, toJson, toTable } from '../support/print.ts';
import { backendOption, levelOption, versionOption } from '../support/values.ts';

function timed<T>(call: () => T): [result: T, milliseconds: number] {
  const start = performance.now();
  return [call(), performance.now() - start];
}

export async function exchange({ json, ...options }: LoadOptions & { json?: true }) {
  const kem = await loadBike(options);
  const [{ publicKey, secretKey }, keygen] = timed(() => kem.keygen());
  const [{ ciphertext, sharedSecret }, encapsulate] = timed(() => kem.encapsulate(publicKey));
  const [received, decapsulate] = timed(() => kem.decapsulate(ciphertext, secretKey));
  if (Buffer.compare(received, sharedSecret) !== 0) {
    throw new Failure(REFUSED, 'the two sides disagree');
  }

  const { level, version, backend, sizes } = kem;
  const secret = Buffer.from(received).toString('hex');
  const milliseconds = { keygen, encapsulate, decapsulate };
  if (json) {
    return print(
      toJson({ level, version, backend, sizes, milliseconds, agree: true, sharedSecret: secret }),
    );
  }
  const results = [
    `public key of ${sizes.publicKey} bytes, secret key of ${sizes.secretKey}`,
    `ciphertext of ${sizes.ciphertext} bytes`,
    `secret of ${sizes.sharedSecret} bytes, both sides agree`,
  ];
  const rows = Object.entries(milliseconds).map(([step, time], i) => [
    `  ${step}`,
    `${time.toFixed(2)} ms`,
    `${results[i]}`,
  ]);
  print(`BIKE ${version}, level ${level}, on ${backend}\n${toTable(rows, [0, 2])}  ${secret}\n`);
}

export function addExchange(program: Command): void {
  program
    .command('exchange')
    .summary('run one key exchange')
    .description('Runs one key exchange. Its times are of first calls; for warm ones, see bench.')
    .addOption(levelOption('the security level (1)'))
    .addOption(versionOption(VERSIONS))
    .addOption(backendOption())
    .option('--json', 'print JSON')
    .action(exchange);
}
