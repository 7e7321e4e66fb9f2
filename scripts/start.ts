// npm start: a key exchange at each level, before the demo is served.
import { LEVELS } from 'bike-wasm';
import { exchange } from '../cli/commands/exchange.ts';

for (const level of LEVELS) {
  await exchange({ level });
  console.log();
}
console.log('These are the times of first calls. For warmed-up ones: npm run bench');
