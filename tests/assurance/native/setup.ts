// Installs what the native checks need, if it is missing. On a Linux without Debian's packages, the
// same programs must be there already. The checks fetch the pinned clang and Node for arm64.
import which from 'which';
import { ROOT, run } from '../../support/package.ts';

const PACKAGES = [
  ...['build-essential', 'cmake', 'libclang-dev'], // to build liboqs
  ...['valgrind', 'libmozjs-102-dev', 'libjavascriptcoregtk-4.0-bin'], // to taint the engines
  ...['qemu-user', 'libc6-arm64-cross', 'libstdc++6-arm64-cross'], // to run arm64
];

const isThere = (program: string) => which.sync(program, { nothrow: true }) !== null;

export default function setup() {
  if (isThere('apt-get')) run(ROOT, ['scripts/apt-install.sh', ...PACKAGES]);
  // Debian's Rust is too old for liboqs's peer.
  if (!isThere('cargo')) {
    const rust = run(ROOT, ['scripts/conda-env.sh', 'rust-1.96', 'rust=1.96']).trim();
    process.env.PATH = `${rust}/bin:${process.env.PATH}`;
  }
}
