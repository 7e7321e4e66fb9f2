// Brings a checkout up to date: dependencies, binaries and dist/. It imports only Node's own
// modules, because it runs before anything is installed. Standard output is left to the command
// that the user asked for.
import { installDependencies } from './dependencies.js';
import { runOrExit } from './shell.js';
import { stampIsCurrent } from './stamp.js';

// Rolldown's and Vite's range. Outside it npm leaves out their native code without a word.
const [major, minor] = process.versions.node.split('.').map(Number);
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(
    `Building bike-wasm needs Node 20.19 or a later 20, or 22.12 or later; this is ${process.version}. ` +
      'The tarball that `npm pack` makes there installs and runs on every Node from 20.0.',
  );
  process.exit(1);
}

installDependencies('.', '--ignore-scripts');
if (!stampIsCurrent()) {
  console.error('The C sources have changed since the binaries were built; rebuilding them.');
  runOrExit('bash wasm-build.sh', { stdio: ['ignore', 2, 2] });
}
runOrExit('npm run --silent bundle', { stdio: ['ignore', 'ignore', 2] });
