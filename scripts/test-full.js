// npm run test:full: the long form of every check. It is a script because no way to set a variable
// works in both sh and cmd.exe.
import { runOrExit } from './shell.js';

process.env.BIKE_FULL_TESTS = '1';
runOrExit('npm test');
runOrExit('npm run test:demo');
if (process.platform === 'linux') runOrExit('npm run test:native');
else console.log('test:native was left out: it needs Valgrind, and runs only on Linux.');
