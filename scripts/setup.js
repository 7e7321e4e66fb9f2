// Brings a checkout up to date: dependencies, binaries and dist/. It imports only Node's own
// modules, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { stampIsCurrent } from './stamp.js';

// Standard output is left to the command that the user asked for.
function run(command, output = process.stderr) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', output, 'inherit'] });
  if (status !== 0) process.exit(status ?? 1);
}

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
if (!stampIsCurrent()) {
  console.error('The C sources have changed since the binaries were built; rebuilding them.');
  run('bash wasm-build.sh');
}
run('npm run --silent bundle', 'ignore');
