// For Node, Bun and Deno.
import { Buffer } from 'node:buffer';
import { runInNewContext } from 'node:vm';
import { runChecks } from './checks.js';

const pooled = (bytes) => Buffer.concat([Buffer.from('pool'), bytes]).subarray(4);
const foreign = (bytes) => runInNewContext('Uint8Array.from(bytes)', { bytes });

console.log(JSON.stringify(await runChecks([pooled, foreign])));
