// Runs a command line in the system's own shell, so it must be one that cmd.exe reads too.
import { spawnSync } from 'node:child_process';

/** Ends this process if the command fails. */
export function runOrExit(command, options = {}) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}
