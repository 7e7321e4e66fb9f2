// npm start: a key exchange at each level, before the demo is served.
import { LEVELS } from 'bike-wasm';
import { describeExchange } from './describe-exchange.ts';

for (const level of LEVELS) console.log(`${await describeExchange(level)}\n`);
console.log('These are the times of first calls. For warmed-up ones: npm run bench');
